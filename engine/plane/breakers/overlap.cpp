// The depth of a point is the number of holes that contain it. Crossing an edge upwards changes the
// depth by the holes above that edge less those below it, so an edge that many holes share is
// handled once. The deepest face lies just above some edge at which the depth rises. So walk along
// the upper side of every such edge, and add up the changes at the edges that cross it.
//
// "Left" is lexicographic order, as if the plane were sheared slightly, so no edge is vertical.
#include "plane/breakers/overlap.hpp"

#include "geometry/predicates.hpp"

namespace mblab::plane {
namespace {

// A point p on an edge ab is given by its odds, |ap| / |pb|, which are precise near both ends.
constexpr double least_odds = 0x1p-300;
constexpr double most_odds = 0x1p300;

// A stretch of the edge from a to b, and a hole above that edge.
struct Spot {
  Index a = 0;
  Index b = 0;
  const Index* hole = nullptr;  // its vertices
  double from = least_odds;
  double to = most_odds;
  int depth = 0;
};

// Reuse one object: it keeps its memory.
class DepthSweep {
 public:
  Spot deepest_spot(Points points, HoleRange holes, Random& random) {
    points_ = points;
    rank_vertices(holes);
    merge_edges(holes);
    best_ = {};
    ties_ = 0;
    in_sweep_.clear();
    for (Index first = 0, end = 0; first < edges_.size(); first = end) {
      const Index left = edges_[first].left;
      while (end < edges_.size() && edges_[end].left == left) ++end;
      std::erase_if(in_sweep_, [&](Index e) { return edges_[e].right <= left; });
      for (Index e = first; e < end; ++e) {
        if (edges_[e].rise < 0) continue;
        find_crossings(edges_[e], end);
        walk_along(edges_[e], depth_at_start(e, first, end), random);
      }
      for (Index e = first; e < end; ++e) in_sweep_.push_back(e);
    }
    return best_;
  }

 private:
  using Pair = RoundedPoint::Pair;
  static constexpr Index no_index = ~Index{0};

  struct Vertex {
    RoundedPoint rounded;
    Index point;
    int depth_above = 0;
    Index last_edge = no_index;  // of those that go right from here
  };
  // Its ends are places in `vertices_`.
  struct Edge {
    Index left;
    Index right;
    Index previous;  // the edge before it with the same left end
    int rise = 0;
    const Index* hole = nullptr;  // its vertices
    Pair xs{};                    // of the two ends, rounded
    Pair ys{};
  };
  struct Crossing {
    Index edge;
    int change;
    double odds = 0;
  };

  void rank_vertices(HoleRange holes) {
    rank_.assign(points_.size(), no_index);
    order_.clear();
    for (const std::span<const Index> hole : holes) {
      for (const Index v : hole) {
        if (std::exchange(rank_[v], 0) != 0) order_.push_back(keyed(points_[v].x.approx(), v));
      }
    }
    sort_by_key(order_, scratch_);
    settle_close_keys(order_, 0, [this](Index a, Index b) { return points_[a] < points_[b]; });
    vertices_.clear();
    Pair largest{0x1p-400, 0x1p-400};
    for (const Keyed item : order_) {
      rank_[index_of(item)] = static_cast<Index>(vertices_.size());
      vertices_.push_back({RoundedPoint(points_[index_of(item)]), index_of(item)});
      const Pair size = RoundedPoint::abs(vertices_.back().rounded.at);
      largest = size > largest ? size : largest;
    }
    // An area is at most 8xy, and the roundings of all its terms come to less than 2^-49 of that.
    area_error_ = (2 * largest[0]) * (4 * largest[1]) * 0x1p-49;
  }

  // Lists each edge that changes the depth once, in the order of the left ends.
  void merge_edges(HoleRange holes) {
    unsorted_.clear();
    for (const std::span<const Index> hole : holes) {
      const std::size_t size = hole.size();
      Index before = rank_[hole[size - 2]];
      Index from = rank_[hole[size - 1]];
      for (std::size_t i = 0; i < size; ++i) {
        const Index to = rank_[hole[i]];
        vertices_[from].depth_above += static_cast<int>(before < from && from < to);
        // A hole runs counterclockwise, so it is above an edge that goes right.
        Edge& edge = edge_between(std::min(from, to), std::max(from, to));
        edge.rise += from < to ? 1 : -1;
        if (from < to) edge.hole = hole.data();
        before = std::exchange(from, to);
      }
    }
    edges_.clear();
    for (const Vertex& vertex : vertices_) {
      for (Index e = vertex.last_edge; e != no_index; e = unsorted_[e].previous) {
        if (unsorted_[e].rise == 0) continue;
        Edge& edge = edges_.emplace_back(unsorted_[e]);
        const Pair right = vertices_[edge.right].rounded.at;
        edge.xs = Pair{vertex.rounded.at[0], right[0]};
        edge.ys = Pair{vertex.rounded.at[1], right[1]};
      }
    }
  }

  Edge& edge_between(Index left, Index right) {
    Index& last = vertices_[left].last_edge;
    for (Index e = last; e != no_index; e = unsorted_[e].previous) {
      if (unsorted_[e].right == right) return unsorted_[e];
    }
    unsorted_.push_back({left, right, std::exchange(last, static_cast<Index>(unsorted_.size()))});
    return unsorted_.back();
  }

  const Point& point_at(Index vertex) const { return points_[vertices_[vertex].point]; }

  AreaEstimate area_with(const Edge& edge, Index vertex) const {
    return {vertices_[edge.left].rounded, vertices_[edge.right].rounded, vertices_[vertex].rounded};
  }

  bool is_above(Index vertex, const Edge& edge) const {
    const AreaEstimate area = area_with(edge, vertex);
    if (area.sign_is_certain()) [[likely]] {
      return area.value > 0;
    }
    return orientation_slowly(point_at(edge.left), point_at(edge.right), point_at(vertex)) > 0;
  }

  // Comes down to edge e from above its left end, across the steeper edges that start there.
  int depth_at_start(Index e, Index first, Index end) const {
    int depth = vertices_[edges_[e].left].depth_above;
    for (Index other = first; other < end; ++other) {
      if (other != e && is_above(edges_[other].right, edges_[e])) depth -= edges_[other].rise;
    }
    return depth;
  }

  // An edge that crosses this one is in the sweep, or starts between its ends, at `later` or after.
  void find_crossings(const Edge& edge, Index later) {
    nearby_.resize(edges_.size());
    std::size_t count = 0;
    // Most edges are plainly on one side of this one's line.
    const auto consider = [&, x = edge.xs, y = edge.ys, error = area_error_](Index e) {
      const Edge& other = edges_[e];
      const Pair areas = (x[1] - x[0]) * (other.ys - y[0]) - (y[1] - y[0]) * (other.xs - x[0]);
      const double clearance =
          std::max(std::min(areas[0], areas[1]), -std::max(areas[0], areas[1]));
      nearby_[count] = e;  // it is counted without a branch, which would be unpredictable
      count += static_cast<std::size_t>(!(clearance > error));
    };
    for (const Index e : in_sweep_) consider(e);
    for (Index e = later; e < edges_.size() && edges_[e].left < edge.right; ++e) consider(e);

    crossings_.clear();
    for (const Index e : std::span(nearby_).first(count)) {
      // Two edges cross if they swap places between the ends of the range that they share.
      const Edge& other = edges_[e];
      if (other.right == edge.right) continue;
      const bool starts_above =
          e < later ? is_above(edge.left, other) : !is_above(other.left, edge);
      const bool ends_above =
          edge.right < other.right ? is_above(edge.right, other) : !is_above(other.right, edge);
      if (starts_above != ends_above)
        crossings_.push_back({e, ends_above ? other.rise : -other.rise});
    }
  }

  // Returns the odds of the point where the other edge crosses this one.
  double odds_of_crossing(const Edge& edge, const Edge& other) const {
    const Point& c = point_at(other.left);
    const Point& d = point_at(other.right);
    const auto estimate = [&](Index end) {
      const AreaEstimate quick = area_with(other, end);
      return quick.is_precise() ? quick : estimate_area_closely(c, d, point_at(end));
    };
    const AreaEstimate at_left = estimate(edge.left);
    const AreaEstimate at_right = estimate(edge.right);
    if (at_left.is_precise() && at_right.is_precise()) return -at_left.value / at_right.value;
    const Rational right = twice_area(c, d, point_at(edge.right));
    const int scale = -right.exponent();
    return -scaled(twice_area(c, d, point_at(edge.left)), scale).approx() /
           scaled(right, scale).approx();
  }

  void walk_along(const Edge& edge, int depth, Random& random) {
    int at_most = depth;
    for (const Crossing& crossing : crossings_) at_most += std::max(crossing.change, 0);
    if (at_most < best_.depth) return;
    for (Crossing& crossing : crossings_) {
      crossing.odds =
          std::clamp(odds_of_crossing(edge, edges_[crossing.edge]), least_odds, most_odds);
    }
    std::ranges::sort(crossings_, {}, &Crossing::odds);
    crossings_.push_back({0, 0, most_odds});
    double from = least_odds;
    for (const Crossing& crossing : crossings_) {
      if (depth >= best_.depth && from < crossing.odds) {
        ties_ = depth == best_.depth ? ties_ + 1 : 1;
        if (random.below(ties_) == 0) {
          best_ = {vertices_[edge.left].point,
                   vertices_[edge.right].point,
                   edge.hole,
                   from,
                   crossing.odds,
                   depth};
        }
      }
      depth += crossing.change;
      from = crossing.odds;
    }
  }

  Points points_;
  std::vector<Index> rank_;  // each point's place in `vertices_`
  std::vector<Keyed> order_;
  std::vector<Keyed> scratch_;
  std::vector<Vertex> vertices_;  // from left to right
  std::vector<Edge> unsorted_;
  std::vector<Edge> edges_;
  std::vector<Index> in_sweep_;  // the edges that pass over or under the current left end
  std::vector<Index> nearby_;
  std::vector<Crossing> crossings_;
  double area_error_ = 0;  // for any three vertices, from their rounded coordinates
  Spot best_;
  int ties_ = 0;
};

// Returns odds that are away from the stretch's ends and, if possible, from the edge's ends.
double middle_odds(const Spot& spot) {
  const double from = std::max(spot.from, std::min(spot.to, 1.0) / 4);
  const double to = std::min(spot.to, std::max(spot.from, 1.0) * 4);
  return std::sqrt(from * to);
}

// Returns the weight of the vertex `inward` against the edge ab that lifts a point to the median
// height of the hole's vertices. A point there leaves only small parts of the hole.
double central_weight(Points points, std::span<const Index> hole, Index a, Index b, Index inward) {
  const RoundedPoint side = rounded_difference(points[b], points[a]);
  const auto height = [&](Index v) {
    return AreaEstimate(side, rounded_difference(points[v], points[a])).value;
  };
  thread_local std::vector<double> heights;
  heights.clear();
  for (const Index v : hole) {
    if (!std::isfinite(heights.emplace_back(height(v)))) return 1;
  }
  std::ranges::sort(heights);
  const double median = (heights[(hole.size() - 1) / 2] + heights[hole.size() / 2]) / 2;
  const double share = std::min(median / height(inward), 0.9);
  return share > 0.1 ? share / (1 - share) : 1;
}

}  // namespace

Point point_in_most_holes(const PointSet& set, HoleRange holes, Random& random) {
  thread_local DepthSweep sweep;
  const Spot spot = sweep.deepest_spot(set.points(), holes, random);
  const auto is_deep = [&](const Point& p) {
    // So many holes may miss the point.
    auto spare = static_cast<std::ptrdiff_t>(holes.size()) - spot.depth;
    for (const std::span<const Index> hole : holes) {
      if (!is_inside(set.points(), hole, p) && --spare < 0) return false;
    }
    return true;
  };
  // Step off the edge into the hole, by less and less. An exact blend is costly, so it is tried
  // only if no step works in doubles.
  const double odds = middle_odds(spot);
  const std::span host(spot.hole, holes.sides());
  const Index inward =
      host[(std::ranges::find(host, spot.a) - host.begin() + (host.size() + 1) / 2) % host.size()];
  const double weight = (1 + odds) * central_weight(set.points(), host, spot.a, spot.b, inward);
  for (const bool in_doubles : {true, false}) {
    for (int shrink = 0; shrink < (in_doubles ? 50 : 600); shrink += 1 + shrink / 2) {
      const Blend blend{{&set[spot.a], &set[spot.b], &set[inward]},
                        {1, odds, std::ldexp(weight, -shrink)}};
      if (in_doubles && !is_deep(blend.approx())) continue;
      if (auto p = point_in_region(set, blend, std::cref(is_deep), random)) return std::move(*p);
    }
  }
  return point_in_triangle(set, spot.a, spot.b, inward, random);
}

}  // namespace mblab::plane
