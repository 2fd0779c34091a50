#include "core/index_set.hpp"

#include <algorithm>

namespace mblab {

void IndexSet::add(IndexRange range) {
  if (range.size() <= 0) return;
  auto next = begin_by_end_.lower_bound(range.begin);
  for (; next != begin_by_end_.end() && next->second <= range.end;
       next = begin_by_end_.erase(next)) {
    range = {std::min(range.begin, next->second), std::max(range.end, next->first)};
  }
  begin_by_end_.emplace_hint(next, range.end, range.begin);
}

std::vector<IndexRange> IndexSet::present(IndexRange range) const {
  std::vector<IndexRange> pieces;
  for (auto next = begin_by_end_.upper_bound(range.begin);
       next != begin_by_end_.end() && next->second < range.end; ++next) {
    pieces.push_back({std::max(range.begin, next->second), std::min(range.end, next->first)});
  }
  return pieces;
}

std::vector<IndexRange> IndexSet::absent(IndexRange range) const {
  std::vector<IndexRange> pieces;
  for (const IndexRange held : present(range)) {
    if (range.begin < held.begin) pieces.push_back({range.begin, held.begin});
    range.begin = held.end;
  }
  if (range.size() > 0) pieces.push_back(range);
  return pieces;
}

std::int64_t total_size(const std::vector<IndexRange>& ranges) {
  std::int64_t total = 0;
  for (const IndexRange range : ranges) total += range.size();
  return total;
}

}  // namespace mblab
