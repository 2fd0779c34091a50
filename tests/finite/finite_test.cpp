// The solver, the players and the conformance test, on games that have what the Zeckendorf game
// lacks: draws, several moves in a row, great depth, and faults.
#include "game/finite/family.hpp"
#include "support/catch.hpp"

namespace mblab::finite {
namespace {

// A token moves along the arcs of a digraph. Each vertex has a mover, and each sink a result.
struct Vertex {
  Side mover = first;
  std::vector<int> next = {};
  std::optional<Side> winner = {};
};
using Digraph = std::vector<Vertex>;

struct Token {
  struct Move {
    int from, to;
  };
  const Digraph* graph;
  int at = 0;

  Side mover() const { return (*graph)[at].mover; }
  void legal_moves(std::vector<Move>& moves) const {
    for (const int to : (*graph)[at].next) moves.push_back({at, to});
  }
  void play(Move move) { at = move.to; }
  void undo(Move move) { at = move.from; }
  std::optional<Side> winner() const { return (*graph)[at].winner; }
  int key() const { return at; }
  std::string text(Move move) const { return std::to_string(move.to); }
};

// Every arc leads to a higher vertex.
Digraph random_digraph(std::uint64_t seed, int order) {
  Random random{seed};
  Digraph graph(order);
  for (int v = 0; v < order; ++v) {
    if (v > 0 && random.coin()) graph[v].mover = second;
    if (random.below(3) > 0) graph[v].winner = random.coin() ? first : second;
    if (v > 0 && random.below(4) == 0) continue;
    for (int to = v + 1; to < order; ++to) {
      if (random.below(order - v) < 3) graph[v].next.push_back(to);
    }
  }
  return graph;
}

// From the last vertex back, with scores of 1, 0 and -1 for the first player.
std::vector<Value> backward_induction(const Digraph& graph) {
  std::vector<Value> values(graph.size());
  std::vector<int> scores(graph.size());
  for (auto v = std::ssize(graph) - 1; v >= 0; --v) {
    std::set<std::int64_t> reachable, lengths;
    for (const int to : graph[v].next) {
      reachable.insert(scores[to]);
      lengths.insert({values[to].shortest + 1, values[to].longest + 1});
    }
    if (reachable.empty()) {
      reachable = {(graph[v].winner == first) - (graph[v].winner == second)};
      lengths = {0};
    }
    scores[v] = graph[v].mover == first ? *reachable.rbegin() : *reachable.begin();
    values[v] = {std::nullopt, *lengths.begin(), *lengths.rbegin()};
    if (scores[v] != 0) values[v].winner = scores[v] > 0 ? first : second;
  }
  return values;
}

// The players take one counter each in turn.
struct Countdown {
  using Move = int;
  int left;

  Side mover() const { return left % 2 == 0 ? first : second; }
  void legal_moves(std::vector<Move>& moves) const {
    if (left > 0) moves.push_back(1);
  }
  void play(Move move) { left -= move; }
  void undo(Move move) { left += move; }
  std::optional<Side> winner() const { return second; }
  std::array<int, 3> key() const { return {0, 0, left}; }
  std::string text(Move /*move*/) const { return "take"; }
};

const SolverLimits roomy{.bytes = 1e9};

TEST_CASE("the finite solver agrees with backward induction") {
  std::set<std::optional<Side>> winners;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Digraph graph = random_digraph(seed, seed % 20 == 0 ? 500 : 25);
    const std::vector<Value> values = backward_induction(graph);
    Solver<Token> solver(roomy);
    for (int v = 0; v < std::ssize(graph); ++v) REQUIRE(solver.solve({&graph, v}) == values[v]);
    winners.insert(values[0].winner);
  }
  CHECK(winners.size() == 3);
}

TEST_CASE("the finite solver takes a deep game, and keeps to its limits") {
  const Countdown deep{200'000};
  CHECK(Solver<Countdown>(roomy).solve(deep) == Value{second, 200'000, 200'000});
  CHECK_THROWS_AS(Solver<Countdown>({.bytes = 1e6}).solve(deep), TooLarge);
  int asked = 0;
  CHECK(!Solver<Countdown>({1e9, [&asked] { return ++asked > 2; }}).solve(deep));

  const Digraph cycle{{first, {1}}, {second, {0}}};
  CHECK_THROWS_AS(Solver<Token>(roomy).solve({&cycle}), InputError);
}

TEST_CASE("the finite players optimal and mcts keep the value of a position") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Digraph graph = random_digraph(seed, 9);
    const std::vector<Value> values = backward_induction(graph);
    Solver<Token> solver(roomy);
    TreeSearch<Token> mcts;
    Random random{seed};
    Moves<Token> moves;
    for (int v = 0; v < std::ssize(graph); ++v) {
      const Token position{&graph, v};
      if (!list_moves(position, moves)) continue;
      solver.solve(position);
      for (const std::size_t best : solver.best_moves(position, moves)) {
        CHECK(values[moves[best].to].winner == values[v].winner);
      }
      CHECK(values[moves[mcts.choose(position, moves, 300, random)].to].winner == values[v].winner);
    }
  }
}

struct ForgetfulUndo : Token {
  void undo(Move /*move*/) {}
};
struct CoarseKey : Token {
  int key() const { return std::min(at, 3); }
};
struct SameTexts : Token {
  std::string text(Move /*move*/) const { return "on"; }
};
struct TwoWords : Token {
  std::string text(Move move) const { return "to " + Token::text(move); }
};
// Its undo spoils only what the key does not show.
struct HiddenState : Token {
  bool is_spoilt = false;
  void undo(Move move) {
    Token::undo(move);
    is_spoilt = true;
  }
  std::optional<Side> winner() const { return is_spoilt ? second : first; }
};

template <Game G>
bool fails_on(const G& game, const std::string& words) {
  return ConformanceTest<G>().run(game).fault.find(words) != std::string::npos;
}

TEST_CASE("the conformance test passes a sound game, and names the fault of another") {
  const Digraph graph{
      {first, {1, 2}}, {second, {3}}, {second, {4}}, {first, {}, first}, {first, {}, second}};
  const Token token{&graph};
  const Conformance sound = ConformanceTest<Token>().run(token);
  CHECK((sound.fault.empty() && sound.is_complete && sound.positions == 5));

  CHECK(fails_on(ForgetfulUndo{token}, "undo must restore"));
  CHECK(fails_on(CoarseKey{token}, "same winner"));
  CHECK(fails_on(SameTexts{token}, "distinct texts"));
  CHECK(fails_on(TwoWords{token}, "one word"));
  CHECK(fails_on(Token{&graph, 1}, "first player must start"));
  const Digraph cycle{{first, {1}}, {second, {0}}};
  CHECK(fails_on(Token{&cycle}, "recur within one game, after the moves 1 0"));
  const Digraph fork{
      {first, {1, 2}}, {second, {3, 4, 5}}, {second, {6, 7, 8}}, {}, {}, {}, {}, {}, {}};
  CHECK(fails_on(HiddenState{{&fork}}, "agree with plain minimax"));
}

TEST_CASE("a finite game may take no name that is in use") {
  const auto countdown = [](const std::string& setting) {
    return family_of({.name = "countdown",
                      .title = "Countdown",
                      .settings = {Parameter::whole(setting, 2, 0, 9, "")},
                      .start = [](const Arguments&) { return instance_of(Countdown{2}); }});
  };
  for (const char* taken : {"rounds", "maker", "seed"}) {
    CHECK(mentions(message_of<InputError>([&] { countdown(taken); }), "rename that setting"));
  }
  const auto one = countdown("n"), other = countdown("m");
  const auto join = [&] { return Families(std::vector<const Family*>{one.get(), other.get()}); };
  CHECK(mentions(message_of<InputError>(join), "'countdown' already"));
}

}  // namespace
}  // namespace mblab::finite
