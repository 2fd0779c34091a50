#include <cmath>

#include "board/beck.hpp"
#include "support/board_players.hpp"
#include "support/catch.hpp"

namespace mblab::board {
namespace {

PlayerFactory potential_for(const Game& game, Side side) {
  return Entrant(side, "potential").prepare(game);
}

// The score of her worst game, against every line of her opponent's.
int worst_score(const Position& position, Side side, const PlayerFactory& make) {
  const Game& game = position.game();
  if (position.free_count() == 0) {
    int score = 0;
    for (int set = 0; set < game.board->sets->count(); ++set) {
      const auto members = (*game.board->sets)[set];
      const auto own =
          std::ranges::count_if(members, [&](Element e) { return position.owns(Side::maker, e); });
      score += own >= (game.rules.s > 0 ? game.rules.s : std::ssize(members)) ? 1 : 0;
    }
    return score;
  }
  const Side mover = game.turn(position.plies()).side;
  std::vector<int> scores;
  for (const Element element :
       mover == side ? std::vector{make(Random{1})->move(position)} : position.legal_moves(mover)) {
    Position next = position;
    REQUIRE(next.is_legal(mover, element));
    next.play(mover, element);
    scores.push_back(worst_score(next, side, make));
  }
  return side == Side::maker ? std::ranges::min(scores) : std::ranges::max(scores);
}

std::vector<std::vector<Element>> some_sets(Random& random, int size, int count, int k) {
  std::vector<std::vector<Element>> sets(count);
  for (std::vector<Element>& set : sets) {
    while (std::ssize(set) < k) {
      const Element element = random.below(size);
      if (std::ranges::count(set, element) == 0) set.push_back(element);
    }
  }
  return sets;
}

}  // namespace

TEST_CASE("potential keeps the bounds of Erdős, Selfridge and Beck against every opponent") {
  Random random{8};
  for (int trial = 0; trial < 40; ++trial) {
    const int k = 2 + trial % 3;
    const int m = 3 + random.below(20);
    const auto board = std::make_shared<Board>(board_of_sets(8, some_sets(random, 8, m, k)));
    const auto worst = [&](const Rules& rules, Side side) {
      const Game game(board, {}, rules);
      return worst_score(Position(game), side, potential_for(game, side));
    };
    for (const auto [a, b] : {std::array<std::int64_t, 2>{1, 1}, {1, 2}, {2, 1}, {2, 2}}) {
      const double bound = m * std::pow(1.0 + static_cast<double>(b), -k / static_cast<double>(a));
      CHECK(worst({.variant = Variant::s_of_k, .bias = {a, b}, .first = Side::breaker},
                  Side::breaker) <= bound + 1e-9);
    }
    CHECK(worst({.variant = Variant::s_of_k, .s = 1}, Side::maker) >= m - std::ldexp(m, -k));
  }
}

TEST_CASE("potential moves alike whether she has followed a game or comes to it late") {
  Random random{9};
  const auto board = std::make_shared<Board>(board_of_sets(37, some_sets(random, 37, 60, 4)));
  for (const int s : {0, 1, 2, 3}) {
    const Game game(board, {}, {.variant = Variant::s_of_k, .s = s});
    const PlayerFactory make = potential_for(game, Side::maker);
    const auto follower = make(Random{3});
    for (Position position(game); position.free_count() > 0;) {
      REQUIRE(follower->move(position) == make(Random{3})->move(position));
      const std::vector<Element> moves = position.legal_moves(Side::maker);
      position.play(random.coin() ? Side::maker : Side::breaker, moves[random.below(moves.size())]);
    }
  }
}

TEST_CASE("a walker with no free neighbour steps on her own elements") {
  const Game game(std::make_shared<Board>(board_of_sets(5, {{0, 1, 2}, {3, 4}})), {},
                  {.restrictions = {Restriction::walker}});
  Position position(game);
  position.play(Side::maker, 0);
  position.play(Side::breaker, 2);
  position.play(Side::maker, 1);
  position.play(Side::breaker, 3);
  CHECK(
      position.is_legal(Side::maker, potential_for(game, Side::maker)(Random{1})->move(position)));
}

TEST_CASE("Beck's base is within its stated error") {
  for (const int p : {1, 2, 3, 7, 64, 1000}) {
    for (const int q : {1, 2, 3, 15, 1000, 1'000'000'000}) {
      const auto product = [&](double base) {
        mpq_class power = base;
        for (mpz_class* part : {&power.get_num(), &power.get_den()})
          mpz_pow_ui(part->get_mpz_t(), part->get_mpz_t(), p);
        return mpq_class(power * (1 + q));
      };
      CHECK(product(beck_base(p, q) - beck_base_error) < 1);
      CHECK(product(beck_base(p, q) + beck_base_error) > 1);
    }
  }
}

}  // namespace mblab::board
