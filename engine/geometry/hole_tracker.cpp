#include "geometry/hole_tracker.hpp"

#include "geometry/predicates.hpp"

namespace mblab {
namespace {

// A fan holds nothing between calls but memory, so trackers share one and are cheap to copy.
Fan& shared_fan() {
  thread_local Fan fan;
  return fan;
}

bool can_be_vertex(Colours colours, Index point) { return colours.empty() || colours[point] != 0; }

// The points before this one that have its colour.
LeftMasks::Mask older_of_same_colour(Colours colours, Index point) {
  if (colours.empty()) return (LeftMasks::Mask{1} << point) - 1;
  LeftMasks::Mask older = 0;
  for (Index i = 0; i < point; ++i) older |= LeftMasks::Mask{colours[i] == colours[point]} << i;
  return older;
}

}  // namespace

bool HoleTracker::has_hole_at_newest(Points points, Colours colours, std::size_t size) {
  if (points.size() < size) return false;
  const auto newest = static_cast<Index>(points.size() - 1);
  if (!can_be_vertex(colours, newest)) return false;
  if (masks_.update(points)) [[likely]] {
    const bool found = masks_.has_hole(newest, older_of_same_colour(colours, newest), size);
    if (!masks_.has_given_up()) return found;
  }
  // Where holes are kept, this point's fan would be built for them anyway.
  if (!stores_.empty()) {
    update(points, colours);
    if (size >= stores_.size()) return false;
    if (size >= smallest_ && stores_[size].is_complete()) {
      const HoleRange holes = stores_[size].holes();
      return !holes.empty() && holes.back().front() == newest;
    }
  }
  return !first_hole_at(points, colours, newest, size).empty();
}

LargeHoles HoleTracker::largest(Points points, Colours colours, std::size_t wanted) {
  update(points, colours);
  std::size_t size = stores_.size();
  for (std::size_t found = 0; size > 3 && (found == 0 || found < wanted);) {
    const HoleStore& store = stores_[--size];
    if (size < smallest_ || (!store.is_complete() && store.size() == 0)) {
      search_whole_set(points, colours, size);
    }
    found += store.size();
  }
  return sorted_from(size);
}

LargeHoles HoleTracker::kept() { return sorted_from(smallest_); }

// The reserve is there to avoid searches of the whole set, which cost more in a larger one. Its
// size was tuned on games. Each such search shows that it was too small, and so raises it.
void HoleTracker::forget_small_holes(std::size_t wanted) {
  wanted = std::min(wanted, stores_.size() * HoleStore::capacity);  // which is all of them
  const std::size_t n = boxes_.size();
  const std::size_t reserve =
      (4 + (n + wanted) / 16 + std::min(n * n / 4096, n / 2)) * (1 + searches_);
  std::size_t size = stores_.size();
  for (std::size_t found = 0; size > smallest_ && found < wanted + reserve;) {
    found += stores_[--size].size();
  }
  // The memory goes too, since points in convex position fill one store after another.
  for (; smallest_ < size; ++smallest_) stores_[smallest_] = HoleStore(smallest_);
}

void HoleTracker::clear() {
  masks_.clear();
  stores_.clear();
  boxes_.clear();
  smallest_ = 3;
  searches_ = 0;
}

void HoleTracker::update(Points points, Colours colours) {
  store_of(3);
  masks_.update(points);
  while (boxes_.size() < points.size()) {
    const auto newest = static_cast<Index>(boxes_.size());
    boxes_.push_back(RoundedBox::of(points[newest]));
    for (std::size_t size = smallest_; size < stores_.size(); ++size) {
      if (stores_[size].size() > 0) stores_[size].remove_pierced(points, newest, masks_);
    }
    if (!can_be_vertex(colours, newest)) continue;
    if (!keep_holes_by_masks(colours, newest, smallest_, LeftMasks::capacity)) {
      for (HoleStore& store : stores_) store.remove_last_at(newest);
      keep_holes_by_fan(points.first(newest + 1), colours);
    }
    if (!stores_[smallest_].is_complete()) forget_small_holes(HoleStore::capacity / 4);
  }
}

void HoleTracker::search_whole_set(Points points, Colours colours, std::size_t size) {
  ++searches_;
  smallest_ = std::min(smallest_, size);
  stores_[size].clear();
  for (Index v = 0; v < points.size(); ++v) {
    if (can_be_vertex(colours, v)) keep_holes_by_masks(colours, v, size, size);
  }
  if (!masks_.has_given_up()) return;
  stores_[size].clear();
  Fan& fan = shared_fan();
  Hole rotated(size);
  for (Index v = 0; v < points.size() && stores_[size].is_complete(); ++v) {
    if (!can_be_vertex(colours, v)) continue;
    fan.build_after(points, v, colours);
    fan.for_each_hole(static_cast<int>(size), [this, &rotated](const Hole& hole) {
      std::ranges::rotate_copy(hole, std::ranges::max_element(hole), rotated.begin());
      return keep(rotated);
    });
  }
}

// Returns false if the masks have given up, perhaps after some holes were kept.
bool HoleTracker::keep_holes_by_masks(Colours colours, Index newest, std::size_t least_size,
                                      std::size_t most_size) {
  if (masks_.has_given_up()) return false;
  masks_.for_each_hole(newest, older_of_same_colour(colours, newest), least_size, most_size,
                       [this](std::span<const Index> hole) { keep(hole); });
  return !masks_.has_given_up();
}

// Keeps the holes at the last point.
void HoleTracker::keep_holes_by_fan(Points points, Colours colours) {
  Fan& fan = shared_fan();
  fan.build_around(points, points.size() - 1, colours);
  bool found = true;
  for (int size = static_cast<int>(smallest_); std::exchange(found, false); ++size) {
    fan.for_each_hole(size, [this, &found](const Hole& hole) {
      found = true;
      return keep(hole);
    });
  }
}

HoleStore& HoleTracker::store_of(std::size_t size) {
  while (stores_.size() <= size) stores_.emplace_back(stores_.size());
  return stores_[size];
}

LargeHoles HoleTracker::sorted_from(std::size_t smallest) {
  std::size_t largest = 0;
  for (std::size_t size = smallest; size < stores_.size(); ++size) {
    stores_[size].sort();
    if (stores_[size].size() > 0) largest = size;
  }
  return {stores_, smallest, largest};
}

Hole first_hole_at(Points points, Colours colours, Index newest, std::size_t size) {
  Fan& fan = shared_fan();
  fan.build_around(points.first(newest + 1), newest, colours);
  Hole first;
  fan.for_each_hole(static_cast<int>(size), [&](const Hole& hole) {
    const auto pierces = [&](const Point& p) { return is_inside(points, hole, p); };
    if (std::ranges::none_of(points.subspan(newest + 1), pierces)) first = hole;
    return first.empty();
  });
  return first;
}

}  // namespace mblab
