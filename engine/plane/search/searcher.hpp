// A player who searches a window of the position, and turns the best move into an exact point.
#pragma once

#include "plane/player.hpp"
#include "plane/search/alpha_beta.hpp"

namespace mblab::plane::search {

struct RankedMove {
  Point point;       // exact and legal
  int largest;       // the size of the largest hole after it
  double potential;  // the sum of base^size over the followed holes after it
};

class Searcher final : public Player {
 public:
  // `room` is the number of points in the player's window.
  Searcher(Side side, Rules rules, AlphaBeta::Settings settings, int room, Random random)
      : side_(side), rules_(std::move(rules)), settings_(settings), room_(room), random_(random) {}

  std::unique_ptr<Player> clone() const override { return std::make_unique<Searcher>(*this); }

  Move move(const View& view) override;
  // Returns from 1 to `count` moves, the best first. Potentials are comparable between positions.
  std::vector<RankedMove> ranked_moves(const View& view, int count);

  std::int64_t nodes() const { return nodes_; }  // in all the searches so far

 private:
  Move makers_move(const View& view);
  Move breakers_move(const View& view);
  Turn turn_in(const View& view) const;
  std::span<const Choice> choices(const View& view, int count);
  std::optional<RankedMove> made_exact(const Position& position, const Choice& choice) const;

  Side side_;
  Rules rules_;
  AlphaBeta::Settings settings_;
  int room_;
  Random random_;
  std::int64_t nodes_ = 0;
};

}  // namespace mblab::plane::search
