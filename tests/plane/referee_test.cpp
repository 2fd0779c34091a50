#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/oracle.hpp"

namespace mblab::plane {
namespace {

Play scripted(Rules rules, std::vector<Point> makers, std::vector<Point> breakers,
              std::optional<Level> level = {}) {
  rules.max_rounds = std::ssize(makers);
  Scripted maker(std::move(makers), std::move(level));
  Scripted breaker(std::move(breakers));
  return play_game(rules, maker, breaker);
}

// Moves 0, 2 and 4 are a concave chain, and so are 1, 3 and 5 unless `last` is somewhere else.
Play claiming(std::int64_t t, Strips strips, const Point& last = {15, 2}) {
  return scripted({.k = 3, .t = t, .ending = Ending::claim}, {{0, 0}, {2, 3}, {5, 1}},
                  {{10, 0}, {12, 7}, last}, Level{{}, std::move(strips), t});
}

}  // namespace

TEST_CASE("a first-hole game ends at the move at which subset search first finds a k-hole") {
  const std::string maker = GENERATE(from_range(all_variants(Side::maker)));
  int by_breaker = 0;
  std::uint64_t seed = 0;
  for (const std::string& breaker : all_variants(Side::breaker)) {
    for (const int k : {4, 5, 6}) {
      CAPTURE(maker, breaker, k, seed);
      const Play game = play(
          {{"k", std::to_string(k)}, {"maker", maker}, {"breaker", breaker}, {"max_rounds", "7"}},
          ++seed);
      oracle::Set set;
      std::vector<std::int64_t> first_rounds;
      for (const Point& p : game.position.points()) {
        REQUIRE(std::ssize(first_rounds) < k - 2);
        REQUIRE(oracle::is_legal(set, oracle::exact(p)));
        set.push_back(oracle::exact(p));
        while (oracle::has_hole_at_last_point(set, 3 + static_cast<int>(first_rounds.size()))) {
          first_rounds.push_back((std::ssize(set) + 1) / 2);
        }
      }
      REQUIRE(game.largest_hole == 2 + std::ssize(first_rounds));
      REQUIRE(game.levels.size() == first_rounds.size());
      for (const LevelRecord& level : game.levels) {
        REQUIRE(level.round == first_rounds[level.level - 3]);
      }
      REQUIRE(game.outcome == (game.largest_hole == k ? Outcome::maker : Outcome::unfinished));
      if (game.outcome == Outcome::maker) REQUIRE(oracle::is_hole(set, game.hole));
      REQUIRE(game.ended_by == game.position.owner(game.position.size() - 1));
      by_breaker += static_cast<int>(!game.hole.empty() && game.ended_by == Side::breaker);
    }
  }
  CHECK(by_breaker > 0);
}

TEST_CASE("an illegal point forfeits the game for whoever played it") {
  Play game = scripted({.k = 5}, {{0, 0}, {2, 2}}, {{1, 1}});
  CHECK(game.outcome == Outcome::maker_forfeit);
  CHECK(game.reason == Reason::collinear_point);
  CHECK(game.position.size() == 2);
  CHECK(game.rejected == Point{2, 2});

  game = scripted({.k = 5}, {{0, 0}}, {{-0.0, 0}});
  CHECK(game.outcome == Outcome::breaker_forfeit);
  CHECK(game.reason == Reason::repeated_point);

  game = scripted({.k = 5}, {{0, 0}}, {});  // she throws when she runs out of points
  CHECK(game.outcome == Outcome::breaker_forfeit);
  CHECK(game.reason == Reason::crash);
}

TEST_CASE("true claims win") {
  CHECK(claiming(1, {3, {0, 2, 4}}).outcome == Outcome::maker);
  CHECK(claiming(2, {3, {0, 2, 4, 1, 3, 5}}).outcome == Outcome::maker);
  const Play surplus = claiming(1, {3, {0, 2, 4, 1, 3, 5}});
  CHECK(surplus.strips == 2);
  CHECK(surplus.claim.strips.count() == 1);
}

TEST_CASE("false claims forfeit") {
  const auto is_refused = [](const Play& game) {
    return game.outcome == Outcome::maker_forfeit && game.reason == Reason::wrong_claim;
  };
  CHECK(is_refused(claiming(1, {3, {0, 2, 4}}, {3, -100})));  // stabbed by the round's last point
  CHECK(is_refused(claiming(1, {3, {0, 2, 4}}, {5, -100})));  // on its right side
  CHECK(is_refused(claiming(1, {3, {0, 2, 4}}, {0, -100})));  // on its left side
  CHECK(is_refused(claiming(1, {3, {4, 1, 3}})));             // convex
  CHECK(is_refused(claiming(1, {3, {0, 2, 2}})));
  CHECK(is_refused(claiming(1, {3, {0, 2, 99}})));
  CHECK(is_refused(claiming(1, {3, {0, 2, 4, 1}})));
  CHECK(is_refused(claiming(1, {0, {}})));
  CHECK(is_refused(claiming(2, {3, {0, 2, 4}})));  // too few
  CHECK(is_refused(claiming(2, {3, {0, 2, 4, 0, 2, 4}})));
  CHECK(is_refused(claiming(2, {2, {0, 2, 2, 4}})));  // a lower level whose strips touch
}

TEST_CASE("a game in the memory of another has the figures of a fresh one") {
  const std::vector<Settings> games{
      {{"k", "7"}, {"maker", "random"}},
      {{"k", "4"}, {"until", "claim"}},
      {{"k", "6"}, {"game", "bichromatic"}, {"maker", "infiltrator"}, {"breaker", "piercer"}},
      {{"k", "8"}, {"maker", "twins"}, {"breaker", "piercer"}}};
  Play reused{Position()};
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    Setup setup = setup_for(games[(seed + seed / 4) % 4]);
    setup.rules.max_rounds = 40;
    const auto player = [&](Side side) { return player_for(setup, side, seed); };
    const Play fresh = play_game(setup.rules, *player(Side::maker), *player(Side::breaker));
    play_for_figures(setup.rules, *player(Side::maker), *player(Side::breaker), reused);
    const auto figures = [](const Play& game) {
      return std::tuple(game.outcome, game.reason, game.rounds, game.strips, game.largest_hole,
                        game.surviving_hole, game.coordinate_bits, game.levels.size(),
                        game.survivors.size());
    };
    REQUIRE(figures(reused) == figures(fresh));
    REQUIRE(std::ranges::equal(reused.position.points(), fresh.position.points()));
  }
}

}  // namespace mblab::plane
