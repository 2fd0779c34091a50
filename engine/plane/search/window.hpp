// The part of a position that a search looks at: the points of its largest holes. That bounds the
// cost of a search on a board of any size. A small position is taken whole.
#pragma once

#include "geometry/largest_holes.hpp"
#include "plane/search/hole_list.hpp"

namespace mblab::plane::search {

// What a point does to the large holes of the whole position, exactly.
struct Appraisal {
  Point point;
  Effect effect;                                // on the window's polygons
  std::array<int, Board::capacity + 1> change;  // in the number of holes, by size
  int largest;                                  // of the known holes that stand afterwards
};

class Window {
 public:
  static constexpr int max_points = 48;

  // `holes` is up to date, and both outlive the window. There is room for so many points, or else
  // for one largest hole and a few more. That hole has at most `max_points` vertices.
  Window(const Position& position, const LargestHoles& holes, int room);

  std::span<const Index> points() const { return points_; }
  // True holes of the position, largest first.
  std::span<const Polygon> polygons() const { return polygons_; }

  // For a legal point, which may or may not be usable as a vertex.
  Appraisal appraise(Point p, bool usable) const;

 private:
  std::uint8_t admit(Index point);
  void add_pairs();

  const Position& position_;
  std::vector<Index> points_;
  std::vector<int> numbers_;  // on the board, for each point of the position; -1 if outside
  std::vector<Polygon> polygons_;
  std::vector<Hole> inside_;  // the polygons again, in the position's numbers
  std::vector<const Hole*> outside_;
};

}  // namespace mblab::plane::search
