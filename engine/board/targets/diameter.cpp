// The target `diameter`: every two vertices are at most d edges apart. Once a vertex is that near
// to all others, it stays so. The tracker therefore keeps the distances from just one source, the
// first vertex that is not yet near to all, and lets each new edge shorten them.
#include "board/targets/properties.hpp"

namespace mblab::board {
namespace {

class DiameterTracker final : public SpanningTracker {
 public:
  DiameterTracker(const Graph& board, int d)
      : SpanningTracker(board, d == 1 ? board.order() - 1 : 1),
        d_(d),
        own_(board.order()),
        ways_in_(board.order()) {
    measure_from(0);
  }

  Verdict gain(Element element) override {
    auto [u, v] = board_.edge(element);
    own_.add({u, v});
    is_useful_.push_back(false);
    if (distances_[u] > distances_[v]) std::swap(u, v);
    queue_.clear();
    shorten(u, {v, own_.size() - 1});
    spread();
    while (far_ == 0) {
      for (Vertex w = 0; w < own_.order(); ++w) {
        if (w != source_) is_useful_[ways_in_[w]] = true;
      }
      if (source_ + 2 == own_.order()) return Verdict::yes;
      measure_from(source_ + 1);
    }
    return Verdict::no;
  }

  std::vector<Element> witness() const override {
    std::vector<Edge> edges;
    for (int edge = 0; edge < own_.size(); ++edge) {
      if (is_useful_[edge]) edges.push_back(own_.edges()[edge]);
    }
    return edge_numbers(board_, edges);
  }

 private:
  void measure_from(Vertex source) {
    source_ = source;
    distances_.assign(own_.order(), d_ + 1);
    distances_[source] = 0;
    far_ = own_.order() - 1;
    queue_ = {source};
    spread();
  }

  void shorten(Vertex from, Arc arc) {
    if (distances_[from] + 1 >= distances_[arc.to]) return;
    far_ -= distances_[arc.to] > d_ ? 1 : 0;
    distances_[arc.to] = distances_[from] + 1;
    ways_in_[arc.to] = arc.edge;
    if (distances_[arc.to] < d_) queue_.push_back(arc.to);
  }

  void spread() {
    for (std::size_t i = 0; i < queue_.size() && far_ > 0; ++i) {
      const Vertex v = queue_[i];
      for (const Arc arc : own_.arcs(v)) shorten(v, arc);
    }
  }

  int d_;
  GrowingGraph own_;
  Vertex source_ = 0;
  std::vector<int> distances_;  // from the source; d + 1 for any vertex that is too far
  int far_ = 0;
  std::vector<int> ways_in_;  // the last edge of a shortest path to each vertex
  std::vector<Vertex> queue_;
  std::vector<bool> is_useful_;  // whether each edge is on a shortest path from some source
};

}  // namespace

TargetPointer diameter_target(const GoalRequest& request) {
  const Board& board = request.board;
  const int d = request.goal.number("d");
  const std::int64_t order = board.graph->order();
  if (d >= order - 1) return connected_target(request);
  const auto holds = [d]<class Small>(const Small& graph) {
    for (Vertex v = 0; v + 1 < graph.order; ++v) {
      auto fresh = graph[v];
      auto near = fresh | Small::only(v);
      for (int step = 1; step < d && fresh != 0; ++step) {
        fresh = neighbours_of(graph, fresh) & ~near;
        near |= fresh;
      }
      if (near != graph.vertices) return false;
    }
    return true;
  };
  return spanning_target(board, trackers<DiameterTracker>(board, d), holds,
                         d == 1 ? order * (order - 1) / 2 : order - 1);
}

}  // namespace mblab::board
