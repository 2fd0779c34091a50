// Cuts the games still to play into units of work, and hands them out, longest games first. A
// long game started last would leave every other thread idle.
#pragma once

#include <optional>

#include "batch/experiment.hpp"
#include "store/layout.hpp"

namespace mblab {

struct Unit {
  std::int64_t cell;
  IndexRange games;
};

class Schedule {
 public:
  Schedule(const Experiment& experiment, const std::vector<std::vector<IndexRange>>& missing);

  std::int64_t games() const { return games_; }
  double nanoseconds() const { return nanoseconds_; }
  // Units are made on demand, so a billion games take no more memory than one.
  std::optional<Unit> next();

 private:
  const Experiment& experiment_;
  std::vector<Unit> left_;  // whole ranges, the next one last
  std::int64_t games_ = 0;
  double nanoseconds_ = 0;
};

}  // namespace mblab
