// Makes a Target from a graph property, which brings two things: a Tracker on the board's edges,
// and a test `holds` that takes any SmallGraph. That graph leaves out the vertices that are
// isolated on the board.
#pragma once

#include "board/target.hpp"
#include "graph/growing_graph.hpp"
#include "graph/small_graph.hpp"

namespace mblab::board {

using TargetPointer = std::shared_ptr<const Target>;

using MakeTracker = std::function<std::unique_ptr<Tracker>()>;

// Each tracker is constructed from the board's graph and these values.
template <class Kind, class... Values>
MakeTracker trackers(const Board& board, Values... values) {
  return [&graph = *board.graph, values...] { return std::make_unique<Kind>(graph, values...); };
}

// For a board of vertices. Each tracker passes the edges that the player's vertices induce to one
// of `of_edges`.
MakeTracker induced_trackers(const Board& board, MakeTracker of_edges, std::int64_t least_size);

// A graph without its isolated vertices. The others are renumbered, and keep their order.
struct TouchedPart {
  explicit TouchedPart(const Graph& board);

  int order = 0;
  std::vector<Edge> edges;
};

template <class Test>
TargetPointer target_of(MakeTracker make, std::int64_t least_size, Test test) {
  class PropertyTarget final : public Target {
   public:
    PropertyTarget(MakeTracker make, std::int64_t least_size, Test test)
        : make_(std::move(make)), least_size_(least_size), test_(std::move(test)) {}

    std::unique_ptr<Tracker> track() const override { return make_(); }
    bool holds(Mask elements) const override {
      return size_of(elements) >= least_size_ && test_(elements);
    }
    std::int64_t least_size() const override { return least_size_; }

   private:
    MakeTracker make_;
    std::int64_t least_size_;
    Test test_;
  };
  return std::make_shared<PropertyTarget>(std::move(make), least_size, std::move(test));
}

// Stands for the test on a board that is too large for one.
[[noreturn]] bool refuse_masks(Mask elements);

// Makes a target on edges. It is out of reach if more than `may_miss` vertices are isolated.
template <class Holds>
TargetPointer spanning_target(const Board& board, const MakeTracker& make, Holds holds,
                              std::int64_t least_size, int may_miss = 0) {
  if (board.size > max_mask_size) return target_of(make, least_size, refuse_masks);
  const TouchedPart part(*board.graph);
  if (board.graph->order() - part.order > may_miss) {
    return target_of(make, least_size, [](Mask) { return false; });
  }
  const auto with_rows = [&]<class Row>(Row) {
    const EdgeReader<Row> read(part.order, part.edges);
    return target_of(make, least_size, [holds, read](Mask edges) { return holds(read(edges)); });
  };
  if (part.order <= 8) return with_rows(std::uint8_t{});
  if (part.order <= 16) return with_rows(std::uint16_t{});
  return part.order <= 64 ? with_rows(std::uint64_t{}) : with_rows(WideMask{});
}

// Makes a target on edges or vertices, from a property that isolated vertices do not affect.
template <class Holds>
TargetPointer local_target(const Board& board, MakeTracker make, Holds holds,
                           std::int64_t least_edges, std::int64_t least_vertices) {
  if (board.is_of_edges())
    return spanning_target(board, make, holds, least_edges, board.graph->order());
  make = induced_trackers(board, std::move(make), least_vertices);
  if (board.size > max_mask_size) return target_of(make, least_vertices, refuse_masks);
  const VertexReader read(*board.graph);
  return target_of(make, least_vertices, [holds, read](Mask set) { return holds(read(set)); });
}

// The tracker of a spanning property, which needs `degree` edges at each vertex. The target is out
// of reach once the player's edges and the free ones fall short of that by more than `spare` in
// all.
class SpanningTracker : public Tracker {
 public:
  SpanningTracker(const Graph& board, int degree, int spare = 0)
      : board_(board), out_of_reach_(board, degree), spare_(spare) {}

  bool lose(Element element) final { return out_of_reach_.lose(board_.edge(element)) > spare_; }

 protected:
  const Graph& board_;

 private:
  Shortfall out_of_reach_;
  int spare_;
};

// The tracker of a local property, which is out of reach only when too few elements are left.
class LocalTracker : public Tracker {
 public:
  // `spare` elements may be lost.
  LocalTracker(const Graph& board, std::int64_t spare) : board_(board), spare_(spare) {}

  bool lose(Element /*element*/) final { return --spare_ < 0; }

 protected:
  const Graph& board_;

 private:
  std::int64_t spare_;
};

}  // namespace mblab::board
