#include "board/referee.hpp"

#include "support/catch.hpp"

namespace mblab::board {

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
