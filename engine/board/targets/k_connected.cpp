// The target `k-connected`: a graph on more than k vertices that stays connected when any k - 1 of
// them are removed.
//
// Even's test puts the vertices in order. Any two of the first k must be adjacent or joined by k
// disjoint paths, and each later vertex must have k disjoint paths to those before it. New edges
// never undo a check that has passed, so a game makes each check about once. A failed check gives a
// separator, and testing resumes when new edges have bridged it.
#include <numeric>

#include "board/targets/properties.hpp"
#include "core/random.hpp"
#include "graph/components.hpp"
#include "graph/fans.hpp"

namespace mblab::board {
namespace {

class KConnectedTracker final : public SpanningTracker {
 public:
  KConnectedTracker(const Graph& board, int k)
      : SpanningTracker(board, k),
        k_(k),
        own_(board.order()),
        missing_(board.order(), k),
        components_(board.order()),
        fans_(own_),
        row_(board.order()),
        has_passed_(board.order()) {
    // In a random order, a vertex's predecessors are spread over the graph, so its paths are short.
    std::iota(row_.begin(), row_.end(), 0);
    Random random{digest("k-connected")};
    for (int i = 1; i < board.order(); ++i) std::swap(row_[i], row_[random.below(i + 1)]);
  }

  Verdict gain(Element element) override {
    const Edge edge = board_.edge(element);
    own_.add(edge);
    components_.join(edge);
    if (missing_.gain(edge) > 0 || components_.count() > 1) return Verdict::no;
    for (; passed_ < board_.order(); has_passed_[row_[passed_++]] = true) {
      const Vertex v = row_[passed_];
      const auto barrier = passed_ < k_ ? cut_from_earlier(v) : fans_.cut(v, has_passed_, k_);
      if (!barrier) continue;
      components_ = Components(own_, *barrier);
      return Verdict::no;
    }
    return Verdict::yes;
  }

  // The witness is the union of k breadth-first forests, each in what the earlier ones leave of the
  // graph. Cheriyan, Kao and Thurimella show that it is k-connected.
  std::vector<Element> witness() const override {
    std::vector<Edge> edges;
    std::vector<bool> is_taken(own_.size());
    for (int forest = 0; forest < k_; ++forest) {
      std::vector<bool> is_reached(own_.order());
      for (Vertex root = 0; root < own_.order(); ++root) {
        if (is_reached[root]) continue;
        is_reached[root] = true;
        std::vector<Vertex> queue = {root};
        for (std::size_t i = 0; i < queue.size(); ++i) {
          for (const Arc arc : own_.arcs(queue[i])) {
            if (is_reached[arc.to] || is_taken[arc.edge]) continue;
            is_reached[arc.to] = is_taken[arc.edge] = true;
            edges.push_back(own_.edges()[arc.edge]);
            queue.push_back(arc.to);
          }
        }
      }
    }
    return edge_numbers(board_, edges);
  }

 private:
  std::optional<std::vector<Vertex>> cut_from_earlier(Vertex v) {
    std::vector<bool> is_neighbour(own_.order());
    for (const Arc arc : own_.arcs(v)) is_neighbour[arc.to] = true;
    for (int i = 0; i < passed_; ++i) {
      if (is_neighbour[row_[i]]) continue;
      if (auto barrier = fans_.cut(row_[i], is_neighbour, k_)) return barrier;
    }
    return std::nullopt;
  }

  int k_;
  GrowingGraph own_;
  Shortfall missing_;
  Components components_;
  Fans fans_;
  std::vector<Vertex> row_;
  std::vector<bool> has_passed_;
  int passed_ = 0;
};

// Whether the set stays connected when any `count` of the removable vertices are removed.
template <class Small, class Set>
bool survives(const Small& graph, Set set, Set removable, int count) {
  if (count == 0) return is_connected(graph, set);
  for (const Vertex v : Each{removable}) {
    removable ^= Small::only(v);
    if (!survives(graph, set ^ Small::only(v), removable, count - 1)) return false;
  }
  return true;
}

}  // namespace

TargetPointer k_connected_target(const GoalRequest& request) {
  const Board& board = request.board;
  const int k = request.goal.number("k");
  if (k == 1 && board.graph->order() > 1) return connected_target(request);
  const auto holds = [k](const auto& graph) {
    const int degree = least_degree(graph);
    if (degree < k) return false;
    // With a high least degree, two components and k - 1 other vertices would not fit.
    return 2 * degree > graph.order + k - 3 ||
           survives(graph, graph.vertices, graph.vertices, k - 1);
  };
  return spanning_target(board, trackers<KConnectedTracker>(board, k), holds,
                         (std::int64_t{board.graph->order()} * k + 1) / 2);
}

}  // namespace mblab::board
