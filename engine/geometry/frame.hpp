// Which way is "down" for strips. A frame is the direction (shear, -1); the lines along it are
// its columns, and across(p) = x + shear · y says which column a point is in. A shear keeps every
// orientation, so "above a line" needs no frame.
#pragma once

#include "geometry/point.hpp"

namespace mblab {

struct Frame {
  Rational shear;

  bool is_vertical() const { return shear == 0; }
  Point direction() const { return {shear, -1}; }
  Rational across(const Point& p) const { return is_vertical() ? p.x : p.x + shear * p.y; }
  // The point of that column at height y.
  Point at(const Rational& column, const Rational& y) const { return {column - shear * y, y}; }

  friend bool operator==(const Frame&, const Frame&) = default;
};

}  // namespace mblab
