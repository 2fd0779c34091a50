#include "batch/schedule.hpp"

#include <algorithm>
#include <bit>

namespace mblab {
namespace {

// A few milliseconds' worth: long enough to hide the hand-over, short enough to balance.
std::int64_t unit_size(const Cell& cell) {
  const double games = std::clamp(4e6 / cell.nanoseconds, 1.0, double{Extent::max_games});
  return static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(games)));
}

}  // namespace

Schedule::Schedule(const Experiment& experiment,
                   const std::vector<std::vector<IndexRange>>& missing)
    : experiment_(experiment) {
  for (std::int64_t cell = 0; cell < std::ssize(missing); ++cell) {
    for (const IndexRange range : missing[cell]) {
      left_.push_back({cell, range});
      games_ += range.end - range.begin;
      nanoseconds_ +=
          static_cast<double>(range.end - range.begin) * experiment.cells[cell]->nanoseconds;
    }
  }
  std::stable_sort(left_.begin(), left_.end(), [&experiment](const Unit& a, const Unit& b) {
    return experiment.cells[a.cell]->nanoseconds > experiment.cells[b.cell]->nanoseconds;
  });
  std::reverse(left_.begin(), left_.end());
}

std::optional<Unit> Schedule::next() {
  if (left_.empty()) return std::nullopt;
  Unit& rest = left_.back();
  const std::int64_t size = unit_size(*experiment_.cells[rest.cell]);
  const std::int64_t end = std::min(rest.games.end, (rest.games.begin / size + 1) * size);
  const Unit unit{rest.cell, {rest.games.begin, end}};
  rest.games.begin = end;
  if (end == rest.games.end) left_.pop_back();
  return unit;
}

}  // namespace mblab
