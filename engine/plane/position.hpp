// The points played so far. Only the referee changes it; players get it read-only.
#pragma once

#include "geometry/columns.hpp"
#include "geometry/hole_tracker.hpp"
#include "geometry/point_set.hpp"
#include "plane/rules.hpp"

namespace mblab::plane {

struct Box {
  Point corner;  // the lower left one
  Rational width;
  Rational height;
};

class Position {
 public:
  explicit Position(std::size_t expected_size = 0) : set_(expected_size) {
    is_makers_.reserve(expected_size);
  }

  const PointSet& set() const { return set_; }
  Points points() const { return set_.points(); }
  const Point& operator[](Index i) const { return set_[i]; }
  Index size() const { return set_.size(); }
  Side owner(Index i) const { return is_makers_[i] != 0 ? Side::maker : Side::breaker; }

  // With two colours, only Maker's points can be vertices.
  bool is_usable(Index i) const { return !has_two_colours || is_makers_[i] != 0; }
  std::int64_t usable_points() const { return has_two_colours ? makers_points_ : size(); }
  Colours colours() const { return has_two_colours ? Colours(is_makers_) : Colours(); }

  // All the points in the frame's order. The referee and the players share this one sort, which
  // stays as it is until the next call.
  const Columns& columns(const Frame& frame) const {
    columns_.update(points(), frame);
    return columns_;
  }

  // That sort as the last call left it, perhaps without the points played since.
  const Columns& last_columns(const Frame& frame) const {
    return columns_.frame() == frame ? columns_ : columns(frame);
  }

  // The holes of the fewest sizes, from the largest down, that have `wanted` holes between them.
  // The referee and the players share the work, and nobody's question changes another's answer.
  LargeHoles large_holes(std::size_t wanted = 1) const {
    const LargeHoles holes = holes_.largest(points(), colours(), wanted);
    most_wanted_ = std::max(most_wanted_, wanted);
    holes_.forget_small_holes(most_wanted_);
    return holes;
  }

  // Whether the newest point is a vertex of a hole of this size, which is at least 3.
  bool has_hole_at_newest(std::size_t size) const {
    if (size == 3 && !has_two_colours) return set_.size() >= 3;  // by general position
    return holes_.has_hole_at_newest(points(), colours(), size);
  }

  // Adds the point if it is legal. Otherwise it leaves the point untouched, and returns false.
  bool add(Point&& p, Side side) {
    if (!set_.add(std::move(p))) return false;
    makers_points_ += is_makers_.emplace_back(side == Side::maker ? 1 : 0);
    return true;
  }

  // Makes this the empty position, and keeps the memory that a short game needs.
  void clear(std::size_t expected_size) {
    has_two_colours = false;
    box.reset();
    set_.clear(expected_size);
    is_makers_.clear();
    is_makers_.reserve(expected_size);
    makers_points_ = 0;
    columns_ = {};
    holes_.clear();
    most_wanted_ = 0;
  }

  bool has_two_colours = false;  // set before any question about holes
  // Where random points go, if not in the unit square: round the start position.
  std::optional<Box> box;

 private:
  PointSet set_;
  std::vector<std::uint8_t> is_makers_;
  std::int64_t makers_points_ = 0;
  mutable Columns columns_;
  mutable HoleTracker holes_;
  mutable std::size_t most_wanted_ = 0;
};

}  // namespace mblab::plane
