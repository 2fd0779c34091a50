// A window is the part of a position that a search looks at: the points of its largest holes. That
// bounds the cost of a search, however large the position. A small position is taken whole.
#pragma once

#include "plane/search/hole_list.hpp"

namespace mblab::plane::search {

// An appraisal says exactly what a point does to the large holes of the whole position.
struct Appraisal {
  Point point;
  Effect effect;                                        // its effect on the window's polygons
  std::array<int, LocalPosition::capacity + 1> change;  // in the number of holes, by size
  int largest;  // the size of the largest known hole afterwards
};

class Window {
 public:
  static constexpr int max_points = 48;

  // `holes` are those of the position, which must outlive the window unchanged. The window takes
  // `room` points, or if that is too few, one largest hole and a few more. That hole must have at
  // most `max_points` vertices.
  Window(const Position& position, const LargeHoles& holes, int room);

  std::span<const Index> points() const { return points_; }
  // These are true holes of the position, the largest first.
  std::span<const Polygon> polygons() const { return polygons_; }

  // The point must be legal. `usable` says whether it can be a vertex of a hole.
  Appraisal appraise(Point p, bool usable) const;

 private:
  std::uint8_t admit(Index point);
  void add_pairs();

  const Position& position_;
  std::vector<Index> points_;
  std::vector<int> numbers_;  // each point's number in the window, or -1 if it is outside
  std::vector<Polygon> polygons_;
  std::vector<Hole> inside_;  // the polygons again, in the position's numbers
  std::vector<std::span<const Index>> outside_;
};

}  // namespace mblab::plane::search
