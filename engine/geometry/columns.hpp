// The points of a set from left to right in a frame, and from the bottom up within a column.
// Strips are judged once a level, so new points are sorted and merged in a batch: that is several
// times faster than keeping a search tree.
#pragma once

#include <vector>

#include "geometry/frame.hpp"

namespace mblab {

class Columns {
 public:
  // Takes in the points added since the last call, or starts again if the frame has changed.
  // With an apex, they must be in general position.
  void update(Points points, const Frame& frame);

  const Frame& frame() const { return frame_; }
  Index size() const { return static_cast<Index>(order_.size()); }
  // The point that has this rank, and the reverse.
  Index at(Index rank) const { return order_[rank].index; }
  Index rank(Index point) const { return rank_[point]; }
  double approx_across(Index rank) const { return order_[rank].across; }
  void prefetch_rank(Index point) const { __builtin_prefetch(rank_.data() + point); }

  // Whether the point of this rank has another straight below it, which is then the one before.
  bool has_point_below(Index rank) const { return order_[rank].has_point_below; }
  Index lowest_in_column(Index point) const {
    Index r = rank(point);
    while (has_point_below(r)) --r;
    return at(r);
  }

 private:
  struct Entry {
    double across;  // rounded, which never reverses an order
    Index index;
    bool has_point_below;
  };

  bool precedes(Points points, const Entry& a, const Entry& b) const;
  std::vector<Entry> sorted_arrivals(Points points) const;

  Frame frame_;
  std::vector<Entry> order_;
  std::vector<Index> rank_;
};

// A frame with the same order in which no two points share a column: the given one if it does.
Frame separating_frame(Points points, const Columns& columns);

}  // namespace mblab
