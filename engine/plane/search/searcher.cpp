#include "plane/search/searcher.hpp"

#include "geometry/predicates.hpp"
#include "plane/extending.hpp"
#include "plane/search/window.hpp"
#include "plane/start.hpp"

namespace mblab::plane::search {
namespace {

// If each of Breaker's candidates would complete Maker's hole, he tries this many random points.
constexpr int last_resorts = 100;

// Returns an empty list if fewer than two points are usable.
Hole newest_usable_pair(const Position& position) {
  Hole pair;
  for (Index v = position.size(); v-- > 0 && pair.size() < 2;) {
    if (position.is_usable(v)) pair.push_back(v);
  }
  return pair.size() == 2 ? pair : Hole();
}

}  // namespace

Move Searcher::move(const View& view) {
  const Position& position = view.position;
  if (position.size() < 3) return {point_in_box(position, random_)};
  const HoleRange largest = position.large_holes(HoleSet::capacity).largest();
  Hole hole = largest.empty() ? Hole() : Hole(largest.back().begin(), largest.back().end());
  if (hole.empty() && side_ == Side::maker) hole = newest_usable_pair(position);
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

std::vector<RankedMove> Searcher::ranked_moves(const View& view, int count) {
  const LargeHoles holes = view.position.large_holes(HoleSet::capacity);
  const int largest = static_cast<int>(holes.largest_size());
  std::vector<Appraisal> tried;
  if (view.position.size() >= 3) searched_point(view, &tried);
  if (tried.empty()) return {{move(view).point, largest, 0}};
  std::vector<RankedMove> moves;
  for (Appraisal& appraisal : tried) {
    double potential = 0;
    for (int size = LocalPosition::capacity; size >= 0; --size) {
      const auto before = size >= 3 && size <= largest ? std::ssize(holes.of_size(size)) : 0;
      potential = potential * base_ + static_cast<double>(before + appraisal.change[size]);
    }
    moves.push_back({std::move(appraisal.point), appraisal.largest, potential});
  }
  std::ranges::stable_sort(moves, {}, [this](const RankedMove& ranked) {
    return side_ == Side::maker ? -ranked.potential : ranked.potential;
  });
  if (std::ssize(moves) > count) moves.erase(moves.begin() + count, moves.end());
  return moves;
}

Turn Searcher::turn_in(const View& view) const {
  if (side_ == Side::maker) return {view.round, 0};
  const std::int64_t played = view.position.size() - start_size(rules_) - view.round;
  return {view.round, std::max<std::int64_t>(rules_.bias.points_after(view.round) - played, 1)};
}

std::optional<Point> Searcher::searched_point(const View& view, std::vector<Appraisal>* tried) {
  const Position& position = view.position;
  const LargeHoles holes = position.large_holes(HoleSet::capacity);
  const int largest = static_cast<int>(holes.largest_size());
  if (largest > Window::max_points) return std::nullopt;
  const Window window(position, holes, room_);
  local_.load(position, window.points(), AlphaBeta::max_plies);

  const bool usable = side_ == Side::maker || !position.has_two_colours;
  int largest_tried = 0;
  const auto trial = [&](const Place& place) -> std::optional<Appraisal> {
    std::optional<Point> p = point_at(place, position, window.points());
    if (!p) return std::nullopt;
    Appraisal appraisal = window.appraise(std::move(*p), usable);
    largest_tried = std::max(largest_tried, appraisal.largest);
    if (tried != nullptr) tried->push_back(appraisal);
    return appraisal;
  };
  std::optional<Appraisal> best =
      search_.best_move(local_, window.polygons(), turn_in(view), trial, random_);

  if (side_ == Side::maker) {
    // Points outside the window may be in the way of all Maker's candidates.
    if (largest_tried <= std::max(largest, 2)) return std::nullopt;
  } else if (rules_.ending == Ending::first_hole) {
    for (int i = 0; i < last_resorts && (!best || best->largest >= rules_.k); ++i) {
      best = window.appraise(point_in_box(position, random_), usable);
    }
  }
  if (!best) return std::nullopt;
  return std::move(best->point);
}

// Returns a short, legal point that is on the same side of every line as the place.
std::optional<Point> Searcher::point_at(const Place& place, const Position& position,
                                        std::span<const Index> window) {
  Sides sides;
  local_.locate(place, sides);
  const Region face = [&](const Point& p) {
    for (int b = 0; b < local_.size(); ++b) {
      for (int a = 0; a < b; ++a) {
        const int side = (sides[a] & only(b)) != 0 ? 1 : -1;
        if (orientation(position[window[a]], position[window[b]], p) != side) return false;
      }
    }
    return true;
  };
  const auto corner = [&](int i) { return &position[window[place.corners[i]]]; };
  const Blend blend{{corner(0), corner(1), corner(2)}, place.weights};
  return point_in_region(position.set(), blend, face, random_);
}

}  // namespace mblab::plane::search
