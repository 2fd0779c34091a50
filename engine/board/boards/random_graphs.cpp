// G(n,p), alone or added to a fixed dense graph.
//
// The pairs of vertices are taken in order, and the gap from one random edge to the next is drawn
// at once. So a graph costs time for its vertices and edges, and none for its missing edges.
#include <fmt/format.h>

#include <algorithm>

#include "board/boards/generator.hpp"
#include "core/errors.hpp"

namespace mblab::board {
namespace {

// The number of failures before a success of chance p: the largest g with (1 - p)^g above a uniform
// number. It is found bit by bit, in integers, so it is the same on every machine. Rounding moves
// the chance of "at least g" by less than 2^-56.
class Gaps {
 public:
  explicit Gaps(const mpq_class& p) : never_(p == 0) {
    constexpr int precision = 192;
    mpz_class power = (mpz_class(p.get_den() - p.get_num()) << precision) / p.get_den();
    while (!never_ && powers_.size() < bits) {
      const mpz_class top = power >> (precision - 64);
      if (top == 0) break;
      powers_.push_back(top.get_ui());
      power = (power * power) >> precision;
    }
  }

  std::int64_t draw(Random& random) const {
    if (never_) return std::int64_t{1} << bits;
    const std::uint64_t uniform = random.next();
    std::uint64_t chance = ~std::uint64_t{0};
    std::int64_t gap = 0;
    for (std::size_t i = powers_.size(); i-- > 0;) {
      const auto less =
          static_cast<std::uint64_t>(static_cast<__uint128_t>(chance) * powers_[i] >> 64);
      const bool goes_on = less > uniform;
      chance = goes_on ? less : chance;
      gap = 2 * gap + (goes_on ? 1 : 0);
    }
    return gap;
  }

 private:
  static constexpr std::size_t bits = 44;  // no graph has this many bits' worth of pairs
  static_assert(max_vertices * max_vertices / 2 < std::int64_t{1} << bits);

  bool never_;
  std::vector<std::uint64_t> powers_;  // (1 - p)^(2^i), in units of 2^-64
};

// In the fixed graph, a vertex's later neighbours are those from `first` to just before `end`.
struct LaterNeighbours {
  Vertex first = 0;
  Vertex end = 0;
};

DrawGraph with_random_edges(std::vector<LaterNeighbours> fixed, const mpq_class& p) {
  const auto n = static_cast<Vertex>(fixed.size());
  std::int64_t certain = 0;
  for (const auto& [first, end] : fixed) certain += end - first;
  const mpq_class mean = certain + p * (std::int64_t{n} * (n - 1) / 2 - certain);
  const std::int64_t expected = mpz_class(mean).get_si();
  // The margin is over a hundred standard deviations, so every graph drawn can be read back.
  check_limit(expected, max_edges - 500'000, "edges on average");

  return [n, expected, fixed = std::move(fixed), gaps = Gaps(p)](Random& random) {
    std::vector<Edge> edges;
    edges.reserve(expected + expected / 16);
    std::int64_t gap = gaps.draw(random);
    const auto add_random = [&](Vertex u, Vertex v, Vertex end) {
      while (gap < end - v) {
        v += static_cast<Vertex>(gap);
        edges.push_back({u, v++});
        gap = gaps.draw(random);
      }
      gap -= end - v;
    };
    for (Vertex u = 0; u < n; ++u) {
      const auto [first, end] = fixed[u];
      if (first < end) add_random(u, u + 1, first);
      for (Vertex v = first; v < end; ++v) edges.push_back({u, v});
      add_random(u, first < end ? end : u + 1, n);
    }
    return Graph(n, std::move(edges));
  };
}

DrawGraph binomial_graph(const Recipe& recipe) {
  return with_random_edges(std::vector<LaterNeighbours>(recipe.n), recipe.p);
}

DrawGraph perturbed_graph(const Recipe& recipe) {
  const int n = recipe.n;
  const auto degree = static_cast<int>((recipe.arguments["percent"] * n + 99) / 100);
  const bool is_bipartite = recipe.arguments["base"] == 0;
  if (degree > (is_bipartite ? n / 2 : n / 2 - 1)) {
    throw InputError(
        fmt::format("{} vertices are too few for two {} with minimum degree {}: lower percent", n,
                    is_bipartite ? "sides" : "cliques", degree));
  }
  std::vector<LaterNeighbours> fixed(n);
  if (is_bipartite) {
    std::fill_n(fixed.begin(), degree, LaterNeighbours{degree, n});
  } else {
    const int cliques = n / (degree + 1);
    for (int clique = 0, u = 0; clique < cliques; ++clique) {
      const Vertex end = u + n / cliques + (clique < n % cliques ? 1 : 0);
      for (; u < end; ++u) fixed[u] = {u + 1, end};
    }
  }
  return with_random_edges(std::move(fixed), recipe.p);
}

}  // namespace

std::vector<Generator> random_graph_generators() {
  return {{.described = {"gnp", "the random graph G(n,p), drawn anew for each game"},
           .random = binomial_graph},
          {.described = {"perturbed",
                         "a fixed dense graph on n vertices, united with G(n,p)",
                         {Parameter::whole("percent", 10, 1, 50,
                                           "its minimum degree, as a percentage of n"),
                          Parameter::word("base", {"bipartite", "cliques"},
                                          "unbalanced complete bipartite, or disjoint cliques")}},
           .random = perturbed_graph}};
}

}  // namespace mblab::board
