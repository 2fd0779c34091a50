#include "plane/makers/cones.hpp"

#include "geometry/predicates.hpp"

namespace mblab::plane {

bool is_under(Points points, Roof roof, const Point& p) {
  return roof.left == roof.right || orientation(points[roof.left], points[roof.right], p) < 0;
}

Roof right_roof(Points points, const Columns& columns, Strip strip, Index last) {
  const Index end = strip.back();
  Roof roof{strip.size() > 1 ? strip[strip.size() - 2] : end, end};
  for (Index r = columns.rank(end) + 1; r <= last; ++r) {
    if (is_under(points, roof, points[columns.at(r)])) roof = {end, columns.at(r)};
  }
  return roof;
}

Roof left_roof(Points points, const Columns& columns, Strip strip, Index first) {
  const Index end = strip.front();
  Roof roof{end, strip.size() > 1 ? strip[1] : end};
  for (Index r = columns.rank(end); r > first; --r) {
    if (is_under(points, roof, points[columns.at(r - 1)])) roof = {columns.at(r - 1), end};
  }
  return roof;
}

double estimate_height(Points points, const Columns& columns, Roof roof, double column) {
  const double left = columns.approx_across(columns.rank(roof.left));
  const double right = columns.approx_across(columns.rank(roof.right));
  const double left_y = points[roof.left].y.approx();
  return left_y + (points[roof.right].y.approx() - left_y) * ((column - left) / (right - left));
}

Index widest_gap(const Columns& columns, Index first, Index last) {
  Index best = first;
  while (columns.has_point_below(best + 1)) ++best;
  double widest = 0;
  for (Index r = first; r < last; ++r) {
    const double width = columns.approx_across(r + 1) - columns.approx_across(r);
    best = width > widest ? r : best;
    widest = std::max(widest, width);
  }
  return best;
}

}  // namespace mblab::plane
