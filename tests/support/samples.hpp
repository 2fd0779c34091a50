// Seeded numbers and point sets that are hard on floating point.
#pragma once

#include <algorithm>
#include <vector>

#include "core/random.hpp"
#include "geometry/point.hpp"

namespace mblab {

inline Rational awkward_number(Random& random) {
  Rational fraction = random.fraction(53) * (random.coin() ? 1 : -1);
  switch (random.below(8)) {
    case 0:
      return random.below(9) - 4;
    case 1:
      return fraction;
    case 2:  // anywhere in the range of doubles, and beyond both ends
      return scaled(fraction, random.below(2400) - 1200);
    case 3:  // where products underflow
      return scaled(fraction, -500 - random.below(60));
    case 4:  // where products overflow
      return scaled(fraction, 490 + random.below(40));
    case 5:
      return Rational(random.below(2001) - 1000) / Rational(1 + random.below(1000));
    case 6:
      return fraction + Rational::power_of_two(-60 - random.below(200));
    default:
      return scaled(fraction, random.coin() ? 1024 : -1022 - random.below(53));
  }
}

// Distinct points. On a small grid many are collinear, and the map that follows keeps them so.
inline std::vector<Point> awkward_set(Random& random, std::size_t size) {
  const int grid = random.coin() ? 4 + random.below(4) : 1000;
  std::vector<Point> points;
  while (points.size() < size) {
    const Point p{random.below(grid), random.below(grid)};
    if (std::find(points.begin(), points.end(), p) == points.end()) points.push_back(p);
  }
  if (random.below(3) == 0) return points;
  const Rational stretch = abs(awkward_number(random)) + Rational::power_of_two(-1100);
  const Rational shear = random.coin() ? awkward_number(random) : 0;
  const Point shift{awkward_number(random), awkward_number(random)};
  for (Point& p : points) p = {p.x * stretch + shift.x, p.y + p.x * shear + shift.y};
  return points;
}

}  // namespace mblab
