#pragma once

#include <cstdint>
#include <span>

#include "geometry/rational.hpp"

namespace mblab {

struct Point {
  Rational x;
  Rational y;

  // Lexicographic: by x, then by y.
  friend auto operator<=>(const Point&, const Point&) = default;
};

// A point's place in its set; in a game, the number of its move.
using Index = std::uint32_t;
using Points = std::span<const Point>;

}  // namespace mblab
