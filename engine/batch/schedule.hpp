// Cuts the games still to play into units of work, and hands them out, longest games first. A long
// game started last would leave every other thread idle.
//
// Under a time limit that order might never reach the quick cells, so a sample of every cell comes
// first. Some threads take the samples from the quick end and the others from the slow end, so that
// a long game neither holds up the quick cells nor starts late.
#pragma once

#include <deque>
#include <optional>

#include "batch/experiment.hpp"

namespace mblab {

struct Unit {
  std::int64_t cell;
  IndexRange games;
};

class Schedule {
 public:
  // `thread_seconds` is the time limit times the threads, and may be infinite.
  Schedule(const Header& header, const std::vector<std::vector<IndexRange>>& missing,
           double thread_seconds);

  std::int64_t games() const { return games_; }
  double expected_seconds() const { return expected_seconds_; }
  // Units are made on demand, so a billion games take no more memory than one.
  std::optional<Unit> next(bool from_quick_end);
  // The first `played` games of the unit took so long. The others are handed out again.
  void report(const Unit& unit, std::int64_t played, double seconds);

 private:
  struct OfCell {
    std::vector<IndexRange> left;  // the last first
    Timing timing;
    std::int64_t share;  // the games of this shard
    std::int64_t begun;  // those of them that are stored or handed out
    std::size_t rank = 0;
  };

  Unit take(std::int64_t cell, std::int64_t most);

  std::vector<OfCell> cells_;
  std::vector<std::int64_t> slowest_first_;
  std::size_t first_unfinished_ = 0;    // a rank in that order
  std::deque<std::int64_t> unsampled_;  // in the same order
  double sample_seconds_ = 0;           // for each cell
  std::int64_t games_ = 0;
  double expected_seconds_ = 0;
};

}  // namespace mblab
