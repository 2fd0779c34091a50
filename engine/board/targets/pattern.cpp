#include "board/targets/pattern.hpp"

#include "board/bits.hpp"
#include "board/targets/own_graph.hpp"

namespace mblab::board {
namespace {

class PlanWriter {
 public:
  PlanWriter(int order, const std::vector<Edge>& edges) : rows_(order) {
    for (const auto [u, v] : edges) {
      rows_[u] |= bit(v);
      rows_[v] |= bit(u);
    }
  }

  // All vertices, starting with these. The next is the one that is most tightly bound.
  std::vector<Vertex> row_from(std::vector<Vertex> row) const {
    Mask placed = mask_of(row);
    const auto rank = [&](Vertex v) {
      return std::pair(size_of(rows_[v] & placed), size_of(rows_[v]));
    };
    while (row.size() < rows_.size()) {
      Vertex best = lowest(~placed);
      for (Vertex v = best; v < std::ssize(rows_); ++v) {
        if (!has(placed, v) && rank(v) > rank(best)) best = v;
      }
      row.push_back(best);
      placed |= bit(best);
    }
    return row;
  }

  // Of the vertices that a symmetry can bring to a place while it fixes the earlier ones, the one
  // in that place may be assumed to stand highest (Grochow and Kellis).
  Plan plan_of(const std::vector<Vertex>& row, int fixed) {
    Plan plan;
    for (int place = 0; place < std::ssize(row); ++place) {
      Placing placing{size_of(rows_[row[place]]), 0, 0};
      for (int earlier = 0; earlier < place; ++earlier) {
        if (are_joined(row[place], row[earlier])) placing.joined |= bit(earlier);
        std::vector<Vertex> images(row.begin(), row.begin() + earlier);
        images.push_back(row[place]);
        if (earlier >= fixed && is_symmetry(row, images)) placing.greater |= bit(earlier);
      }
      plan.push_back(placing);
    }
    return plan;
  }

  // Whether an automorphism takes the start of the row to these images. Only the last image is
  // checked against the others. A symmetry that is missed costs time, and changes no answer.
  bool is_symmetry(const std::vector<Vertex>& row, std::vector<Vertex>& images) {
    const std::size_t last = images.size() - 1;
    if (size_of(rows_[row[last]]) != size_of(rows_[images[last]]) || !steps_.spend()) return false;
    for (std::size_t i = 0; i < last; ++i) {
      if (images[i] == images[last]) return false;
      if (are_joined(row[i], row[last]) != are_joined(images[i], images[last])) return false;
    }
    if (images.size() == row.size()) return true;
    for (const Vertex v : row) {
      images.push_back(v);
      if (is_symmetry(row, images)) return true;
      images.pop_back();
    }
    return false;
  }

 private:
  bool are_joined(Vertex u, Vertex v) const { return has(rows_[u], v); }

  std::vector<Mask> rows_;
  Steps steps_{10'000'000};
};

}  // namespace

Pattern::Pattern(std::vector<Edge> all_edges)
    : edges(std::move(all_edges)), order(order_of(edges)), size(static_cast<int>(edges.size())) {
  PlanWriter writer(order, edges);
  plan = writer.plan_of(writer.row_from({}), 0);

  std::vector<std::vector<Vertex>> rows;
  for (const auto [u, v] : edges) {
    for (const Edge arc : {Edge{u, v}, Edge{v, u}}) {
      const auto covers = [&](const std::vector<Vertex>& row) {
        // Where the first image has the wrong degree, no bijection passes the later checks.
        std::vector<Vertex> images = {arc.u, arc.v};
        return writer.is_symmetry(row, images);
      };
      if (std::ranges::none_of(rows, covers)) rows.push_back(writer.row_from({arc.u, arc.v}));
    }
  }
  for (const std::vector<Vertex>& row : rows) edge_plans.push_back(writer.plan_of(row, 2));
}

}  // namespace mblab::board
