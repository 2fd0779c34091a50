// Every target against its definition, in random games on small boards.
#include <bit>

#include "board/targets_naive.hpp"
#include "support/catch.hpp"

namespace mblab::board::naive {
namespace {

constexpr int games_per_goal = 60;

struct Definition {
  std::string goal;
  std::function<bool(const Matrix&)> holds;
  bool is_spanning;
  bool has_minimal_witness = true;
  // Whether the degrees alone rule it out.
  std::function<bool(const Matrix&)> is_starved = [](const Matrix&) { return false; };
};

int below_degree(const Matrix& g, int k) {
  int count = 0;
  for (int v = 0; v < g.n; ++v) count += g.degree(v) < k ? 1 : 0;
  return count;
}

std::vector<Definition> definitions() {
  using G = const Matrix&;
  const auto needs = [](int k) { return [k](G g) { return below_degree(g, k) > 0; }; };
  const auto copy_of = [](int order, const std::vector<Edge>& edges) {
    return [pattern = Matrix(order, edges)](G g) { return contains(g, pattern); };
  };
  std::vector<Definition> all = {
      {"connected", [](G g) { return is_k_connected(g, 1); }, true, true, needs(1)},
      {"perfect-matching", [](G g) { return has_matching(g, g.n / 2); }, true, true,
       [](G g) { return below_degree(g, 1) > g.n % 2; }},
      {"hamilton-cycle",
       [](G g) {
         return g.n > 2 && contains(g, {g.n, cycle(g.n)});
       },
       true, true, needs(2)},
      {"hamilton-path",
       [](G g) {
         return contains(g, {g.n, path(g.n)});
       },
       true, true, [](G g) { return below_degree(g, 1) > 0 || below_degree(g, 2) > 2; }},
      {"hamilton-path(from=2,to=1)",
       [](G g) {
         return contains(g, {g.n, path(g.n)}, {{0, 0}, {g.n - 1, 1}});
       },
       true, true,
       [](G g) {
         return below_degree(g, 1) > 0 ||
                below_degree(g, 2) > (g.degree(0) < 2) + (g.degree(1) < 2);
       }},
      {"odd-cycle", [](G g) { return !is_bipartite(g); }, false},
      {"non-planar", [](G g) { return !is_planar(g); }, false},
      {"subgraph(graph=K4)", copy_of(4, clique(4)), false},
      {"subgraph(graph=C4)", copy_of(4, cycle(4)), false},
      {"subgraph(graph=C5)", copy_of(5, cycle(5)), false},
      {"subgraph(graph=P5)", copy_of(5, path(5)), false},
      {"subgraph(graph=K1x4)", copy_of(5, biclique(1, 4)), false},
      {"subgraph(graph=K3x3)", copy_of(6, biclique(3, 3)), false},
      {"subgraph(edges=1-2+3-4+5-6)", [](G g) { return has_matching(g, 3); }, false},
  };
  for (int k = 1; k <= 4; ++k) {
    const std::string value = std::to_string(k) + ")";
    all.push_back({"k-connected(k=" + value, [k](G g) { return is_k_connected(g, k); }, true, false,
                   needs(k)});
    all.push_back({"min-degree(k=" + value, [k](G g) { return has_min_degree(g, k); }, true, false,
                   needs(k)});
    all.push_back({"diameter(d=" + value, [k](G g) { return has_diameter(g, k); }, true, false,
                   [k](G g) { return below_degree(g, k == 1 ? g.n - 1 : 1) > 0; }});
    all.push_back(
        {"clique(k=" + std::to_string(k + 1) + ")", copy_of(k + 1, clique(k + 1)), false});
  }
  return all;
}

// Some are two dense halves with few edges between them, where high degrees are not enough.
Board random_board(Random& random, Elements elements) {
  const int order = 2 + std::max(random.below(8), random.below(8));
  const int shape = random.below(4);
  if (shape == 0) return complete_board(order, elements);
  const int half = random.below(1 << order);
  const std::vector<Edge> pairs = clique(order);
  std::vector<Edge> edges;
  for (const int i : shuffled(static_cast<int>(pairs.size()), random)) {
    const bool crosses = has(half, pairs[i].u) != has(half, pairs[i].v);
    const int chance = shape == 1 ? 6 : crosses == (shape == 2) ? 9 : 2;
    if (random.below(10) < chance) edges.push_back(pairs[i]);
  }
  return board_with(order, edges, elements);
}

void check_witness(const Definition& definition, const Board& board, const Target& target,
                   const std::vector<Element>& witness, Mask own) {
  const Mask mask = mask_of(witness);
  REQUIRE((mask & ~own) == 0);
  REQUIRE(std::popcount(mask) == std::ssize(witness));
  REQUIRE(std::ssize(witness) >= target.least_size());
  REQUIRE(definition.holds({board.graph->order(), edges_of(board, witness)}));
  if (!definition.has_minimal_witness || !board.is_of_edges()) return;
  for (const Element element : witness) REQUIRE_FALSE(target.holds(mask ^ bit(element)));
}

// The properties are monotone, so `holds` is right all along if it is right around its one change.
void check_game(const Definition& definition, const Board& board, std::int64_t budget,
                Random& random) {
  INFO(definition.goal << " with budget " << budget);
  const auto target = target_on(board, definition.goal, budget);
  const auto matrix = [&board](const std::vector<Element>& elements) {
    return Matrix(board.graph->order(), edges_of(board, elements));
  };
  const std::unique_ptr<Tracker> tracker = target->track();
  const int share = 6 + random.below(5);
  std::vector<Element> possible = shuffled(board.size, random);
  std::vector<Element> own;
  std::vector<Element> last_without;
  bool had_it = false;
  for (const Element element : std::vector(possible)) {
    if (random.below(10) >= share) {
      std::erase(possible, element);
      const bool is_hopeless = tracker->lose(element);
      REQUIRE_FALSE((is_hopeless && target->holds(mask_of(possible))));
      REQUIRE((is_hopeless || !definition.is_starved(matrix(possible))));
      continue;
    }
    own.push_back(element);
    const Verdict verdict = tracker->gain(element);
    const bool has_it = target->holds(mask_of(own));
    REQUIRE(has_it >= had_it);
    if (!has_it) last_without = own;
    if (has_it && !had_it) REQUIRE(definition.holds(matrix(own)));
    had_it = has_it;
    if (verdict == Verdict::unknown && budget < 1000) continue;
    REQUIRE(verdict == (has_it ? Verdict::yes : Verdict::no));
    if (!has_it) continue;
    check_witness(definition, board, *target, tracker->witness(), mask_of(own));
    break;
  }
  REQUIRE_FALSE(definition.holds(matrix(last_without)));
  REQUIRE_FALSE(target->holds(0));
}

int count_graphs(int order, const std::string& goal) {
  const Board board = complete_board(order);
  const auto target = target_on(board, goal);
  int count = 0;
  for (Mask edges = 0; edges < bit(board.size); ++edges) count += target->holds(edges) ? 1 : 0;
  return count;
}

}  // namespace

TEST_CASE("trackers and masks follow each target's definition", "[targets]") {
  for (const Definition& definition : definitions()) {
    Random random{digest(definition.goal)};
    for (int game = 0; game < games_per_goal; ++game) {
      const std::int64_t budget = game % 4 == 0 ? random.below(12) : 1'000'000;
      check_game(definition, random_board(random, Elements::edges), budget, random);
      if (definition.is_spanning) continue;
      check_game(definition, random_board(random, Elements::vertices), budget, random);
    }
  }
}

TEST_CASE("random subgraphs are found, whatever their symmetries", "[targets]") {
  Random random{digest("patterns")};
  for (int game = 0; game < 4 * games_per_goal; ++game) {
    const int order = 3 + random.below(4);
    std::vector<Edge> edges = clique(order);
    std::erase_if(edges, [&random](Edge) { return random.coin(); });
    const Matrix pattern(order, edges);
    if (below_degree(pattern, 1) > 0) continue;
    std::string list;
    for (const auto [u, v] : edges)
      list += "+" + std::to_string(u + 1) + "-" + std::to_string(v + 1);
    const Definition definition{"subgraph(edges=" + list.substr(1) + ")",
                                [&pattern](const Matrix& g) { return contains(g, pattern); },
                                false};
    check_game(definition, random_board(random, Elements::edges), 1'000'000, random);
  }
}

TEST_CASE("the targets give the published numbers of labelled graphs", "[targets]") {
  CHECK(count_graphs(4, "connected") == 38);
  CHECK(count_graphs(5, "connected") == 728);
  CHECK(count_graphs(6, "hamilton-cycle") == 10'078);
  CHECK(count_graphs(6, "perfect-matching") == 24'823);
  CHECK(32'768 - count_graphs(6, "non-planar") == 32'071);
  CHECK(count_graphs(6, "k-connected") == 11'368);
  CHECK(count_graphs(6, "k-connected(k=3)") == 1'768);
  CHECK(count_graphs(6, "min-degree") == 27'449);
  CHECK(32'768 - count_graphs(6, "odd-cycle") == 5'177);
  CHECK(32'768 - count_graphs(6, "triangle") == 5'789);
  CHECK(32'768 - count_graphs(6, "subgraph(graph=C4)") == 7'984);
}

// Too large for the definitions, but trackers and masks use different algorithms.
TEST_CASE("trackers and masks agree on sparse boards of up to 64 edges", "[targets]") {
  for (const Definition& definition : definitions()) {
    INFO(definition.goal);
    Random random{digest(definition.goal), 64};
    for (int game = 0; game < games_per_goal / 4; ++game) {
      const int order = 10 + random.below(game % 2 == 0 ? 8 : 30);
      const Graph pairs = Graph::complete(order);
      std::set<Edge> edges;
      for (const Edge edge : cycle(order)) edges.insert(edge);
      while (std::ssize(edges) < std::min(64, pairs.size()))
        edges.insert(pairs.edge(random.below(pairs.size())));
      const Board board = board_with(order, {edges.begin(), edges.end()});
      const auto target = target_on(board, definition.goal);
      const std::unique_ptr<Tracker> tracker = target->track();
      Mask own = 0;
      for (const Element element : shuffled(board.size, random)) {
        own |= bit(element);
        const bool has_it = target->holds(own);
        REQUIRE(tracker->gain(element) == (has_it ? Verdict::yes : Verdict::no));
        if (!has_it) continue;
        REQUIRE((mask_of(tracker->witness()) & ~own) == 0);
        REQUIRE(target->holds(mask_of(tracker->witness())));
        break;
      }
    }
  }
}

// These are the graphs in which the tracker rules out most vertices as ends.
TEST_CASE("trackers and masks agree on paths through short cycles with chords", "[targets]") {
  Random random{digest("ends")};
  for (int game = 0; game < 200; ++game) {
    const int length = 3 + random.below(3);
    const int order = length * (3 + random.below(2));
    std::vector<Edge> edges;
    for (int start = 0; start < order; start += length) {
      for (const auto [u, v] : cycle(length)) edges.push_back({start + u, start + v});
    }
    const Graph pairs = Graph::complete(order);
    while (std::ssize(edges) < 2 * order) {
      const Edge chord = pairs.edge(random.below(pairs.size()));
      if (std::ranges::count(edges, chord) == 0) edges.push_back(chord);
    }
    const Board board = board_with(order, edges);
    const auto target = target_on(board, "hamilton-path");
    const std::unique_ptr<Tracker> tracker = target->track();
    for (Element last = 0; last < board.size && !target->holds(first_elements(last)); ++last) {
      const bool has_it = target->holds(first_elements(last + 1));
      REQUIRE(tracker->gain(last) == (has_it ? Verdict::yes : Verdict::no));
    }
  }
}

TEST_CASE("masks work where 64 edges have more than 64 ends", "[targets]") {
  const Mask all = ~Mask{0};
  const Board line = board_with(65, path(65));
  for (const char* goal :
       {"connected", "hamilton-path", "hamilton-path(from=65,to=1)", "diameter(d=64)"}) {
    CHECK(target_on(line, goal)->holds(all));
    CHECK_FALSE(target_on(line, goal)->holds(all ^ bit(40)));
  }
  CHECK_FALSE(target_on(line, "diameter(d=63)")->holds(all));
  CHECK_FALSE(target_on(board_with(66, path(65)), "min-degree")->holds(all));

  std::vector<Edge> edges(64);
  for (int i = 0; i < 64; ++i) edges[i] = {2 * i + 1, 2 * i + 2};
  const Board matching = board_with(129, edges);
  CHECK(target_on(matching, "perfect-matching")->holds(all));
  CHECK_FALSE(target_on(matching, "perfect-matching")->holds(all >> 1));
  CHECK_FALSE(target_on(board_with(130, edges), "perfect-matching")->holds(all));

  edges.resize(54);
  for (const auto [u, v] : clique(5)) edges.push_back({990 + u, 990 + v});
  const Board padded = board_with(1000, edges);
  for (const char* goal : {"clique(k=5)", "non-planar", "odd-cycle", "subgraph(graph=C5)"}) {
    CHECK(target_on(padded, goal)->holds(all));
    CHECK_FALSE(target_on(padded, goal)->holds(all >> 6));
  }
}

}  // namespace mblab::board::naive
