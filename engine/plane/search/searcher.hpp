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
  Searcher(Side side, const Rules& rules, AlphaBeta::Settings settings, int room, Random random)
      : side_(side),
        rules_(rules),
        room_(room),
        base_(settings.base),
        random_(random),
        search_(rules, settings) {}

  Move move(const View& view) override;
  // Returns from 1 to `count` moves, the best first. Potentials are comparable between positions.
  std::vector<RankedMove> ranked_moves(const View& view, int count);

  std::int64_t nodes() const { return search_.nodes(); }

 private:
  Turn turn_in(const View& view) const;
  std::optional<Point> searched_point(const View& view, std::vector<Appraisal>* tried = nullptr);
  std::optional<Point> point_at(const Place& place, const Position& position,
                                std::span<const Index> window);

  Side side_;
  Rules rules_;
  int room_;
  int base_;
  Random random_;
  LocalPosition local_;
  AlphaBeta search_;
};

}  // namespace mblab::plane::search
