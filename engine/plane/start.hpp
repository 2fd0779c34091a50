// A position that is on the board before round 1.
#pragma once

#include <future>
#include <string>

#include "geometry/files/point_file.hpp"
#include "plane/position.hpp"

namespace mblab::plane {

struct Start {
  // Checking general position and finding a largest hole both take time that grows with the square.
  static constexpr std::size_t max_points = 20'000;

  // Throws InputError, naming the lines of `file`, unless the points are in general position. In
  // the one-round game all are Maker's. Otherwise those of the colour "breaker" are Breaker's.
  Start(const PointList& list, const std::string& file, Variant variant);
  static Start from_file(const std::string& path, const ReadOptions& options, Variant variant);
  // From the text below, which a result file keeps, so that a replay needs no other file.
  static Start from_text(const std::string& text, Variant variant);

  Position position;
  // This hole has the winning colour. The first game that needs it searches for it, so a time limit
  // can stop the search.
  std::shared_future<Hole> largest_hole;
  std::string text;  // a line "x y player" for each point
};

inline std::int64_t start_size(const Rules& rules) {
  return rules.start ? rules.start->position.size() : 0;
}

}  // namespace mblab::plane
