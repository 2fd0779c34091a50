#include "geometry/predicates.hpp"

#include <array>
#include <optional>

namespace mblab {
namespace {

int sign_of_difference(double a, double b) {
  return static_cast<int>(a > b) - static_cast<int>(a < b);
}

// Settles doubles whose differences are exact, which is the usual way to be collinear: on a grid.
std::optional<int> orientation_of_short_doubles(const Point& a, const Point& b, const Point& c) {
  bool exact = true;
  const auto difference = [&exact](const Rational& to, const Rational& from) {
    const double d = to.double_or_nan() - from.double_or_nan();
    // Within this range no product below overflows or underflows.
    const bool moderate = d == 0 || (std::abs(d) > 0x1p-400 && std::abs(d) < 0x1p400);
    exact = exact && moderate && error_of_sum(to.double_or_nan(), -from.double_or_nan(), d) == 0;
    return d;
  };
  const double bx = difference(b.x, a.x);
  const double by = difference(b.y, a.y);
  const double cx = difference(c.x, a.x);
  const double cy = difference(c.y, a.y);
  if (!exact) return std::nullopt;
  // Rounding keeps the order of the products. If they round alike, fma gives what each lost.
  const double left = bx * cy;
  const double right = by * cx;
  if (left != right) return sign_of_difference(left, right);
  return sign_of_difference(std::fma(bx, cy, -left), std::fma(by, cx, -right));
}

// A filter for long numbers, on their approximations. With u = 2^-53, an approximation of v is off
// by at most 2u|v| + 2^-1074. Put m = |v| + |w| + 2^-500 for a difference v - w: as computed it is
// off by less than 3.1um. A product of two is then off by less than 7.3u·m·m', and the last
// subtraction adds less than 1.1u times the sum of both m·m', which is never subnormal.
std::optional<int> orientation_of_approximations(const Point& a, const Point& b, const Point& c) {
  const auto size = [](const Rational& v, const Rational& w) {
    return std::abs(v.approx()) + std::abs(w.approx()) + 0x1p-500;
  };
  const double area = (b.x.approx() - a.x.approx()) * (c.y.approx() - a.y.approx()) -
                      (b.y.approx() - a.y.approx()) * (c.x.approx() - a.x.approx());
  const double sizes = size(b.x, a.x) * size(c.y, a.y) + size(b.y, a.y) * size(c.x, a.x);
  if (std::abs(area) > 10 * 0x1p-53 * sizes) return area > 0 ? 1 : -1;
  return std::nullopt;
}

// One axis of a triangle: b - a and c - a as integers, times one positive factor. Fractions are
// never reduced, because the greatest common divisors would cost more than all the rest.
class AxisDifferences {
 public:
  void assign(const Rational& a, const Rational& b, const Rational& c) {
    const mpq_class& p = as_mpq(a, converted_[0]);
    const mpq_class& q = as_mpq(b, converted_[1]);
    const mpq_class& r = as_mpq(c, converted_[2]);
    if (p.get_den() == q.get_den() && p.get_den() == r.get_den()) {
      to_b = q.get_num() - p.get_num();
      to_c = r.get_num() - p.get_num();
      return;
    }
    if (is_dyadic(p) && is_dyadic(q) && is_dyadic(r)) {
      const auto length = [](const mpq_class& v) { return bit_length(v.get_den()); };
      const long longest = std::max({length(p), length(q), length(r)});
      origin_ = p.get_num() << (longest - length(p));
      to_b = q.get_num() << (longest - length(q));
      to_c = r.get_num() << (longest - length(r));
    } else {
      times_denominators(origin_, p, q, r);
      times_denominators(to_b, q, p, r);
      times_denominators(to_c, r, p, q);
    }
    to_b -= origin_;
    to_c -= origin_;
  }

  mpz_class to_b;
  mpz_class to_c;

 private:
  static void times_denominators(mpz_class& result, const mpq_class& v, const mpq_class& other,
                                 const mpq_class& third) {
    result = v.get_num() * other.get_den();
    result *= third.get_den();
  }

  std::array<mpq_class, 3> converted_;
  mpz_class origin_;
};

int orientation_in_integers(const Point& a, const Point& b, const Point& c) {
  // Kept between calls, so that GMP allocates nothing.
  thread_local struct {
    AxisDifferences x, y;
    mpz_class left, right;
  } scratch;
  auto& [x, y, left, right] = scratch;
  x.assign(a.x, b.x, c.x);
  y.assign(a.y, b.y, c.y);
  left = x.to_b * y.to_c;
  right = y.to_b * x.to_c;
  const int order = cmp(left, right);
  return static_cast<int>(order > 0) - static_cast<int>(order < 0);
}

}  // namespace

int orientation_slowly(const Point& a, const Point& b, const Point& c) {
  const bool all_doubles = a.x.is_double() && a.y.is_double() && b.x.is_double() &&
                           b.y.is_double() && c.x.is_double() && c.y.is_double();
  const auto quick =
      all_doubles ? orientation_of_short_doubles(a, b, c) : orientation_of_approximations(a, b, c);
  return quick ? *quick : orientation_in_integers(a, b, c);
}

Rational twice_area(const Point& a, const Point& b, const Point& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool is_inside(Points points, std::span<const Index> polygon, const Point& p) {
  Index previous = polygon.back();
  for (const Index vertex : polygon) {
    if (orientation(points[previous], points[vertex], p) <= 0) return false;
    previous = vertex;
  }
  return true;
}

}  // namespace mblab
