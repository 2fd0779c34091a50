#include "geometry/largest_holes.hpp"

#include "geometry/predicates.hpp"

namespace mblab {

const std::vector<Hole>& LargestHoles::update(Points points, Colours colours) {
  for (; seen_ < points.size(); ++seen_) {
    for (std::vector<Hole>& holes : by_size_) {
      std::erase_if(holes, [&](const Hole& h) { return is_inside(points, h, points[seen_]); });
    }
    if (colours.empty() || colours[seen_] != 0) {
      fan_.build_around(points.first(seen_ + 1), seen_, colours);
      keep_holes_of_fan();
    }
    forget_small_holes();
  }
  // A hole contains holes of every smaller size, so if the smallest kind is gone, all are.
  while (by_size_[smallest_].empty() && smallest_ > 3) {
    --smallest_;
    for (Index centre = 0; centre < points.size(); ++centre) {
      if (!colours.empty() && colours[centre] == 0) continue;
      fan_.build_after(points, centre, colours);
      keep_holes_of_fan();
    }
  }
  while (by_size_.size() > smallest_ + 1 && by_size_.back().empty()) by_size_.pop_back();
  return by_size_.back();
}

void LargestHoles::keep_holes_of_fan() {
  bool found = true;
  for (std::size_t size = smallest_; found; ++size) {
    found = false;
    fan_.for_each_hole(static_cast<int>(size), [&](const Hole& hole) {
      found = true;
      if (by_size_.size() == size) by_size_.emplace_back();
      if (by_size_[size].size() == max_kept) return false;
      by_size_[size].push_back(hole);
      return true;
    });
  }
}

// The smallest kind goes once the next has enough holes to outlast many stabs.
void LargestHoles::forget_small_holes() {
  const std::size_t enough = 4 + seen_ / 16;
  while (smallest_ + 1 < by_size_.size() && by_size_[smallest_ + 1].size() >= enough) {
    by_size_[smallest_++].clear();
  }
}

}  // namespace mblab
