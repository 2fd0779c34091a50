// For each ordered pair of at most 64 points, a bitmask of the points to the left of their line. A
// triangle is empty if the masks of its three sides have no bit in common.
//
// The masks give up on a set that they would serve badly: one that is too large, has collinear
// points, keeps defeating the floating-point filter, or makes a search too long. The caller then
// uses the fan, which gives the same answers.
#pragma once

#include <functional>
#include <vector>

#include "geometry/point.hpp"

namespace mblab {

class LeftMasks {
 public:
  using Mask = std::uint64_t;
  static constexpr Index capacity = 64;

  // Takes in the points added since the last call. Returns false if the masks have given up.
  bool update(Points points);
  bool has_given_up() const { return has_given_up_; }
  // Starts again with no points, and keeps the memory.
  void clear();

  // The points that are strictly to the left of the line from a to b.
  Mask left_of(Index a, Index b) const { return table_[a / lanes * room_ + b].of[a % lanes]; }
  // Whether a point is strictly inside a convex polygon whose vertices are counterclockwise.
  bool is_inside(std::span<const Index> polygon, Index point) const {
    Mask inside = left_of(polygon.back(), polygon.front());
    for (std::size_t i = 1; i < polygon.size(); ++i) inside &= left_of(polygon[i - 1], polygon[i]);
    return (inside >> point & 1) != 0;
  }

  // These are about the holes that consist of the vertex `newest` and of points in `older`, which
  // must all come before it. The masks may give up during either, and its result is then void.
  bool has_hole(Index newest, Mask older, std::size_t size);
  // Each hole starts at `newest`, and they come in lexicographic order.
  using Visit = std::function<void(std::span<const Index>)>;
  void for_each_hole(Index newest, Mask older, std::size_t least_size, std::size_t most_size,
                     const Visit& visit);

  // Vector code works on four points at a time.
  static constexpr Index lanes = 4;
  struct alignas(32) Masks {
    Mask of __attribute__((vector_size(32)));
  };
  struct alignas(32) Coordinates {
    double x __attribute__((vector_size(32)));
    double y __attribute__((vector_size(32)));
  };

 private:
  bool add(Points points);
  void grow();
  void give_up();

  Index size_ = 0;
  Index room_ = 0;
  bool has_given_up_ = false;
  std::vector<Masks> table_;              // laid out as `left_of` reads it
  std::vector<Coordinates> coordinates_;  // rounded
  // Bounds on the absolute values of those coordinates.
  double x_bound_ = 0;
  double y_bound_ = 0;
};

}  // namespace mblab
