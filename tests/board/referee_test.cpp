#include "board/referee.hpp"

#include <set>

#include "support/board_players.hpp"
#include "support/catch.hpp"

namespace mblab::board {

TEST_CASE("a connected side may take just the free elements that share a site with its own") {
  Random random{1};
  const Graph graph = graph_of_mean_degree(4200, 3, random);
  std::vector<std::vector<Element>> sets(3800);
  for (int i = 0; i < 3800; ++i) sets[i] = {i, 3800 + random.below(200), 4000 + random.below(200)};
  Goal goal;
  goal.sets = [](const Board& board) {
    return std::make_shared<SetSystem>(board.size, std::vector<std::vector<Element>>{{0}});
  };
  for (const Board& board :
       {board_of_graph(graph, Elements::edges), board_of_graph(graph, Elements::vertices),
        board_of_sets(4200, sets)}) {
    const Game game(std::make_shared<Board>(board), goal,
                    {.restrictions = {Restriction::connected, Restriction::connected}});
    Position position(game);
    std::array<std::set<int>, 2> sites;
    for (int ply = 0; ply < 150; ++ply) {
      const Side side = random.coin() ? Side::maker : Side::breaker;
      std::vector<Element> expected;
      for (Element e = 0; e < board.size; ++e) {
        bool meets = position.count(side) == 0;
        board.for_sites_of(e, [&](int site) { meets = meets || sites[seat(side)].contains(site); });
        if (meets && position.is_free(e)) expected.push_back(e);
      }
      REQUIRE(position.legal_moves(side) == expected);
      REQUIRE(position.count_legal_moves(side) == std::ssize(expected));
      if (expected.empty()) continue;
      const int i = random.below(position.count_legal_moves(side));
      if (position.count(side) > 0) REQUIRE(position.frontier(side)->nth(i) == expected[i]);
      position.play(side, expected[i]);
      board.for_sites_of(expected[i], [&](int site) { sites[seat(side)].insert(site); });
    }
    CHECK(position.free_count() < board.size - 50);
  }
}

TEST_CASE("the referee ends a game at an illegal move, pass, offer or choice") {
  struct Scripted final : Player {
    Element move(const Position& /*position*/) override { return element; }
    std::vector<Element> offer(const Position& /*position*/, int /*size*/) override {
      return offered;
    }
    Element choose(const Position& /*position*/, const std::vector<Element>& /*offer*/) override {
      return element;
    }
    Element element = 0;
    std::vector<Element> offered;
  };
  const auto board = std::make_shared<Board>(board_of_sets(4, {{0, 1}, {0, 2}, {2, 3}}));
  const auto outcome = [&](Variant variant, const std::vector<Element>& offered, Element second) {
    Scripted maker;
    Scripted breaker;
    maker.offered = offered;
    breaker.element = second;
    const Game game(board, {}, {.variant = variant, .max_rounds = 1});
    return play_game(game, maker, breaker, Random{0}).outcome;
  };
  CHECK(outcome(Variant::maker_breaker, {}, 1) == Outcome::unfinished);
  for (const Element bad : {0, 4, -2, no_element})
    CHECK(outcome(Variant::maker_breaker, {}, bad) == Outcome::breaker_forfeit);
  CHECK(outcome(Variant::waiter_client, {1, 3}, 1) == Outcome::unfinished);
  CHECK(outcome(Variant::waiter_client, {1, 3}, 2) == Outcome::breaker_forfeit);
  for (const std::vector<Element>& bad : {std::vector{1}, {1, 1}, {1, 4}, {1, 2, 3}}) {
    CHECK(outcome(Variant::waiter_client, bad, 1) == Outcome::maker_forfeit);
  }
}

}  // namespace mblab::board
