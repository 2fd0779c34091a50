// An alpha-beta search with iterative deepening, which goes on until its nodes are spent. A node is
// one move that has been weighed.
//
// A position is worth its potential, in the manner of Erdős and Selfridge: the sum of base^size
// over its holes. Maker raises it, and Breaker lowers it. A k-hole outweighs any potential.
#pragma once

#include "core/random.hpp"
#include "plane/search/scan.hpp"

namespace mblab::plane::search {

struct Turn {
  Side mover() const { return breakers_points > 0 ? Side::breaker : Side::maker; }

  std::int64_t round;
  std::int64_t breakers_points;  // those that Breaker has left in this round
};

struct Choice {
  Place place;
  double gain;   // the change in the potential
  double score;  // from the mover's side
  int largest;   // the size of the largest hole after it
};

// One object serves any number of searches, and keeps its memory between them.
class AlphaBeta {
 public:
  struct Settings {
    std::int64_t nodes;
    int base;
    bool looks_ahead;  // if not, all nodes go on candidates for this move
  };

  // Returns the best `count` moves found or more, in order. The local position is left as it was.
  std::span<const Choice> search(const Rules& rules, Settings settings, LocalPosition& local,
                                 Turn turn, int count, Random& random);

  // These describe the last search.
  std::int64_t nodes() const { return nodes_; }
  double potential_of(const LocalPosition& local) const;

 private:
  // A position on the line that is being searched.
  struct Ply {
    Turn turn;
    double potential = 0;
    std::vector<Choice> choices;
    // The move that was best when this ply was last searched often refutes the next line too.
    std::optional<Place> killer;
  };

  Turn after(Turn turn) const;
  bool is_usable(Side mover) const { return mover == Side::maker || !rules_->has_two_colours(); }
  int deciding_size(int ply) const;
  void set_weights(int largest);
  Segments draw_segments(int ply);
  void list_choices(int ply, std::int64_t scans, int width);
  double score_of(int ply, const Choice& choice, int turns, double alpha, double beta);
  double best_score(int ply, int turns, double alpha, double beta);
  void search_root(int turns);

  const Rules* rules_ = nullptr;
  Settings settings_{};
  LocalPosition* local_ = nullptr;
  Random* random_ = nullptr;
  std::int64_t nodes_ = 0;
  std::array<float, LocalPosition::capacity + 1> weights_{};  // a hole's weight, indexed by size
  std::array<Ply, LocalPosition::max_depth> plies_;
};

}  // namespace mblab::plane::search
