// Which way is "down" for strips. A frame is the direction (shear, -1); the lines along it are
// its columns, and across(p) = x + shear · y says which column a point is in. A shear keeps every
// orientation, so "above a line" needs no frame.
//
// Or a frame has an apex. Its columns are then the rays from that point, left to right is
// clockwise, and down is towards it. This is a projective image of the first kind, and a strip
// makes a hole with the apex. The functions below are for directions only.
#pragma once

#include <optional>

#include "geometry/point.hpp"

namespace mblab {

struct Frame {
  struct Apex {
    Index centre;
    Index first;  // the point whose column is the leftmost

    friend bool operator==(const Apex&, const Apex&) = default;
  };

  Rational shear;
  std::optional<Apex> apex = {};

  bool is_vertical() const { return shear == 0; }
  Point direction() const { return {shear, -1}; }
  Rational across(const Point& p) const { return is_vertical() ? p.x : p.x + shear * p.y; }
  // The point of that column at height y.
  Point at(const Rational& column, const Rational& y) const { return {column - shear * y, y}; }

  friend bool operator==(const Frame&, const Frame&) = default;
};

}  // namespace mblab
