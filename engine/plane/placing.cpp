#include "plane/placing.hpp"

#include "geometry/predicates.hpp"

namespace mblab::plane {
namespace {

// Roughly the exponent of the distance between the least and the greatest of three numbers.
int extent(const Rational& a, const Rational& b, const Rational& c) {
  const auto [least, greatest] = std::minmax({a.approx(), b.approx(), c.approx()});
  const double size = greatest - least;
  if (std::isfinite(size) && size > 0x1p-40 * std::max(-least, greatest)) {
    return Rational(size).exponent();
  }
  return (abs(a - b) + abs(a - c)).exponent();
}

}  // namespace

// This is `PointSet::nudged` in whole numbers, which are much quicker. With x = i / 2^30 and
// y = j / 2^50, the point is on the parabola if j ≡ i² / 2^10. The low 25 bits of j see to that.
Point point_in_unit_square(const PointSet& set, Random& random) {
  using parabola::prime;
  constexpr parabola::Residue over_2_10 = parabola::inverse(1 << 10);
  constexpr parabola::Residue over_2_30 = parabola::power(over_2_10, 3);
  constexpr std::uint64_t minus_2_25 = 2 * prime - (1 << 25);
  for (;;) {
    const auto i = static_cast<std::uint32_t>(random.next() >> (64 - 30));
    const std::uint64_t high = random.next() >> (64 - 25);
    if (set.is_large()) set.prefetch(Random(random).fraction(30));  // the stream's next x
    const std::uint64_t square = std::uint64_t{i} * i;
    const std::uint64_t quotient = square / 1024 + square % 1024 * over_2_10;
    const std::uint64_t low = (quotient + high * minus_2_25) % prime;
    Point p{i * 0x1p-30,
            static_cast<double>(static_cast<std::int64_t>(high << 25 | low)) * 0x1p-50};
    if (set.accepts_nudged(p, parabola::times(i, over_2_30))) return p;
  }
}

Point point_in_box(const PointSet& set, const Box& box, Random& random) {
  const Point target{box.corner.x + box.width * random.fraction(30),
                     box.corner.y + box.height * random.fraction(30)};
  return point_near(set, target, box.width.exponent() - 24, box.height.exponent() - 16, random);
}

Point point_near(const PointSet& set, const Point& target, int x_reach, int y_reach,
                 Random& random) {
  // Each failure doubles the number of columns to choose from.
  for (int attempt = 0;; ++attempt) {
    const int bits = std::min(10 + attempt, 40);
    const Rational x = round_down(target.x, x_reach - bits) +
                       scaled(Rational(random.fraction(bits) - 0.5), x_reach);
    const Rational y =
        round_down(target.y, y_reach - 10) + scaled(Rational(random.fraction(10) - 0.5), y_reach);
    if (auto p = set.nudged(x, y, y_reach - 10)) return std::move(*p);
  }
}

Rational dyadic_between(const Rational& low, const Rational& high, int attempt) {
  const int step = (high - low).exponent() - 2 - attempt;
  // The odd multiple of 2^step next to the midpoint.
  return scaled(floor(scaled(low + high, -step - 2)) + 0.5, step + 1);
}

Point deep_point(const PointSet& set, const Frame& frame, const Rational& left,
                 const Rational& right, int depth) {
  const Rational low = -Rational::power_of_two(depth + 1);
  for (int attempt = 0;; ++attempt) {
    Rational column = dyadic_between(left, right, attempt);
    if (frame.is_vertical()) {
      if (auto p = set.nudged(std::move(column), low, depth)) return std::move(*p);
    } else {
      // Here the nudge only scatters the heights, so that deep points are seldom collinear.
      Point p = frame.at(column, parabola::nudged_y(parabola::residue(column), low, depth));
      if (set.is_legal(p)) return p;
    }
  }
}

Point Blend::approx() const {
  double x = 0;
  double y = 0;
  const double total = weights[0] + weights[1] + weights[2];
  for (std::size_t i = 0; i < 3; ++i) {
    x += corners[i]->x.approx() * (weights[i] / total);
    y += corners[i]->y.approx() * (weights[i] / total);
  }
  return std::isfinite(x) && std::isfinite(y) ? Point{x, y} : Point{};
}

Point Blend::exact() const {
  Point sum;
  Rational total;
  for (std::size_t i = 0; i < 3; ++i) {
    sum = sum + *corners[i] * weights[i];
    total = total + weights[i];
  }
  return {sum.x / total, sum.y / total};
}

std::optional<Point> point_in_region(const PointSet& set, const Blend& blend, const Region& inside,
                                     Random& random) {
  Point target = blend.approx();
  if (!inside(target)) {
    target = blend.exact();
    if (!inside(target)) return std::nullopt;
  }
  const auto& [a, b, c] = blend.corners;
  const int width = extent(a->x, b->x, c->x);
  const int height = extent(a->y, b->y, c->y);
  // The region is open, so a small enough neighbourhood of the target is inside it.
  for (int shrink = 6;; shrink += shrink / 2) {
    Point p = point_near(set, target, width - shrink, height - shrink, random);
    if (inside(p)) return p;
  }
}

Point point_in_triangle(const PointSet& set, Index a, Index b, Index c, Random& random) {
  if (orientation(set[a], set[b], set[c]) < 0) std::swap(b, c);
  const std::array<Index, 3> triangle{a, b, c};
  const Region inside = [&](const Point& p) { return is_inside(set.points(), triangle, p); };
  for (;;) {
    // Two uniform cuts of the unit interval give uniform weights. A zero weight is drawn again.
    const double first_cut = random.fraction(24);
    const double second_cut = random.fraction(24);
    const auto [low, high] = std::minmax(first_cut, second_cut);
    const Blend blend{{&set[a], &set[b], &set[c]}, {low, high - low, 1 - high}};
    if (auto p = point_in_region(set, blend, inside, random)) return std::move(*p);
  }
}

}  // namespace mblab::plane
