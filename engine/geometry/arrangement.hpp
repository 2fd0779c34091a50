// The lines through pairs of points cut the plane into cells, and all the points of one cell give
// the same order type. This finds one exact point in each.
#pragma once

#include <optional>
#include <vector>

#include "geometry/enclosure.hpp"
#include "geometry/frame.hpp"

namespace mblab {

// One thread at a time may use it.
class Arrangement {
 public:
  // The points must be in general position. With a frame, which has no apex, the column through
  // each point cuts the cells too, and the open segments of those columns count as cells.
  explicit Arrangement(Points points, const std::optional<Frame>& frame = {});

  std::size_t size() const { return around_one_point_.size() + cells_.size(); }
  // It keeps the points in general position. It is short, and dyadic unless it is on a column.
  Point point_in(std::size_t cell) const;

  // The size for n points with no lines parallel, or concurrent away from the points.
  static double generic_size(std::size_t n, bool with_columns);

 private:
  // A line or an event, by its number; `none` where a cell is unbounded.
  using Number = std::int32_t;
  static constexpr Number none = -1;

  // Coordinates are the frame's, so columns are vertical. No Line is.
  struct Line {
    Rational slope;
    Rational intercept;
    Index from;
    Index to;
    Enclosure rough_slope;
    Enclosure rough_intercept;
  };

  // Where two lines cross away from the points or, if `second` is none, the point `first`.
  struct Event {
    Enclosure x;
    Number first;
    Number second;
  };

  // The part of a cell from where it begins to the next event on either of its lines. For a segment
  // of a column, `left` is `right`.
  struct Trapezoid {
    Number below;
    Number above;
    Number left;
    Number right;
  };

  class Sweep;

  void find_lines();
  void find_events();
  std::strong_ordering compare(Number event, Number other) const;
  const Rational& exact_x(Number event) const;
  Rational x_in(const Trapezoid& trapezoid, double fraction) const;
  Rational y_in(const Trapezoid& trapezoid, const Rational& x, double fraction) const;

  Frame frame_;
  bool has_columns_;
  std::vector<Point> points_;
  Point reach_;              // how far a point may go into an unbounded cell
  std::vector<Line> lines_;  // from the bottom up, far to the left
  std::vector<Event> events_;
  mutable std::vector<std::unique_ptr<Rational>> exact_x_;  // of events, once it is needed
  std::vector<Trapezoid> cells_;
  std::vector<Point> around_one_point_;
};

}  // namespace mblab
