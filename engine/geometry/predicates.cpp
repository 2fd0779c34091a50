#include "geometry/predicates.hpp"

#include <array>
#include <optional>

namespace mblab {
namespace {

int sign_of_difference(double a, double b) {
  return static_cast<int>(a > b) - static_cast<int>(a < b);
}

// Settles doubles whose differences are exact. That covers collinear points on a grid.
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
  // Rounding preserves the order of the products. If they round to the same number, fma gives the
  // rounding error of each.
  const double left = bx * cy;
  const double right = by * cx;
  if (left != right) return sign_of_difference(left, right);
  return sign_of_difference(std::fma(bx, cy, -left), std::fma(by, cx, -right));
}

// Holds b - a and c - a along one axis, as integers that share one positive factor. Fractions are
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
    // A denominator is a power of two, often a huge one, times an odd number, often 1.
    const std::array<const mpq_class*, 3> values{&p, &q, &r};
    const std::array<mpz_class*, 3> wholes{&origin_, &to_b, &to_c};
    std::array<long, 3> twos{};
    for (std::size_t i = 0; i < 3; ++i) twos[i] = trailing_zeros(values[i]->get_den());
    const long most_twos = std::max({twos[0], twos[1], twos[2]});
    for (std::size_t i = 0; i < 3; ++i) *wholes[i] = values[i]->get_num() << (most_twos - twos[i]);
    for (std::size_t i = 0; i < 3; ++i) {
      if (bit_length(values[i]->get_den()) == twos[i] + 1) continue;
      odd_ = values[i]->get_den() >> twos[i];
      *wholes[(i + 1) % 3] *= odd_;
      *wholes[(i + 2) % 3] *= odd_;
    }
    to_b -= origin_;
    to_c -= origin_;
  }

  mpz_class to_b;
  mpz_class to_c;

 private:
  std::array<mpq_class, 3> converted_;
  mpz_class origin_;
  mpz_class odd_;
};

// Returns the sign of ab - cd from the leading bits, or 0 if they cannot tell. In a tight cluster
// of long numbers, only the differences need to be exact. With u = 2^-53, each leading part is off
// by less than 2u of itself, and so each product by less than 6u.
int sign_from_leading_bits(const mpz_class& a, const mpz_class& b, const mpz_class& c,
                           const mpz_class& d) {
  const auto product = [](const mpz_class& x, const mpz_class& y) {
    long x_exponent = 0;
    long y_exponent = 0;
    const double part =
        mpz_get_d_2exp(&x_exponent, x.get_mpz_t()) * mpz_get_d_2exp(&y_exponent, y.get_mpz_t());
    return std::pair(part, x_exponent + y_exponent);
  };
  const auto [left_part, left_exponent] = product(a, b);
  const auto [right, right_exponent] = product(c, d);
  if (left_part == 0 || right == 0) return sign_of_difference(left_part, right);
  // Both parts are between 1/4 and 1 in size, so a larger shift changes nothing.
  const auto shift = static_cast<int>(std::clamp(left_exponent - right_exponent, -8L, 8L));
  const double left = std::ldexp(left_part, shift);
  const bool is_certain = std::abs(left - right) > 0x1p-50 * (std::abs(left) + std::abs(right));
  return is_certain ? sign_of_difference(left, right) : 0;
}

int orientation_in_integers(const Point& a, const Point& b, const Point& c) {
  // These are kept between calls, so that GMP allocates nothing.
  thread_local struct {
    AxisDifferences x, y;
    mpz_class left, right;
  } scratch;
  auto& [x, y, left, right] = scratch;
  x.assign(a.x, b.x, c.x);
  y.assign(a.y, b.y, c.y);
  if (mpz_size(x.to_b.get_mpz_t()) > 4) {  // shorter numbers are as quick to multiply
    if (const int sign = sign_from_leading_bits(x.to_b, y.to_c, y.to_b, x.to_c)) return sign;
    // Seen from far away, two points of one cluster have the same leading bits. So try the side
    // between them instead.
    x.to_c -= x.to_b;
    y.to_c -= y.to_b;
    if (const int sign = sign_from_leading_bits(x.to_b, y.to_c, y.to_b, x.to_c)) return sign;
  }
  left = x.to_b * y.to_c;
  right = y.to_b * x.to_c;
  const int order = cmp(left, right);
  return static_cast<int>(order > 0) - static_cast<int>(order < 0);
}

}  // namespace

// Any two sides span the triangle, and a pair that includes the shortest cancels least.
AreaEstimate estimate_area_closely(const Point& a, const Point& b, const Point& c) {
  const RoundedPoint side = rounded_difference(b, a);
  const AreaEstimate at_a(side, rounded_difference(c, a));
  if (at_a.is_precise()) return at_a;
  const AreaEstimate at_b(side, rounded_difference(c, b));
  return at_a.error < at_b.error ? at_a : at_b;
}

int orientation_slowly(const Point& a, const Point& b, const Point& c) {
  if (a.x.is_double() && a.y.is_double() && b.x.is_double() && b.y.is_double() && c.x.is_double() &&
      c.y.is_double()) {
    if (const auto sign = orientation_of_short_doubles(a, b, c)) return *sign;
  }
  const AreaEstimate area = estimate_area_closely(a, b, c);
  if (area.sign_is_certain()) return area.value > 0 ? 1 : -1;
  return orientation_in_integers(a, b, c);
}

bool is_hole(Points points, std::span<const Index> polygon) {
  const std::size_t size = polygon.size();
  if (size < 3 || std::ranges::max(polygon) >= points.size()) return false;
  for (std::size_t edge = 0; edge < size; ++edge) {
    const Point& a = points[polygon[edge]];
    const Point& b = points[polygon[(edge + 1) % size]];
    for (std::size_t other = 2; other < size; ++other) {
      if (orientation(a, b, points[polygon[(edge + other) % size]]) <= 0) return false;
    }
  }
  return std::ranges::none_of(points,
                              [&](const Point& p) { return is_inside(points, polygon, p); });
}

bool is_inside(Points points, std::span<const Index> polygon, const Point& p) {
  Index previous = polygon.back();
  for (const Index vertex : polygon) {
    if (orientation(points[previous], points[vertex], p) <= 0) return false;
    previous = vertex;
  }
  return true;
}

bool is_empty_triangle(Points points, const Point& a, const Point& b, const Point& c) {
  // Rounding never reverses an order.
  const auto [left, right] = std::minmax({a.x.approx(), b.x.approx(), c.x.approx()});
  // The newest points come first, since a point inside a new triangle is usually new itself.
  for (std::size_t i = points.size(); i-- > 0;) {
    const Point& q = points[i];
    if (q.x.approx() < left || q.x.approx() > right || &q == &a || &q == &b) continue;
    if (orientation(a, b, q) > 0 && orientation(b, c, q) > 0 && orientation(c, a, q) > 0) {
      return false;
    }
  }
  return true;
}

}  // namespace mblab
