// How strategies turn "somewhere in this open region" into a short, legal, dyadic point. They aim
// with floating point where it helps, and what they return has been checked exactly.
#pragma once

#include <array>
#include <functional>

#include "core/random.hpp"
#include "plane/position.hpp"

namespace mblab::plane {

// Uniform in the unit square: x is a multiple of 2^-30, and y of 2^-50.
Point point_in_unit_square(const PointSet& set, Random& random);

// Uniform, on a fine grid, in a box.
Point point_in_box(const PointSet& set, const Box& box, Random& random);

// Uniform in the position's box.
inline Point point_in_box(const Position& position, Random& random) {
  if (position.box) return point_in_box(position.set(), *position.box, random);
  return point_in_unit_square(position.set(), random);
}

// Uniform, on a fine grid, within 2^x_reach and 2^y_reach of the target.
Point point_near(const PointSet& set, const Point& target, int x_reach, int y_reach,
                 Random& random);

// A short dyadic number in the middle half of (low, high). Each attempt gives another.
Rational dyadic_between(const Rational& low, const Rational& high, int attempt);

// A point whose column is strictly between `left` and `right`, with -2^(depth+1) <= y < -2^depth.
// It is on the column dyadic_between(left, right, 0) if that is free.
Point deep_point(const PointSet& set, const Frame& frame, const Rational& left,
                 const Rational& right, int depth);

// The least depth >= 0 at which `deep_point` is lower than this height.
inline int depth_below(const Rational& y) { return y > -1 ? 0 : y.exponent() + 1; }

// A mean of three points with positive weights.
struct Blend {
  Point approx() const;  // the origin, if doubles overflow
  Point exact() const;

  std::array<const Point*, 3> corners;
  std::array<double, 3> weights;
};

using Region = std::function<bool(const Point&)>;

// A point of an open region, near the blend. Nothing if the blend itself is outside the region.
std::optional<Point> point_in_region(const PointSet& set, const Blend& blend, const Region& inside,
                                     Random& random);

// Uniform, on a fine grid, inside a triangle.
Point point_in_triangle(const PointSet& set, Index a, Index b, Index c, Random& random);

}  // namespace mblab::plane
