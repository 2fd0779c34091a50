#include "plane/search/local_position.hpp"

#include "geometry/predicates.hpp"
#include "plane/offset.hpp"

namespace mblab::plane::search {
namespace {

// Products of two lengths within this many binary orders of the unit fit a double.
constexpr int widest_range = 480;

// These bits say how a point lies to a line. Adding these over a hole's edges gives 0 if the point
// pierces the hole, and 1 if it extends it.
constexpr std::uint16_t right = 1;
constexpr std::uint16_t blocked = 2;

// Returns start + step on a grid that is fine beside the step, and fits a double if that allows.
Rational moved(const Rational& start, const Rational& step) {
  if (step == 0) return start;
  const int size = start == 0 ? step.exponent() : std::max(start.exponent(), step.exponent());
  const int grid = std::min(size - 50, step.exponent() - 20);
  return round_down(start, grid) + round_down(step, grid);
}

}  // namespace

void LocalPosition::load(const Position& position, std::span<const std::span<const Index>> holes,
                         int most_holes, bool has_makers_moves) {
  position_ = &position;
  most_holes_ = most_holes;
  depth_ = 0;
  forget_corners_from(0);
  forget_lines_from(0);
  points_.clear();
  edges_.clear();
  numbers_.assign(position.size(), -1);
  const int scale = Offset(position[holes[0][0]], position[holes[0][1]]).exponent;
  unit_ = std::abs(scale) < 100 ? 0 : scale;

  std::vector<Polygon>& polygons = plies_[0].holes;
  polygons.clear();
  for (const std::span<const Index> hole : holes) {
    polygons.push_back({static_cast<int>(edges_.size()), static_cast<int>(hole.size())});
    int from = admit(hole.back());
    for (const Index next : hole) {
      const int to = admit(next);
      add_edge(std::exchange(from, to), to);
    }
  }
  for (const Polygon hole : polygons) {
    if (hole.size > polygons.back().size) add_corners(hole);
  }

  obstacles_.clear();
  has_obstacles_ = position.has_two_colours && has_makers_moves;
  if (!has_obstacles_) return;
  for (Index i = position.size(); i-- > 0;) {
    if (!position.is_usable(i)) obstacles_.push_back(i);
  }
  for (std::size_t edge = 0, edges = lines_.size(); edge < edges; ++edge) add_obstacles(edge);
}

void LocalPosition::add_point(const Point& p, bool usable) {
  const Vector head{p.x.approx(), p.y.approx()};
  const auto tail = [](const Rational& z) { return (z - z.approx()).double_or_nan(); };
  const bool is_in_range = unit_ == 0 && std::abs(head.x) + std::abs(head.y) < 0x1p400;
  heads_[size()] = head;
  tails_[size()] = is_in_range ? Vector{tail(p.x), tail(p.y)} : Vector{NAN, NAN};
  is_usable_[size()] = usable;
  points_.push_back(&p);
}

int LocalPosition::admit(Index point) {
  if (numbers_[point] < 0) {
    numbers_[point] = size();
    add_point((*position_)[point], position_->is_usable(point));
  }
  return numbers_[point];
}

inline LocalPosition::LineNumber LocalPosition::line(int from, int to) {
  LineNumber& number = line_numbers_[from][to];
  if (number == 0) {
    lines_.push_back({between(from, to), static_cast<Vertex>(from), static_cast<Vertex>(to)});
    number = lines_.size();
  }
  return number - 1;
}

inline void LocalPosition::add_edge(int from, int to) {
  edges_.push_back(line(from, to));
  lines_[edges_.back()].is_edge = true;
}

void LocalPosition::forget_lines_from(std::size_t first) {
  for (; lines_.size() > first; lines_.pop_back()) {
    line_numbers_[lines_.back().from][lines_.back().to] = 0;
  }
}

inline void LocalPosition::add_corner(Corner corner) {
  if (has_corner_.size() <= corner.chord) has_corner_.resize(2 * lines_.size());
  auto is_known = has_corner_[corner.chord][lines_[corner.first].to];
  if (is_known) return;
  is_known = true;
  corners_.push_back(corner);
}

void LocalPosition::forget_corners_from(std::size_t first) {
  for (; corners_.size() > first; corners_.pop_back()) {
    has_corner_[corners_.back().chord][lines_[corners_.back().first].to] = false;
  }
}

void LocalPosition::add_corners(Polygon hole) {
  LineNumber first = edges_of(hole).back();
  for (const LineNumber second : edges_of(hole)) {
    const LineNumber chord = line_numbers_[lines_[first].from][lines_[second].to];
    if (chord != 0) add_corner({first, second, static_cast<LineNumber>(chord - 1)});
    first = second;
  }
}

// Of Breaker's points on the right of an edge, only those matter whose triangles with it hold no
// other. Those that do not fit among the local points are left out.
void LocalPosition::add_obstacles(LineNumber edge) {
  const int from = lines_[edge].from;
  const int to = lines_[edge].to;
  const Point& a = *points_[from];
  const Point& b = *points_[to];
  struct Obstacle {
    const Point* point;
    Index number;
  };
  thread_local std::vector<Obstacle> nearest;
  nearest.clear();
  const auto consider = [&](const Point& q, Index number) {
    if (orientation(a, b, q) >= 0) return;
    for (std::size_t i = 0; i < nearest.size();) {
      const int side = orientation(a, *nearest[i].point, q);
      if (side != orientation(*nearest[i].point, b, q)) {
        ++i;
      } else if (side < 0) {
        return;
      } else {
        nearest[i] = nearest.back();
        nearest.pop_back();
      }
    }
    nearest.push_back({&q, number});
  };
  for (const Index i : obstacles_) consider((*position_)[i], i);
  for (int ply = 1; ply <= depth_; ++ply) {
    if (!is_usable_[plies_[ply].points]) consider(plies_[ply].point, position_->size() + ply);
  }
  for (const auto [point, number] : nearest) {
    const bool is_played = number < position_->size();
    if (is_played && numbers_[number] < 0 && size() + max_depth >= capacity) continue;
    const int q = is_played ? admit(number) : plies_[number - position_->size()].points;
    add_corner({line(from, q), line(q, to), edge});
  }
}

// Finds how the newest point lies to each line, exactly.
void LocalPosition::find_sides() {
  const int p = size() - 1;
  std::array<Vector, capacity> from_p;
  for (int v = 0; v < p; ++v) {
    const bool is_double =
        tails_[v].x == 0 && tails_[v].y == 0 && tails_[p].x == 0 && tails_[p].y == 0;
    from_p[v] = is_double ? heads_[v] - heads_[p] : Vector{NAN, NAN};
  }
  crossings_.resize(lines_.size());
  std::uint16_t* const crossings = crossings_.data();
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    const Line& line = lines_[i];
    const auto [ax, ay] = from_p[line.from];
    const auto [bx, by] = from_p[line.to];
    const AreaEstimate area(0, 0, ax, ay, bx, by);
    crossings[i] = area.value < 0 ? right : 0;
    if (area.sign_is_certain()) continue;
    crossings[i] = orientation(*points_[line.from], *points_[line.to], *points_[p]) < 0 ? right : 0;
  }
  for (const Corner corner : corners_) {
    crossings[corner.chord] |=
        (crossings[corner.first] & crossings[corner.second] & right) * blocked;
  }
}

void LocalPosition::push(Point p, bool usable) {
  const std::span<const Polygon> before = holes();
  Ply& ply = plies_[++depth_];
  ply.point = std::move(p);
  ply.points = points_.size();
  ply.lines = lines_.size();
  ply.corners = corners_.size();
  ply.edges = edges_.size();
  const int added = size();
  add_point(ply.point, usable);
  find_sides();

  thread_local std::vector<Polygon> survivors;
  thread_local std::vector<Polygon> extended;
  survivors.clear();
  extended.clear();
  for (const Polygon hole : before) {
    int crossed = 0;
    for (const LineNumber edge : edges_of(hole)) crossed += crossings_[edge];
    if (crossed > 0) survivors.push_back(hole);
    if (crossed != right || !usable) continue;
    extended.push_back({static_cast<int>(edges_.size()), hole.size + 1});
    for (int i = 0; i < hole.size; ++i) {
      const LineNumber edge = edges_[hole.first_edge + i];
      if (crossings_[edge] == 0) {
        edges_.push_back(edge);
      } else {
        add_edge(lines_[edge].from, added);
        add_edge(added, lines_[edge].to);
      }
    }
  }
  for (int other = 0; usable && !before.empty() && before.back().size == 2 && other < added;
       ++other) {
    if (!is_usable_[other]) continue;
    extended.push_back({static_cast<int>(edges_.size()), 2});
    add_edge(other, added);
    add_edge(added, other);
  }
  ply.holes.resize(survivors.size() + extended.size());
  std::ranges::merge(extended, survivors, ply.holes.begin(), std::greater(), &Polygon::size,
                     &Polygon::size);
  if (std::ssize(ply.holes) > most_holes_) ply.holes.resize(most_holes_);
  for (const Polygon hole : extended) {
    if (hole.size > ply.holes.back().size) add_corners(hole);
  }

  if (!has_obstacles_) return;
  for (std::size_t edge = usable ? ply.lines : 0, edges = lines_.size(); edge < edges; ++edge) {
    if (usable) {
      add_obstacles(edge);
    } else if (lines_[edge].is_edge && crossings_[edge] == right) {
      add_corner({line(lines_[edge].from, added), line(added, lines_[edge].to),
                  static_cast<LineNumber>(edge)});
    }
  }
}

void LocalPosition::pop() {
  const Ply& ply = plies_[depth_--];
  forget_corners_from(ply.corners);
  forget_lines_from(ply.lines);
  // The points after the move's own are obstacles from the position.
  for (; points_.size() > ply.points + 1; points_.pop_back()) {
    numbers_[points_.back() - position_->points().data()] = -1;
  }
  points_.pop_back();
  edges_.resize(ply.edges);
}

int LocalPosition::count_from(int size) const {
  const auto is_large = [size](Polygon hole) { return hole.size >= size; };
  return static_cast<int>(std::ranges::partition_point(holes(), is_large) - holes().begin());
}

// A length that is out of range keeps its direction.
Vector LocalPosition::between_long_numbers(const Point& a, const Point& b) const {
  if (a == b) return {};
  const Offset offset(a, b);
  const int exponent = std::clamp(offset.exponent - unit_, -widest_range, widest_range);
  return Vector{offset.x, offset.y} * Rational::power_of_two(exponent).approx();
}

Point LocalPosition::point_at(int origin, Vector offset) const {
  const Point& start = *points_[origin];
  if (!std::isfinite(offset.x + offset.y)) return start;  // which no player may repeat
  return {moved(start.x, scaled(Rational(offset.x), unit_)),
          moved(start.y, scaled(Rational(offset.y), unit_))};
}

}  // namespace mblab::plane::search
