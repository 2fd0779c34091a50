#include "board/targets/property.hpp"

#include <algorithm>
#include <stdexcept>

namespace mblab::board {
namespace {

std::vector<Vertex> distinct_ends(const std::vector<Edge>& edges) {
  std::vector<Vertex> ends;
  for (const auto [u, v] : edges) ends.insert(ends.end(), {u, v});
  std::ranges::sort(ends);
  ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
  return ends;
}

class InducedTracker final : public LocalTracker {
 public:
  InducedTracker(const Graph& board, const MakeTracker& of_edges, std::int64_t least_size)
      : LocalTracker(board, board.order() - least_size),
        of_edges_(of_edges()),
        is_own_(board.order()) {}

  Verdict gain(Element vertex) override {
    is_own_[vertex] = true;
    for (int i = 0; i < board_.degree(vertex) && verdict_ != Verdict::yes; ++i) {
      const Arc arc = board_.arc(vertex, i);
      if (is_own_[arc.to]) verdict_ = of_edges_->gain(arc.edge);
    }
    return verdict_;
  }

  std::vector<Element> witness() const override {
    std::vector<Edge> edges;
    for (const Element edge : of_edges_->witness()) edges.push_back(board_.edge(edge));
    return distinct_ends(edges);
  }

 private:
  std::unique_ptr<Tracker> of_edges_;
  std::vector<bool> is_own_;
  Verdict verdict_ = Verdict::no;
};

}  // namespace

MakeTracker induced_trackers(const Board& board, MakeTracker of_edges, std::int64_t least_size) {
  return trackers<InducedTracker>(board, std::move(of_edges), least_size);
}

bool refuse_masks(Mask /*elements*/) {
  throw std::logic_error("this board is too large for masks");
}

TouchedPart::TouchedPart(const Graph& board) : edges(board.edges()) {
  const std::vector<Vertex> ends = distinct_ends(edges);
  const auto place = [&ends](Vertex v) {
    return static_cast<Vertex>(std::ranges::lower_bound(ends, v) - ends.begin());
  };
  for (Edge& edge : edges) edge = {place(edge.u), place(edge.v)};
  order = static_cast<int>(ends.size());
}

}  // namespace mblab::board
