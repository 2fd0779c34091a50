// The target `connected`: a spanning tree. Union-find keeps the edges that join components.
#include "board/targets/properties.hpp"
#include "graph/components.hpp"

namespace mblab::board {
namespace {

class ConnectedTracker final : public SpanningTracker {
 public:
  explicit ConnectedTracker(const Graph& board)
      : SpanningTracker(board, 1), components_(board.order()) {
    forest_.reserve(board.order() - 1);
  }

  Verdict gain(Element element) override {
    if (components_.join(board_.edge(element))) forest_.push_back(element);
    return components_.count() == 1 ? Verdict::yes : Verdict::no;
  }
  std::vector<Element> witness() const override { return forest_; }

 private:
  Components components_;
  std::vector<Element> forest_;
};

}  // namespace

TargetPointer connected_target(const GoalRequest& request) {
  const Board& board = request.board;
  const auto holds = [](const auto& graph) { return is_connected(graph, graph.vertices); };
  return spanning_target(board, trackers<ConnectedTracker>(board), holds, board.graph->order() - 1);
}

}  // namespace mblab::board
