// Which games of a cell are there, kept as ranges of indices.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace mblab {

struct IndexRange {
  std::int64_t begin;
  std::int64_t end;

  std::int64_t size() const { return end - begin; }
  friend bool operator==(const IndexRange&, const IndexRange&) = default;
};

class IndexSet {
 public:
  void add(IndexRange range);
  // The pieces of the range that are in the set, and those that are not.
  std::vector<IndexRange> present(IndexRange range) const;
  std::vector<IndexRange> absent(IndexRange range) const;

 private:
  std::map<std::int64_t, std::int64_t> begin_by_end_;  // no two ranges touch
};

std::int64_t total_size(const std::vector<IndexRange>& ranges);

}  // namespace mblab
