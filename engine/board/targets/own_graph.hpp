// What the trackers share: the graph that a player has built, and counts of degrees.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "board/target.hpp"

namespace mblab::board {

// It only grows. Its edges are numbered in the order in which they came.
class OwnGraph {
 public:
  explicit OwnGraph(int order, const std::vector<Edge>& edges = {}) : arcs_(order) {
    for (const Edge edge : edges) add(edge);
  }

  void add(Edge edge) {
    arcs_[edge.u].push_back({edge.v, size()});
    arcs_[edge.v].push_back({edge.u, size()});
    edges_.push_back(edge);
  }

  int order() const { return static_cast<int>(arcs_.size()); }
  int size() const { return static_cast<int>(edges_.size()); }
  int degree(Vertex v) const { return static_cast<int>(arcs_[v].size()); }
  std::span<const Arc> arcs(Vertex v) const { return arcs_[v]; }
  const std::vector<Edge>& edges() const { return edges_; }

 private:
  std::vector<std::vector<Arc>> arcs_;
  std::vector<Edge> edges_;
};

// The board's numbers for these edges, rising.
std::vector<Element> elements_of(const Graph& board, const std::vector<Edge>& edges);

// The 2-core is what is left when leaves have been removed for as long as there are any.
std::vector<Edge> two_core(const OwnGraph& graph);
std::vector<int> core_degrees(const OwnGraph& graph);

// By how much the vertices' degrees fall short of what each needs, in all.
class Shortfall {
 public:
  // In the empty graph, which will gain edges.
  Shortfall(int order, int need) : lack_(order, need), total_(std::int64_t{order} * need) {}
  // In the whole board, which will lose them.
  Shortfall(const Graph& board, int need) : Shortfall(board.order(), need) {
    for (Vertex v = 0; v < board.order(); ++v) raise(v, board.degree(v));
  }

  void raise(Vertex v, int by) {
    total_ += std::max(lack_[v] - by, 0) - std::max(lack_[v], 0);
    lack_[v] -= by;
  }
  // These return the new total.
  std::int64_t gain(Edge edge) { return change(edge, 1); }
  std::int64_t lose(Edge edge) { return change(edge, -1); }
  std::int64_t total() const { return total_; }

 private:
  std::int64_t change(Edge edge, int by) {
    raise(edge.u, by);
    raise(edge.v, by);
    return total_;
  }

  std::vector<int> lack_;
  std::int64_t total_;
};

// What is left for one hard test.
struct Steps {
  // False if they have run out.
  bool spend(std::int64_t count = 1) { return (left -= count) >= 0; }

  std::int64_t left;
};

}  // namespace mblab::board
