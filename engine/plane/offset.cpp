#include "plane/offset.hpp"

#include <numbers>

namespace mblab::plane {

Offset::Offset(const Point& from, const Point& to) {
  const auto [dx, dy] = to - from;
  if (dx == 0 || dy == 0) {
    exponent = (dx + dy).exponent();
  } else {
    exponent = std::max(dx.exponent(), dy.exponent());
  }
  x = scaled(dx, -exponent).approx();
  y = scaled(dy, -exponent).approx();
}

double angle_of(double x, double y) {
  if (x < 0) return angle_of(-x, -y) + (y < 0 ? -std::numbers::pi : std::numbers::pi);
  // Adding the length to x halves the angle. After four halvings the series is quick.
  for (int i = 0; i < 4; ++i) x += std::sqrt(x * x + y * y);
  const double slope = y / x;
  double sum = 0;
  for (int odd = 17; odd >= 1; odd -= 2) sum = 1.0 / odd - slope * slope * sum;
  return 16 * slope * sum;
}

// Lambert's continued fraction.
double tangent(double angle) {
  double tail = 0;
  for (int odd = 21; odd >= 3; odd -= 2) tail = angle * angle / (odd - tail);
  return angle / (1 - tail);
}

}  // namespace mblab::plane
