// A convex polygon that a player is trying to keep empty and make larger. It may have fewer than
// three vertices, and then contains nothing.
#pragma once

#include <optional>
#include <vector>

#include "geometry/point.hpp"

namespace mblab::plane {

class GrowingHole {
 public:
  std::size_t size() const { return vertices_.size(); }
  // Counterclockwise, and round again past the end.
  const Point& operator[](std::size_t v) const { return vertices_[v % size()].point; }
  Index index(std::size_t v) const { return vertices_[v].index; }
  std::size_t newest() const;

  // The polygon with this vertex too, if that is convex. Its index is the greatest so far.
  std::optional<GrowingHole> with(const Point& p, Index index) const;

  bool contains_any(Points points) const { return count_inside(points) > 0; }
  // The same for only the triangle that the newest vertex added.
  bool newest_corner_contains_any(Points points) const;

  // Drops vertices, greedily, until none of the points is inside.
  void shrink_to_avoid(Points points);

 private:
  struct Vertex {
    Point point;
    Index index;
  };

  std::ptrdiff_t count_inside(Points points) const;

  std::vector<Vertex> vertices_;
};

}  // namespace mblab::plane
