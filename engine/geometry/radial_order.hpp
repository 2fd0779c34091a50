// Sorts the points that a centre sees into counterclockwise order. A point behind another on the
// same ray is left out, since it is neither a vertex of a hole at the centre nor the only obstacle
// to one.
#pragma once

#include <vector>

#include "geometry/key_sort.hpp"

namespace mblab {

// The key of the slope between two distinct points, which is greatest for a vertical line. Keys
// that are more than `slope_slack` apart are in the order of their slopes.
std::uint32_t slope_key(const Point& from, const Point& to);
inline constexpr std::uint32_t slope_slack = 1;

class RadialOrder {
 public:
  // The points must be distinct. If `both_sides` is false, only `after` is filled.
  void sort(Points points, Index centre, bool both_sides);

  // `after` has the points that are lexicographically after the centre, from just past straight
  // down to straight up. `before` has the others, from just past straight up to straight down.
  std::vector<Keyed> after;
  std::vector<Keyed> before;
  std::int64_t pairs_on_one_ray = 0;

 private:
  void finish(Points points, const Point& centre, std::vector<Keyed>& side);

  std::vector<Keyed> scratch_;
};

// Whether the slope from the centre to `a` is less than that to `b`, where a vertical line has the
// greatest slope. The two must come from opposite sides of a RadialOrder.
bool has_smaller_slope_than_opposite(Points points, const Point& centre, Keyed a, Keyed b);

}  // namespace mblab
