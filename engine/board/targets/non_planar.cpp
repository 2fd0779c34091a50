// The target `non-planar`: a subdivision of K_5 or K_3,3. Vertices of degree below 3 do not affect
// planarity, so they are removed first. Counting edges often settles what is left, and otherwise
// Boyer and Myrvold's test does.
#include "board/targets/properties.hpp"
#include "graph/algorithms.hpp"
#include "graph/components.hpp"

namespace mblab::board {
namespace {

// K_3,3 has the fewest edges of any non-planar graph.
constexpr int least_non_planar_edges = 9;

// The kernel is the 2-core with each path of degree-2 vertices replaced by one edge. Loops and
// repeated edges are left out.
GrowingGraph kernel_of(const GrowingGraph& graph) {
  const std::vector<int> degrees = core_degrees(graph);
  std::vector<Vertex> numbers(graph.order());
  int order = 0;
  for (Vertex v = 0; v < graph.order(); ++v) numbers[v] = degrees[v] > 2 ? order++ : no_vertex;

  GrowingGraph kernel(order);
  std::vector<Vertex> last_joined(graph.order(), no_vertex);
  for (Vertex v = 0; v < graph.order(); ++v) {
    if (degrees[v] <= 2) continue;
    for (Arc arc : graph.arcs(v)) {
      while (degrees[arc.to] == 2) {
        arc = *std::ranges::find_if(graph.arcs(arc.to), [&](Arc next) {
          return next.edge != arc.edge && degrees[next.to] > 0;
        });
      }
      if (degrees[arc.to] == 0 || arc.to <= v || last_joined[arc.to] == v) continue;
      last_joined[arc.to] = v;
      kernel.add({numbers[v], numbers[arc.to]});
    }
  }
  return kernel;
}

class NonPlanarTracker final : public LocalTracker {
 public:
  explicit NonPlanarTracker(const Graph& board)
      : LocalTracker(board, board.size() - least_non_planar_edges),
        own_(board.order()),
        components_(board.order()) {}

  Verdict gain(Element element) override {
    const Edge edge = board_.edge(element);
    own_.add(edge);
    // A non-planar graph has at least four edges more than a spanning forest, as K_3,3 does.
    if (components_.join(edge) || ++closing_edges_ < 4) return Verdict::no;
    const GrowingGraph kernel = kernel_of(own_);
    if (kernel.size() < least_non_planar_edges) return Verdict::no;
    const bool is_too_dense = kernel.size() > 3 * kernel.order() - 6;
    return is_too_dense || !is_planar(kernel.order(), kernel.edges()) ? Verdict::yes : Verdict::no;
  }

  std::vector<Element> witness() const override {
    return edge_numbers(board_, kuratowski_subgraph(own_));
  }

 private:
  GrowingGraph own_;
  Components components_;
  int closing_edges_ = 0;
};

// Contracts the edge from v to `into`, which removes v.
template <class Small>
void contract(Small& graph, Vertex v, Vertex into) {
  const auto others = graph[v] ^ Small::only(into);
  for (const Vertex w : Each{others}) {
    graph.rows[w] = (graph[w] ^ Small::only(v)) | Small::only(into);
  }
  graph.rows[into] = (graph[into] ^ Small::only(v)) | others;
  graph.vertices ^= Small::only(v);
}

// Contracts or removes vertices until every degree is at least 3.
template <class Small>
void reduce(Small& graph) {
  for (auto pending = graph.vertices; pending != 0;) {
    const Vertex v = lowest(pending);
    pending &= pending - 1;
    if (size_of(graph[v]) > 2) continue;
    pending |= graph[v];
    if (graph[v] == 0) {
      graph.vertices ^= Small::only(v);
    } else {
      contract(graph, v, lowest(graph[v]));
    }
  }
}

// A non-planar graph on six vertices with degrees of at least 3 has K_3,3 as a subgraph.
template <class Small>
bool has_k33(const Small& graph) {
  const Vertex a = lowest(graph.vertices);
  const auto others = graph.vertices ^ Small::only(a);
  for (const Vertex c : Each{others}) {
    for (const Vertex b : Each{others & (Small::only(c) - 1)}) {
      if (size_of(graph[a] & graph[b] & graph[c]) == 3) return true;
    }
  }
  return false;
}

template <class Small>
bool is_non_planar(Small graph) {
  reduce(graph);
  const int order = size_of(graph.vertices);
  if (order < 5) return false;
  int degrees = 0;
  for (const Vertex v : Each{graph.vertices}) degrees += size_of(graph[v]);
  if (degrees / 2 > 3 * order - 6) return true;
  if (order <= 6) return order == 6 && has_k33(graph);

  // A Kuratowski subgraph has at most six branch vertices, so a non-planar graph on more vertices
  // stays non-planar when some edge is contracted. On seven vertices, trying every edge is much
  // quicker than the general test.
  std::vector<Edge> edges;
  for (const Vertex v : Each{graph.vertices}) {
    for (const Vertex u : Each{graph[v] & (Small::only(v) - 1)}) {
      if (order > 7) {
        edges.push_back({u, v});
        continue;
      }
      Small minor = graph;
      contract(minor, u, v);
      if (is_non_planar(minor)) return true;
    }
  }
  return order > 7 && !is_planar(graph.order, edges);
}

}  // namespace

TargetPointer non_planar_target(const GoalRequest& request) {
  const Board& board = request.board;
  const auto holds = [](const auto& graph) { return is_non_planar(graph); };
  return local_target(board, trackers<NonPlanarTracker>(board), holds, least_non_planar_edges, 5);
}

}  // namespace mblab::board
