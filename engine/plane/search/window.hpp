// The part of a position that a search looks at: the points of its largest holes. That bounds the
// cost of a search on a board of any size. A small position is taken whole.
#pragma once

#include "geometry/largest_holes.hpp"
#include "plane/search/hole_list.hpp"

namespace mblab::plane::search {

struct Window {
  static constexpr int max_points = 48;

  // `holes` is up to date. There is room for so many points, or else for one largest hole and a few
  // more. It has no points if that hole is too large for a board.
  Window(const Position& position, const LargestHoles& holes, int room);

  std::vector<Index> points;
  std::vector<Polygon> polygons;  // true holes of the position, largest first
};

}  // namespace mblab::plane::search
