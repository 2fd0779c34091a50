#include "batch/schedule.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace mblab {
namespace {

// A unit is long enough to hide the hand-over, and short enough to balance and to stay in a cache.
constexpr double unit_seconds = 0.008;
constexpr double max_unit_games = 2048;
// The samples take at most this share of the time, and of a cell's games, but at least a game each.
constexpr double sample_share = 0.1;

}  // namespace

Schedule::Schedule(const Header& header, const std::vector<std::vector<IndexRange>>& missing,
                   double thread_seconds) {
  for (std::int64_t c = 0; c < std::ssize(missing); ++c) {
    const CellRecord& cell = header.cells[c];
    const std::int64_t share = total_size(header.shard.share(cell.key, cell.games));
    const std::int64_t left = total_size(missing[c]);
    cells_.push_back({{missing[c].rbegin(), missing[c].rend()},
                      {header.timings[c].expected},
                      share,
                      share - left});
    if (left > 0) slowest_first_.push_back(c);
    games_ += left;
    expected_seconds_ += static_cast<double>(left) * header.timings[c].expected;
  }
  std::ranges::stable_sort(slowest_first_, std::greater(),
                           [&](std::int64_t c) { return header.timings[c].expected; });
  for (std::size_t rank = 0; rank < slowest_first_.size(); ++rank) {
    cells_[slowest_first_[rank]].rank = rank;
  }
  if (std::isinf(thread_seconds) || games_ == 0) return;
  unsampled_.assign(slowest_first_.begin(), slowest_first_.end());
  sample_seconds_ = sample_share * thread_seconds / static_cast<double>(unsampled_.size());
}

std::optional<Unit> Schedule::next(bool from_quick_end) {
  while (!unsampled_.empty()) {
    const std::int64_t c = from_quick_end ? unsampled_.back() : unsampled_.front();
    const OfCell& cell = cells_[c];
    const double games = std::min(sample_seconds_ / seconds_a_game(cell.timing),
                                  sample_share * static_cast<double>(cell.share));
    const auto sample = static_cast<std::int64_t>(std::max(1.0, games));
    if (cell.begun < sample) return take(c, sample - cell.begun);
    from_quick_end ? unsampled_.pop_back() : unsampled_.pop_front();
  }
  for (; first_unfinished_ < slowest_first_.size(); ++first_unfinished_) {
    const std::int64_t c = slowest_first_[first_unfinished_];
    if (!cells_[c].left.empty()) return take(c, cells_[c].share);
  }
  return std::nullopt;
}

Unit Schedule::take(std::int64_t c, std::int64_t most) {
  OfCell& cell = cells_[c];
  const double games = std::clamp(unit_seconds / seconds_a_game(cell.timing), 1.0, max_unit_games);
  const auto size = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(games)));
  IndexRange& rest = cell.left.back();
  const IndexRange unit{rest.begin,
                        std::min({rest.end, rest.begin + most, (rest.begin / size + 1) * size})};
  rest.begin = unit.end;
  if (rest.size() == 0) cell.left.pop_back();
  cell.begun += unit.size();
  return {c, unit};
}

void Schedule::report(const Unit& unit, std::int64_t played, double seconds) {
  OfCell& cell = cells_[unit.cell];
  cell.timing.add({cell.timing.expected, played, seconds});
  if (played == unit.games.size()) return;
  cell.begun -=
      cell.left.emplace_back(IndexRange{unit.games.begin + played, unit.games.end}).size();
  first_unfinished_ = std::min(first_unfinished_, cell.rank);
}

}  // namespace mblab
