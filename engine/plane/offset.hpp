// Directions and distances in floating point, for aiming among points of any length. Everything
// here uses only +, -, ×, ÷ and square roots, which give the same bits on every processor; the C
// library's trigonometry does not.
#pragma once

#include "geometry/point.hpp"

namespace mblab::plane {

// The vector (x, y) · 2^exponent, where the larger of |x| and |y| is in [1, 2).
struct Offset {
  // The points differ.
  Offset(const Point& from, const Point& to);

  double x;
  double y;
  int exponent;
};

// The angle of a non-zero vector, in [-π, π], to about 10^-15.
double angle_of(double x, double y);

// For |angle| <= π/4, to about 10^-15.
double tangent(double angle);

}  // namespace mblab::plane
