// The orientation predicate: a floating-point filter, then exact arithmetic.
#pragma once

#include "geometry/point.hpp"

namespace mblab {

// A point or vector in doubles, for loops that should not stop at every long coordinate. Each
// coordinate is off by at most its `error`, and by its own last rounding.
struct RoundedPoint {
  using Pair = double __attribute__((vector_size(16)));  // x and y
  static Pair abs(Pair v) {
    using Bits = std::int64_t __attribute__((vector_size(16)));
    return std::bit_cast<Pair>(std::bit_cast<Bits>(v) & INT64_MAX);
  }

  RoundedPoint(Pair coordinates, Pair errors) : at(coordinates), error(errors) {}
  explicit RoundedPoint(const Point& p) {
    const Split x = p.x.split();
    const Split y = p.y.split();
    at = Pair{x.head, y.head};
    error = abs(Pair{x.tail, y.tail}) + Pair{x.error, y.error};
  }

  Pair at;
  Pair error;
};

// Returns to - from, which stays precise even if the two points round alike.
[[gnu::always_inline]] inline RoundedPoint rounded_difference(const Point& to, const Point& from) {
  using Pair = RoundedPoint::Pair;
  const Split to_x = to.x.split();
  const Split to_y = to.y.split();
  const Split from_x = from.x.split();
  const Split from_y = from.y.split();
  const Pair heads = Pair{to_x.head, to_y.head} - Pair{from_x.head, from_y.head};
  const Pair tails = Pair{to_x.tail, to_y.tail} - Pair{from_x.tail, from_y.tail};
  const Pair roundings = 0x1p-52 * (RoundedPoint::abs(heads) + RoundedPoint::abs(tails));
  return {heads + tails,
          Pair{to_x.error, to_y.error} + Pair{from_x.error, from_y.error} + roundings};
}

// Twice the signed area of a triangle as computed, and a bound on its error.
//
// With u = 2^-53, each of the two products carries three roundings (two differences and the
// product), so it is off by less than (3u + 16u²) times its computed size. The last subtraction
// adds at most u times the sum of both sizes, and 5u leaves room for rounding the bound itself.
// A product that underflows is off by at most 2^-1075 instead, which the constant term covers.
// After an overflow, or with a NaN among the inputs, the bound is infinite or NaN, and no
// comparison with it holds.
struct AreaEstimate {
  AreaEstimate(double ax, double ay, double bx, double by, double cx, double cy) {
    const double left = (bx - ax) * (cy - ay);
    const double right = (by - ay) * (cx - ax);
    value = left - right;
    error = 5 * 0x1p-53 * (std::abs(left) + std::abs(right)) + 0x1p-1000;
  }
  // This is never certain if a coordinate is long.
  AreaEstimate(const Point& a, const Point& b, const Point& c)
      : AreaEstimate(a.x.double_or_nan(), a.y.double_or_nan(), b.x.double_or_nan(),
                     b.y.double_or_nan(), c.x.double_or_nan(), c.y.double_or_nan()) {}
  // The triangle is spanned by two vectors. What their errors add to the bound is doubled, to cover
  // its own roundings.
  AreaEstimate(const RoundedPoint& u, const RoundedPoint& v) {
    constexpr auto abs = RoundedPoint::abs;
    using Pair = RoundedPoint::Pair;
    const RoundedPoint w(Pair{v.at[1], v.at[0]}, Pair{v.error[1], v.error[0]});
    const auto products = u.at * w.at;
    const auto carried = u.error * (abs(w.at) + w.error) + w.error * abs(u.at);
    const auto errors = 5 * 0x1p-53 * abs(products) + 2 * carried;
    value = products[0] - products[1];
    error = errors[0] + errors[1] + 0x1p-1000;
  }
  AreaEstimate(const RoundedPoint& a, const RoundedPoint& b, const RoundedPoint& c)
      : AreaEstimate(RoundedPoint(b.at - a.at, b.error + a.error),
                     RoundedPoint(c.at - a.at, c.error + a.error)) {}

  bool sign_is_certain() const { return std::abs(value) > error; }
  bool is_precise() const { return std::abs(value) > 0x1p32 * error; }

  double value;
  double error;
};

// A slower estimate, which also serves for long coordinates and for two points very close together.
AreaEstimate estimate_area_closely(const Point& a, const Point& b, const Point& c);

// Finishes `orientation` for input on which the filter has failed.
int orientation_slowly(const Point& a, const Point& b, const Point& c);

// Returns +1 if a, b, c turn counterclockwise (c is left of the line from a to b), -1 if they turn
// clockwise, and 0 if they are collinear.
inline int orientation(const Point& a, const Point& b, const Point& c) {
  const AreaEstimate area(a, b, c);
  if (area.sign_is_certain()) [[likely]] {
    return area.value > 0 ? 1 : -1;
  }
  return orientation_slowly(a, b, c);
}

// Returns twice the signed area, exactly.
inline Rational twice_area(const Point& a, const Point& b, const Point& c) {
  return cross(b - a, c - a);
}

// Whether these are the vertices of a hole, counterclockwise, among points in general position. The
// indices need not be valid.
bool is_hole(Points points, std::span<const Index> polygon);

// Whether p is strictly inside a convex polygon whose vertices are listed counterclockwise.
bool is_inside(Points points, std::span<const Index> polygon, const Point& p);

// Whether none of the points is strictly inside a counterclockwise triangle.
bool is_empty_triangle(Points points, const Point& a, const Point& b, const Point& c);

}  // namespace mblab
