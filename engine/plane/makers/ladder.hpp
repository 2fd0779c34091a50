// The counts behind `strips`: how many strips of each size Maker needs, in order to end with t of
// size k, and how many rounds that takes.
#pragma once

#include <vector>

#include "plane/makers/counting.hpp"

namespace mblab::plane {

struct Ladder {
  // A bias that changes is taken to stay as it is in this round.
  explicit Ladder(const Rules& rules, std::int64_t round = 1);

  std::size_t base_size;             // of the strips that any points give for free
  std::size_t group_size = 2;        // so many strips share one new point
  std::vector<std::int64_t> needed;  // by size
  bool is_proved;                    // whether every level is sure to leave what is needed
  std::int64_t rounds = 0;           // if it is, from the empty board

  // The points that the base takes: with two colours, Maker's own.
  std::int64_t base_points() const {
    return static_cast<std::int64_t>(base_size) * needed[base_size];
  }
};

}  // namespace mblab::plane
