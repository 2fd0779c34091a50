// Fixed graphs. Each lists its edges in rising order.
#include "board/boards/generator.hpp"
#include "core/errors.hpp"

namespace mblab::board {
namespace {

Board complete_board(const Recipe& recipe) {
  check_limit(std::int64_t{recipe.n} * (recipe.n - 1) / 2, max_edges, "edges");
  return board_of_graph(Graph::complete(recipe.n), recipe.elements);
}

Board rectangle_graph(int n, int m, Elements elements) {
  check_limit(std::int64_t{n} * m, max_vertices, "vertices");
  std::vector<Edge> edges;
  std::vector<std::array<double, 2>> places;
  for (int y = 0; y < m; ++y) {
    for (int x = 0; x < n; ++x) {
      const Vertex v = y * n + x;
      if (x + 1 < n) edges.push_back({v, v + 1});
      if (y + 1 < m) edges.push_back({v, v + n});
      places.push_back({static_cast<double>(x), static_cast<double>(y)});
    }
  }
  Board board = board_of_graph(Graph(n * m, std::move(edges)), elements);
  board.places = std::move(places);
  return board;
}

Board cycle_board(const Recipe& recipe) {
  if (recipe.n < 3) throw InputError("a cycle needs n of at least 3");
  std::vector<Edge> edges = {{0, 1}, {0, recipe.n - 1}};
  for (Vertex v = 1; v + 1 < recipe.n; ++v) edges.push_back({v, v + 1});
  return board_of_graph(Graph(recipe.n, std::move(edges)), recipe.elements);
}

Board bipartite_board(const Recipe& recipe) {
  const int n = recipe.n;
  const int m = recipe.or_n("m");
  check_limit(n + m, max_vertices, "vertices");
  check_limit(std::int64_t{n} * m, max_edges, "edges");
  std::vector<Edge> edges;
  for (Vertex u = 0; u < n; ++u) {
    for (Vertex v = n; v < n + m; ++v) edges.push_back({u, v});
  }
  Board board = board_of_graph(Graph(n + m, std::move(edges)), recipe.elements);
  for (int i = 0; i < n; ++i) board.places.push_back({i - (n - 1) / 2.0, 0});
  for (int i = 0; i < m; ++i) board.places.push_back({i - (m - 1) / 2.0, std::max(n, m) / 2.0});
  return board;
}

}  // namespace

std::vector<Generator> graph_generators() {
  return {{{"complete", "the graph K_n"}, complete_board},
          {{"bipartite",
            "the graph K_{n,m}",
            {Parameter::whole("m", 0, 1, max_vertices, "the second side, if not n")}},
           bipartite_board},
          {{"path", "a path on n vertices"},
           [](const Recipe& recipe) { return rectangle_graph(recipe.n, 1, recipe.elements); }},
          {{"cycle", "a cycle on n vertices"}, cycle_board},
          {{"grid", "the square grid graph on n by m vertices", {rows_parameter()}},
           [](const Recipe& recipe) {
             return rectangle_graph(recipe.n, recipe.or_n("m"), recipe.elements);
           }}};
}

}  // namespace mblab::board
