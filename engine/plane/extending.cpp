#include "plane/extending.hpp"

#include "geometry/predicates.hpp"
#include "plane/offset.hpp"

namespace mblab::plane {

// Just outside the middle of the last edge, nearer and nearer.
Point point_extending(const Position& position, std::span<const Index> hole, Random& random) {
  const Point& a = position[hole.back()];
  const Point& b = position[hole.front()];
  const auto extends = [&](const Point& p) {
    if (orientation(a, p, b) <= 0) return false;
    if (hole.size() > 2 && (orientation(position[hole[hole.size() - 2]], a, p) <= 0 ||
                            orientation(p, b, position[hole[1]]) <= 0)) {
      return false;
    }
    return is_empty_triangle(position.points(), b, a, p);
  };
  const Offset edge(a, b);
  const Point outwards{edge.y, -edge.x};
  for (int shrink = 3;; shrink += 1 + shrink / 4) {
    const int distance = edge.exponent - shrink;
    const Point target = midpoint(a, b) + scaled(outwards, distance);
    Point p = point_near(position.set(), target, distance - 2, distance - 2, random);
    if (extends(p)) return p;
  }
}

Hole hole_to_finish(const Position& position) {
  const std::span<const Index> oldest = position.large_holes().largest().front();
  return first_hole_at(position.points(), position.colours(), oldest.front(), oldest.size());
}

}  // namespace mblab::plane
