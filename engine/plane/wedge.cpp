#include "plane/wedge.hpp"

#include "geometry/predicates.hpp"
#include "plane/offset.hpp"

namespace mblab::plane {
namespace {

// A direction well inside a wedge, and the exponent of its distance from the sides.
struct Bisector {
  Bisector(const Point& apex, const Point& left, const Point& right) {
    const Offset u(apex, left);
    const Offset v(apex, right);
    depth = std::min(u.exponent, v.exponent) - 3;
    if (const double area = u.y * v.x - u.x * v.y; area > 0x1p-40) {
      direction = {u.x + v.x, u.y + v.y};
      clearance = Rational(area).exponent() - 2;
      return;
    }
    direction = scaled(left - apex, -u.exponent) + scaled(right - apex, -v.exponent);
    clearance = twice_area(apex, right, left).exponent() - u.exponent - v.exponent - 2;
  }

  Point direction;
  int clearance;
  int depth;
};

}  // namespace

Point point_in_wedge(const PointSet& set, const Point& apex, const Point& left, const Point& right,
                     const Region& deep_enough, Random& random) {
  const Bisector bisector(apex, left, right);
  int column_bits = 10;
  for (int extra = 0;; extra += 1 + extra / 4) {
    const int depth = bisector.depth - extra;
    const Point target = apex + scaled(bisector.direction, depth);
    if (!deep_enough(target)) continue;
    // Shorter than `point_near` would make it, so that whole games stay in doubles.
    const int reach = depth + bisector.clearance - 2;
    const Rational x =
        round_down(target.x, reach) + scaled(Rational(random.fraction(column_bits)), reach);
    std::optional<Point> p = set.nudged(x, round_down(target.y, reach), reach);
    if (p && orientation(apex, left, *p) < 0 && orientation(apex, *p, right) < 0 &&
        deep_enough(*p)) {
      return std::move(*p);
    }
    column_bits = std::min(column_bits + 2, 40);
  }
}

Point point_under_edge(const PointSet& set, const Point& apex, const Point& left,
                       const Point& right, Random& random) {
  const Region is_under = [&](const Point& p) { return orientation(left, right, p) < 0; };
  return point_in_wedge(set, apex, left, right, is_under, random);
}

}  // namespace mblab::plane
