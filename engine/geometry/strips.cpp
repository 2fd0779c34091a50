#include "geometry/strips.hpp"

#include "geometry/predicates.hpp"

namespace mblab {

bool is_strip(Points points, const Columns& columns, Strip strip) {
  Index left = columns.rank(strip[0]);
  if (columns.has_point_below(left)) return false;
  for (std::size_t i = 1; i < strip.size(); ++i) {
    const Index right = columns.rank(strip[i]);
    if (right <= left || columns.has_point_below(right)) return false;
    const Point& a = points[strip[i - 1]];
    const Point& b = points[strip[i]];
    if (i >= 2 && orientation(points[strip[i - 2]], a, b) >= 0) return false;
    for (Index r = left + 1; r < right; ++r) {
      if (orientation(a, b, points[columns.at(r)]) <= 0) return false;
    }
    left = right;
  }
  if (const auto& apex = columns.frame().apex) {
    return strip.back() != apex->centre &&
           (strip.size() == 1 ||
            orientation(points[apex->centre], points[strip.front()], points[strip.back()]) < 0);
  }
  return true;
}

std::optional<std::size_t> first_faulty_strip(Points points, const Columns& columns,
                                              const Strips& strips) {
  const auto exists = [&points](Index i) { return i < points.size(); };
  const bool may_touch = columns.frame().apex && strips.size > 1;
  Index first_free = 0;
  for (std::size_t i = 0, count = strips.count(); i < count; ++i) {
    prefetch_ahead(points, columns, strips, i);
    const Strip strip = strips[i];
    if (!std::all_of(strip.begin(), strip.end(), exists)) return i;
    // A strip starts at the bottom of a column, so a higher rank means a column further right.
    if (columns.rank(strip.front()) < first_free || !is_strip(points, columns, strip)) return i;
    first_free = columns.rank(strip.back()) + (may_touch ? 0 : 1);
  }
  return std::nullopt;
}

}  // namespace mblab
