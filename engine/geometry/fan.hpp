// The holes at one vertex, after Dobkin, Edelsbrunner and Overmars ("Searching for empty convex
// polygons", 1990). Sort the points around a centre, and join two of them by an edge if they form
// an empty triangle with it. A hole at the centre is then a chain of edges that turns left at
// every step and spans less than a half-turn. Collinear points are allowed: "empty" includes the
// boundary, and turns are strict.
#pragma once

#include <functional>
#include <vector>

#include "geometry/radial_order.hpp"

namespace mblab {

// Its vertices, counterclockwise.
using Hole = std::vector<Index>;

// A colour for each point, or none at all. A hole's vertices must share a colour, and points of
// colour 0 only obstruct.
using Colours = std::span<const std::uint8_t>;

// Reuse one object: it keeps its memory between centres.
class Fan {
 public:
  // Bounds the memory. It takes 8,000 points in convex position to come near it.
  static constexpr Index max_edges = 1U << 25;

  // Edges are numbered from 1 in the order of their heads, and 0 stands for "none".
  struct Edge {
    Index tail;  // a place in the radial order
    // Of the edges into the tail, those up to this one make a left turn with this edge.
    Index last_before;
    // The edge before this one, if it has the same head.
    Index sibling;
    // Whether both ends have the centre's colour.
    bool usable;
  };

  // For all the holes that have the centre as a vertex. The points must outlive the fan's use.
  void build_around(Points points, Index centre, Colours colours = {});
  // For those that have it as their lexicographically first vertex: each hole has one such centre.
  void build_after(Points points, Index centre, Colours colours = {});

  // Calls `visit` with each hole of this size until it returns false, in which case so does this.
  // The time is polynomial in the number of points plus the number of holes visited.
  bool for_each_hole(int size, const std::function<bool(const Hole&)>& visit);
  // One hole of this size, or an empty list.
  Hole find_hole(int size);

  // Pairs of points that are on one ray from the centre.
  std::int64_t pairs_on_one_ray() const { return order_.pairs_on_one_ray; }
  std::span<const Edge> edges() const { return {edges_.data(), edge_count_}; }

 private:
  struct Spoke {
    double x;  // NaN for a long number
    double y;
    Index point;
    Index reach;      // the earliest spoke that is less than a half-turn behind this one
    Index unturned;   // the first edge into it that has not yet been continued by a left turn
    Index edges_end;  // one past the last edge into it
  };
  struct Walk;

  void start(Points points, Index centre, Colours colours);
  void add_spoke(Keyed item, Index reach);
  void make_room(Index edges);
  void connect();
  bool turns_left(const Spoke& a, const Spoke& b, const Spoke& c) const;
  void find_latest_starts();
  bool may_end_chain(const Spoke& head, int edges_wanted) const;
  void measure_chains();
  bool walk_back(Walk& walk, Index edge, int edges_wanted);

  Points points_;
  Index centre_ = 0;
  Colours colours_;
  RadialOrder order_;
  std::vector<Spoke> spokes_;
  bool is_whole_circle_ = false;
  Index first_head_ = 0;  // a chain ends here or later; earlier spokes are repeated ones
  std::vector<Edge> edges_;
  Index edge_count_ = 0;
  std::vector<Index> stack_;

  struct Longest {
    int own;            // at least the most edges in a chain that ends with this edge
    int with_siblings;  // the same for it and its earlier siblings together
  };
  std::vector<Longest> longest_;

  // For each edge with its earlier siblings, and for chains of 1 to 16 edges that end with one of
  // them: the latest spoke at which such a chain starts, coarsely, or 0 if there is none.
  using Starts = std::uint8_t __attribute__((vector_size(16)));
  std::vector<Starts> starts_;
  // A spoke as a number from 1 to 128, which never reverses an order.
  std::uint8_t coarse(Index spoke) const { return 1 + (spoke >> coarseness_); }
  int coarseness_ = 0;
};

}  // namespace mblab
