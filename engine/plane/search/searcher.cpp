#include "plane/search/searcher.hpp"

#include "geometry/predicates.hpp"
#include "plane/extending.hpp"
#include "plane/search/window.hpp"
#include "plane/start.hpp"

namespace mblab::plane::search {
namespace {

// So many of the best moves are tried on the whole position.
constexpr int moves_tried = 6;

}  // namespace

Move Searcher::move(const View& view) {
  const Position& position = view.position;
  if (position.size() < 3) return {point_in_box(position, random_)};
  const std::vector<Hole>& largest = holes_.update(position.points(), position.colours());
  holes_.forget_small_holes(HoleSet::capacity);
  const Hole hole = largest.empty() ? Hole() : largest.back();
  if (side_ == Side::maker && rules_.ending == Ending::first_hole && !hole.empty() &&
      std::ssize(hole) + 1 >= rules_.k) {
    return {point_extending(position, hole, random_), "finish"};
  }
  if (auto p = searched_point(view)) return {std::move(*p)};

  if (hole.empty()) return {point_in_box(position, random_)};
  if (side_ == Side::maker) return {point_extending(position, hole, random_), "extend"};
  const std::size_t third = hole.size() / 3;
  return {point_in_triangle(position.set(), hole[0], hole[third], hole[2 * third], random_),
          "pierce"};
}

Turn Searcher::turn_in(const View& view) const {
  if (side_ == Side::maker) return {view.round, 0};
  const std::int64_t at_start = rules_.start ? rules_.start->position.size() : 0;
  const std::int64_t played = view.position.size() - at_start - view.round;
  return {view.round, std::max<std::int64_t>(rules_.bias.points_after(view.round) - played, 1)};
}

std::optional<Point> Searcher::searched_point(const View& view) {
  const Position& position = view.position;
  const Window window(position, holes_, room_);
  if (window.points.empty()) return std::nullopt;
  board_.load(position, window.points, AlphaBeta::max_plies);

  std::optional<Point> best;
  int least_surprise = INT_MAX;
  int tried = 0;
  for (const Choice& choice : search_.rank(board_, window.polygons, turn_in(view), random_)) {
    std::optional<Point> p = point_at(choice.place, position, window.points);
    if (!p) continue;
    const int surprise = surprise_at(*p, choice, position);
    if (surprise < least_surprise) {
      best = std::move(p);
      least_surprise = surprise;
    }
    if (surprise == 0 || ++tried == moves_tried) break;
  }
  // Maker can always do as well as she hoped, by staying close to an edge.
  if (side_ == Side::maker && least_surprise > 0 && holes_.largest_kept() > 0) return std::nullopt;
  return best;
}

// A short, legal point that is exactly where the board put the place: on the same side of each
// line.
std::optional<Point> Searcher::point_at(const Place& place, const Position& position,
                                        std::span<const Index> window) {
  Sides sides;
  board_.locate(place, sides);
  const Region cell = [&](const Point& p) {
    for (int b = 0; b < board_.size(); ++b) {
      for (int a = 0; a < b; ++a) {
        const int side = (sides[a] & only(b)) != 0 ? 1 : -1;
        if (orientation(position[window[a]], position[window[b]], p) != side) return false;
      }
    }
    return true;
  };
  const auto corner = [&](int i) { return &position[window[place.corners[i]]]; };
  const Blend blend{{corner(0), corner(1), corner(2)}, place.weights};
  return point_in_region(position.set(), blend, cell, random_);
}

// Points outside the window can spoil Maker's new hole, or give Breaker's point a larger hole than
// she saw. This is by how many vertices, as far as it affects the largest holes.
int Searcher::surprise_at(const Point& p, const Choice& choice, const Position& position) {
  if (side_ == Side::breaker && position.has_two_colours) return 0;
  for (auto i = static_cast<Index>(points_.size()); i < position.size(); ++i) {
    points_.push_back(position[i]);
    colours_.push_back(position.is_usable(i) ? 1 : 0);
  }
  points_.push_back(p);
  colours_.push_back(1);
  fan_.build_around(points_, position.size(), colours_);
  int surprise = 0;
  if (side_ == Side::maker) {
    const int hoped = choice.largest_new;
    while (hoped - surprise >= 3 && fan_.find_hole(hoped - surprise).empty()) ++surprise;
  } else {
    const int largest = static_cast<int>(holes_.largest_kept());
    const int feared = std::max({choice.largest_new, largest - 1, 2});
    while (!fan_.find_hole(feared + surprise + 1).empty()) ++surprise;
    if (surprise > 0) surprise += feared;
  }
  points_.pop_back();
  colours_.pop_back();
  return surprise;
}

}  // namespace mblab::plane::search
