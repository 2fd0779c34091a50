// The target `odd-cycle`. Union-find runs on the bipartite double cover: each vertex has a copy in
// each of two colours, and an edge joins copies of different colours. An edge closes an odd cycle
// if its ends are already forced to have the same colour.
#include "board/targets/properties.hpp"
#include "graph/components.hpp"

namespace mblab::board {
namespace {

class OddCycleTracker final : public LocalTracker {
 public:
  explicit OddCycleTracker(const Graph& board)
      : LocalTracker(board, board.size() - 3), copies_(2 * board.order()) {}

  Verdict gain(Element element) override {
    const auto [u, v] = last_ = board_.edge(element);
    if (copies_.root(2 * u) == copies_.root(2 * v)) return Verdict::yes;
    if (copies_.join({2 * u, 2 * v + 1})) {
      copies_.join({2 * u + 1, 2 * v});
      forest_.push_back(last_);
    }
    return Verdict::no;
  }

  // The spanning forest and the last edge together have exactly one cycle.
  std::vector<Element> witness() const override {
    GrowingGraph graph(board_.order(), forest_);
    graph.add(last_);
    return edge_numbers(board_, two_core(graph));
  }

 private:
  Components copies_;
  std::vector<Edge> forest_;
  Edge last_ = {};
};

}  // namespace

TargetPointer odd_cycle_target(const GoalRequest& request) {
  // A graph has an odd cycle just if some edge lies within one layer of a breadth-first search.
  const auto holds = [](const auto& graph) {
    for (auto rest = graph.vertices; rest != 0;) {
      for (auto layer = rest & -rest; layer != 0;) {
        const auto next = neighbours_of(graph, layer);
        if ((next & layer) != 0) return true;
        rest ^= layer;
        layer = next & rest;
      }
    }
    return false;
  };
  return local_target(request.board, trackers<OddCycleTracker>(request.board), holds, 3, 3);
}

}  // namespace mblab::board
