// The player `mcts`: Monte Carlo tree search with the UCT rule of Kocsis and Szepesvári. Each
// playout walks down a tree of positions, adds a level to it, and finishes the game at random. The
// player makes the move that the playouts visited most.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

#include "core/random.hpp"
#include "game/finite/game.hpp"

namespace mblab::finite {

template <Game G>
class TreeSearch {
 public:
  // Returns a place among the legal moves. Only memory is kept from one call to the next.
  std::size_t choose(const G& position, const Moves<G>& moves, std::int64_t playouts,
                     Random& random) {
    if (moves.size() == 1) return 0;
    tree_.assign(1, Node{});
    G scratch = position;
    for (std::int64_t i = 0; i < playouts; ++i) {
      scratch = position;
      play_out(scratch, random);
    }
    const auto children = tree_.begin() + tree_[0].first_child;
    return std::max_element(children, children + tree_[0].children, has_less_support)->place;
  }

 private:
  struct Node {
    typename G::Move move = {};  // the one that leads here
    Side mover = first;          // who makes that move
    std::uint32_t place = 0;     // of that move among the legal ones
    std::uint32_t visits = 0;
    std::uint32_t points = 0;  // that its mover scored in those visits
    std::uint32_t children = 0;
    std::size_t first_child = 0;
  };

  static bool has_less_support(const Node& a, const Node& b) {
    return std::tie(a.visits, a.points) < std::tie(b.visits, b.points);
  }

  void play_out(G& position, Random& random) {
    path_.assign(1, 0);
    do {
      if (tree_[path_.back()].children == 0 && !expand(path_.back(), position, random)) break;
      path_.push_back(select(tree_[path_.back()]));
      position.play(tree_[path_.back()].move);
    } while (tree_[path_.back()].visits > 0);
    while (list_moves(position, moves_)) position.play(moves_[random.below(moves_.size())]);
    const std::optional<Side> winner = position.winner();
    for (const std::size_t node : path_) {
      ++tree_[node].visits;
      tree_[node].points += points_for(tree_[node].mover, winner);
    }
  }

  // The children are shuffled, so that the order of the legal moves breaks no tie. Returns false if
  // the game is over.
  bool expand(std::size_t node, const G& position, Random& random) {
    if (!list_moves(position, moves_)) return false;
    const std::size_t start = tree_.size();
    tree_[node].first_child = start;
    tree_[node].children = moves_.size();
    for (std::uint32_t place = 0; place < moves_.size(); ++place) {
      tree_.push_back({moves_[place], position.mover(), place});
      std::swap(tree_.back(), tree_[start + random.below(place + 1)]);
    }
    return true;
  }

  // The child with the highest upper confidence bound, mean + sqrt(2 ln N / n). Libraries round
  // std::log differently, so 2 ln N is taken as 1.4 times the number of N's binary digits.
  std::size_t select(const Node& parent) const {
    const double spread = 1.4 * static_cast<double>(std::bit_width(parent.visits));
    std::size_t best = 0;
    double highest = -1;
    for (std::size_t i = parent.first_child; i < parent.first_child + parent.children; ++i) {
      if (tree_[i].visits == 0) return i;
      const double visits = tree_[i].visits;
      const double bound = tree_[i].points / (2 * visits) + std::sqrt(spread / visits);
      if (bound > highest) std::tie(best, highest) = std::pair(i, bound);
    }
    return best;
  }

  std::vector<Node> tree_;
  std::vector<std::size_t> path_;
  Moves<G> moves_;
};

}  // namespace mblab::finite
