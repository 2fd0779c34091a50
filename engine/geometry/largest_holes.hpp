// The largest holes of a growing point set of your own, each as a vector. The holes of the game's
// position are cheaper to get from `Position::large_holes`.
#pragma once

#include <map>

#include "geometry/hole_tracker.hpp"

namespace mblab {

class LargestHoles {
 public:
  // A set can have exponentially many holes of one size, so this limits each size's list.
  static constexpr std::size_t max_kept = HoleStore::capacity;

  // Takes in the points added since the last call, and returns the largest holes that stand now.
  // Their size is exact even if some are left out.
  const std::vector<Hole>& update(Points points, Colours colours = {}) {
    copies_.clear();
    const LargeHoles holes = tracker_.largest(points, colours);
    largest_ = holes.largest_size();
    return largest_copies_ = holes.largest().copied();
  }
  // Forgets the smaller holes, which saves time unless many holes are about to be stabbed. It keeps
  // the largest size, and at least `wanted` holes if it has that many.
  void forget_small_holes(std::size_t wanted = 0) { tracker_.forget_small_holes(wanted); }

  // These describe the last update. The largest size is 0 if there is no hole, and a forgotten size
  // has no holes.
  std::size_t largest_kept() const { return largest_; }
  std::span<const Hole> of_size(std::size_t size) const {
    if (size == largest_) return largest_copies_;
    const HoleRange holes = tracker_.kept().of_size(size);
    if (holes.empty()) return {};
    if (!copies_.contains(size)) copies_[size] = holes.copied();
    return copies_[size];
  }

 private:
  mutable HoleTracker tracker_;
  std::size_t largest_ = 0;
  std::vector<Hole> largest_copies_;
  mutable std::map<std::size_t, std::vector<Hole>> copies_;  // of the other sizes, made on demand
};

}  // namespace mblab
