#include "plane/breakers/greedy_cover.hpp"

#include <numeric>

#include "geometry/predicates.hpp"
#include "plane/breakers/overlap.hpp"

namespace mblab::plane {
namespace {

constexpr std::size_t max_listed = 2'000'000;  // the rest are listed when these are gone

// A hole's angle at one vertex, counterclockwise between two places in the order round it.
struct Corner {
  Index hole;
  Index from;
  Index to;
};

// The corners at one vertex. Holes only disappear, so a depth once found stays an upper bound.
struct Star {
  std::vector<Corner> corners;
  int depth_bound = 0;
};

// A hole that has not been stabbed. Most holes are thin, so few points pass the quick test of
// their slope from its lexicographically first vertex.
struct Standing {
  Standing(Points points, std::span<const Index> vertices, Index number)
      : hole(number),
        first(vertices[0]),
        least_key(slope_key(points[first], points[vertices[1]]) - slope_slack),
        more_keys(slope_key(points[first], points[vertices.back()]) + slope_slack - least_key) {}

  bool may_contain(std::uint32_t key) const { return key - least_key <= more_keys; }

  Index hole;
  Index first;
  std::uint32_t least_key;
  std::uint32_t more_keys;
};

std::vector<Index> order_round(Points points, Index vertex) {
  thread_local RadialOrder order;
  order.sort(points, vertex, true);
  std::vector<Index> around;
  for (const auto* side : {&order.after, &order.before}) {
    for (const Keyed item : *side) around.push_back(index_of(item));
  }
  return around;
}

class GreedyCover final : public Player {
 public:
  GreedyCover(int k, std::size_t few, Random random) : k_(k), few_(few), random_(random) {}

  bool is_done(const View& view) override {
    const Points points = view.position.points();
    const Point& newest = points.back();
    std::vector<std::uint32_t> keys(stars_.size());
    for (Index v = 0; v < keys.size(); ++v) {
      if (!stars_[v].corners.empty() && v + 1 < points.size())
        keys[v] = slope_key(points[v], newest);
    }
    std::erase_if(standing_, [&](const Standing& s) {
      if (!s.may_contain(keys[s.first]) || !is_inside(points, holes_[s.hole], newest)) return false;
      is_stabbed_[s.hole] = true;
      return true;
    });
    if (standing_.empty()) list_holes(view.position);
    return standing_.empty();
  }

  Move move(const View& view) override {
    const PointSet& set = view.position.set();
    if (standing_.size() <= few_) {
      std::vector<Index> left;
      for (const Standing& s : standing_)
        std::ranges::copy(holes_[s.hole], std::back_inserter(left));
      return {point_in_most_holes(set, {left.data(), k_, standing_.size()}, random_), "pierce"};
    }
    // Holes overlap most at a vertex that they share. One whose depth still reaches the greatest
    // bound is the best, so few need a new count.
    for (;;) {
      const auto star = std::ranges::max_element(stars_, {}, &Star::depth_bound);
      const int bound = star->depth_bound;
      const Index sector = deepest_sector(*star);
      if (star->depth_bound == bound) {
        return {point_in_sector(set, static_cast<Index>(star - stars_.begin()), sector), "pierce"};
      }
    }
  }

 private:
  void list_holes(const Position& position) {
    const Points points = position.points();
    vertices_.clear();
    const auto has_room = [this] { return vertices_.size() < k_ * max_listed; };
    Fan fan;
    for (Index centre = 0; centre < position.size() && has_room(); ++centre) {
      if (!position.is_usable(centre)) continue;
      fan.build_after(points, centre, position.colours());
      fan.for_each_hole(static_cast<int>(k_), [&](const Hole& hole) {
        vertices_.insert(vertices_.end(), hole.begin(), hole.end());
        return has_room();
      });
    }
    holes_ = {vertices_.data(), k_, vertices_.size() / k_};
    is_stabbed_.assign(holes_.size(), false);
    stars_.assign(points.size(), {});
    for (Index h = 0; h < holes_.size(); ++h) {
      const std::span<const Index> hole = holes_[h];
      standing_.emplace_back(points, hole, h);
      for (std::size_t v = 0; v < k_; ++v) {
        stars_[hole[v]].corners.push_back({h, hole[(v + 1) % k_], hole[(v + k_ - 1) % k_]});
      }
    }
    std::vector<Index> place(points.size());
    for (Index vertex = 0; vertex < points.size(); ++vertex) {
      Star& star = stars_[vertex];
      if (star.corners.empty()) continue;
      const std::vector<Index> around = order_round(points, vertex);
      for (Index i = 0; i < around.size(); ++i) place[around[i]] = i;
      for (Corner& c : star.corners) c = {c.hole, place[c.from], place[c.to]};
      star.depth_bound = static_cast<int>(star.corners.size());
    }
  }

  // Returns the place at which the sector in the most corners starts, and makes the bound exact.
  Index deepest_sector(Star& star) {
    std::erase_if(star.corners, [this](const Corner& c) { return is_stabbed_[c.hole]; });
    std::vector<int> depth(stars_.size() - 1);  // at first the differences between sectors
    for (const Corner& corner : star.corners) {
      ++depth[corner.from];
      --depth[corner.to];
      depth[0] += static_cast<int>(corner.to < corner.from);  // it spans the start of the order
    }
    std::partial_sum(depth.begin(), depth.end(), depth.begin());
    const auto deepest = std::ranges::max_element(depth);
    star.depth_bound = *deepest;
    return static_cast<Index>(deepest - depth.begin());
  }

  Point point_in_sector(const PointSet& set, Index vertex, Index sector) {
    const std::vector<Index> around = order_round(set.points().first(stars_.size()), vertex);
    const auto past = [&](Index from, Index i) {
      return (i + around.size() - from) % around.size();
    };
    std::vector<Corner> covering = stars_[vertex].corners;
    std::erase_if(covering, [&](Corner c) { return past(c.from, sector) >= past(c.from, c.to); });
    const Region inside_all = [&](const Point& p) {
      return std::ranges::all_of(
          covering, [&](Corner c) { return is_inside(set.points(), holes_[c.hole], p); });
    };
    // Try nearer and nearer to the vertex, since a point further out may stab other holes too.
    Point a = set[around[sector]];
    Point b = set[around[(sector + 1) % around.size()]];
    const Point& v = set[vertex];
    for (int pull = 1;; pull += pull / 2 + 1) {
      if (auto p = point_in_region(set, {{&v, &a, &b}, {1, 1, 1}}, inside_all, random_)) return *p;
      for (Point* end : {&a, &b}) *end = v + scaled(*end - v, -pull);
    }
  }

  std::size_t k_;
  std::size_t few_;
  Random random_;
  std::vector<Index> vertices_;
  HoleRange holes_;  // a view of those
  std::vector<bool> is_stabbed_;
  std::vector<Standing> standing_;
  std::vector<Star> stars_;  // one for each point that there was when the holes were listed
};

}  // namespace

std::unique_ptr<Player> greedy_cover(int k, std::size_t few, Random random) {
  return std::make_unique<GreedyCover>(k, few, random);
}

}  // namespace mblab::plane
