// The points that a centre sees, in counterclockwise order. A point behind another on the same ray
// is left out: it is neither a vertex of a hole at the centre nor the only obstacle to one.
#pragma once

#include <vector>

#include "geometry/key_sort.hpp"

namespace mblab {

class RadialOrder {
 public:
  // The points are distinct. With `both_sides` false, only `after` is filled.
  void sort(Points points, Index centre, bool both_sides);

  // The points that are lexicographically after the centre: from just past straight down to
  // straight up. And those before it: from just past straight up to straight down.
  std::vector<Keyed> after;
  std::vector<Keyed> before;
  std::int64_t pairs_on_one_ray = 0;

 private:
  void finish(Points points, const Point& centre, std::vector<Keyed>& side);

  std::vector<Keyed> scratch_;
};

// Whether the slope from the centre to `a` is less than that to `b`; a vertical line has the
// greatest. They are on opposite sides of the centre, and sorted by the class above.
bool has_smaller_slope_than_opposite(Points points, const Point& centre, Keyed a, Keyed b);

}  // namespace mblab
