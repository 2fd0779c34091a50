// The cones beside a strip: where a new point makes it one vertex longer.
//
// A cone lies beyond the strip's end and under a line through that end. The line starts as the
// strip's last edge, and each point between the end and the new point's column may turn it down.
#pragma once

#include "geometry/strips.hpp"

namespace mblab::plane {

// The line above a cone, through two points in different columns. Beside a strip of one point
// there may be none, and then both are that point.
struct Roof {
  Index left;
  Index right;
};

// For a new point just after the one of rank `last`, which is the strip's right end or later.
Roof right_roof(Points points, const Columns& columns, Strip strip, Index last);
// For a new point just before the one of rank `first`, which is the strip's left end or earlier.
Roof left_roof(Points points, const Columns& columns, Strip strip, Index first);

bool is_under(Points points, Roof roof, const Point& p);

// The roof's height at a column, roughly, or a value that is not finite.
double estimate_height(Points points, const Columns& columns, Roof roof, double column);

// The rank r, with first <= r < last, for which the gap between r and r + 1 is about the widest.
// The two given ranks are in different columns, and so are the two found.
Index widest_gap(const Columns& columns, Index first, Index last);

}  // namespace mblab::plane
