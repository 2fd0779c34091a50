// The target `min-degree`: every vertex has at least k edges.
#include "board/targets/properties.hpp"

namespace mblab::board {
namespace {

class MinDegreeTracker final : public SpanningTracker {
 public:
  MinDegreeTracker(const Graph& board, int k)
      : SpanningTracker(board, k), missing_(board.order(), k) {}

  Verdict gain(Element element) override {
    const std::int64_t before = missing_.total();
    if (missing_.gain(board_.edge(element)) < before) useful_.push_back(element);
    return missing_.total() == 0 ? Verdict::yes : Verdict::no;
  }
  std::vector<Element> witness() const override { return useful_; }

 private:
  Shortfall missing_;
  std::vector<Element> useful_;  // the edges that were among the first k at one of their ends
};

}  // namespace

TargetPointer min_degree_target(const GoalRequest& request) {
  const Board& board = request.board;
  const int k = request.goal.number("k");
  const auto holds = [k](const auto& graph) { return least_degree(graph) >= k; };
  return spanning_target(board, trackers<MinDegreeTracker>(board, k), holds,
                         (std::int64_t{board.graph->order()} * k + 1) / 2);
}

}  // namespace mblab::board
