#include <numeric>

#include "geometry/predicates.hpp"
#include "plane/placing.hpp"
#include "plane/search/candidates.hpp"
#include "plane/search/searcher.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/oracle.hpp"

namespace mblab::plane::search {
namespace {

// The board after so many rounds of a game that nobody wins.
Position position_after(int rounds, const std::string& breaker, const std::string& game,
                        std::uint64_t seed) {
  return play({{"k", "30"},
               {"game", game},
               {"maker", "random"},
               {"breaker", breaker},
               {"max_rounds", std::to_string(rounds)}},
              seed)
      .position;
}

// By brute force.
std::set<oracle::Subset> usable_holes(const Position& position, int size) {
  std::set<oracle::Subset> holes = oracle::holes(oracle::exact(position.points()), size);
  std::erase_if(holes, [&](const oracle::Subset& hole) {
    return !std::ranges::all_of(hole, [&](Index v) { return position.is_usable(v); });
  });
  return holes;
}

std::set<oracle::Subset> listed_holes(const HoleList& list, std::span<const Index> points,
                                      int size) {
  std::set<oracle::Subset> holes;
  for (int h = list.count_from(size + 1); h < list.count_from(size); ++h) {
    oracle::Subset hole;
    for (int i = 0; i < size; ++i) hole.push_back(points[list[h].at(i)]);
    std::ranges::sort(hole);
    REQUIRE(holes.insert(hole).second);
  }
  return holes;
}

Point exact_point(const Place& place, const Position& position, std::span<const Index> points) {
  const auto corner = [&](int i) { return &position[points[place.corners[i]]]; };
  return Blend{{corner(0), corner(1), corner(2)}, place.weights}.exact();
}

Game search_game(int k, const std::string& maker, const std::string& breaker, std::uint64_t seed) {
  return play({{"k", std::to_string(k)}, {"maker", maker}, {"breaker", breaker}}, seed);
}

}  // namespace

TEST_CASE("a board has the signs of its points, however narrow they are") {
  for (const std::string breaker : {"random", "spoiler", "spoiler(bits=3000)"}) {
    const Position position = position_after(6, breaker, "monochromatic", 1);
    std::vector<Index> points(position.size());
    std::iota(points.begin(), points.end(), 0);
    LocalPosition board;
    board.load(position, points, 0);
    const oracle::Set set = oracle::exact(position.points());
    for (int c = 0; c < board.size(); ++c) {
      for (int b = 0; b < c; ++b) {
        for (int a = 0; a < b; ++a) {
          const int sign = oracle::orientation(set[a], set[b], set[c]);
          REQUIRE((board.area(a, b, c) * sign > 0 && board.area(c, a, b) * sign > 0 &&
                   board.area(a, c, b) * sign < 0));
        }
      }
    }
  }
}

TEST_CASE("moves on a board leave the holes that subset search finds") {
  const std::string game = GENERATE("monochromatic", "bichromatic");
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    CAPTURE(game, seed);
    Position position = position_after(2, "random", game, seed);
    const LargeHoles largest = position.large_holes(HoleStore::capacity);
    const Window window(position, largest, 8);
    std::vector<Index> points(window.points().begin(), window.points().end());
    LocalPosition board;
    board.load(position, points, 4);
    HoleList holes;
    holes.assign(window.polygons());
    Random random{seed};
    for (const Side side : {Side::maker, Side::maker, Side::breaker, Side::maker}) {
      const bool usable = side == Side::maker || !position.has_two_colours;
      const Place place = candidate(board, holes, side, random);
      Sides sides;
      board.locate(place, sides);
      const Effect effect = holes.effect_of(board, sides, usable);
      board.push(place, sides, usable);
      holes.assign_after(HoleList(holes), board, sides, effect);
      REQUIRE(position.add(exact_point(place, position, points), side));
      points.push_back(position.size() - 1);
    }
    for (int size = 3; size <= 8; ++size) {
      REQUIRE(listed_holes(holes, points, size) == usable_holes(position, size));
    }
  }
}

TEST_CASE("an appraisal counts the holes outside the window too") {
  const std::string game = GENERATE("monochromatic", "bichromatic");
  int changes = 0;
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    CAPTURE(game, seed);
    Position position = position_after(5, seed == 0 ? "spoiler" : "random", game, seed);
    const LargeHoles largest = position.large_holes(HoleStore::capacity);
    const int top = static_cast<int>(largest.largest_size());
    const Window window(position, largest, 0);
    Random random{seed};
    const Appraisal appraisal =
        window.appraise(point_in_triangle(position.set(), 0, 2, 4, random), true);
    Position after = position;
    REQUIRE(after.add(Point(appraisal.point), Side::maker));
    for (int size = std::max(4, top - 1); size <= top + 1; ++size) {
      const auto count = std::ssize(usable_holes(after, size));
      REQUIRE(appraisal.change[size] == count - std::ssize(usable_holes(position, size)));
      REQUIRE((appraisal.largest >= size) == (count > 0));
      changes += std::abs(appraisal.change[size]);
    }
  }
  CHECK(changes > 0);
}

TEST_CASE("lookahead gets a 5-hole by round 4, a 6-hole by round 5 and a 7-hole by round 8") {
  std::uint64_t seed = 0;
  for (const std::string breaker : {"random", "spoiler", "piercer", "greedy", "potential"}) {
    for (const auto& [k, round] : {std::pair(5, 4), {6, 5}, {7, 8}}) {
      CAPTURE(breaker, k, seed);
      const Game game = search_game(k, "lookahead", breaker, ++seed);
      REQUIRE(game.outcome == Outcome::maker);
      REQUIRE(game.rounds <= round);
    }
  }
}

TEST_CASE("lookahead holds off a 5-hole until round 4, a 6-hole until 5 and a 7-hole until 6") {
  std::uint64_t seed = 0;
  for (const std::string maker : {"adaptive", "infiltrator", "greedy"}) {
    for (const auto& [k, round] : {std::pair(5, 4), {6, 5}, {7, 6}}) {
      CAPTURE(maker, k, seed);
      const Game game = play({{"k", std::to_string(k)},
                              {"maker", maker},
                              {"breaker", "lookahead"},
                              {"max_rounds", std::to_string(round - 1)}},
                             ++seed);
      REQUIRE(game.reason == Reason::max_rounds);
    }
  }
}

TEST_CASE("potential outlasts piercer, and does not complete Maker's hole") {
  std::int64_t potential = 0;
  std::int64_t piercer = 0;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const Game game = search_game(8, "random", "potential(nodes=30,points=12)", seed);
    REQUIRE(game.outcome == Outcome::maker);
    REQUIRE(game.ended_by == Side::maker);
    potential += game.rounds;
    piercer += search_game(8, "random", "piercer", seed).rounds;
  }
  CHECK(potential > piercer);
}

TEST_CASE("a search plays the same moves whatever the limit on rounds") {
  for (const std::string game : {"monochromatic", "bichromatic"}) {
    for (const auto& [bias, maker, breaker] :
         {std::tuple("1:1/2", "lookahead(nodes=200)", "greedy(nodes=20)"),
          {"1:5/2", "greedy(nodes=20)", "potential(nodes=20)"},
          {"1:i", "lookahead(nodes=200)", "lookahead(nodes=200)"}}) {
      Settings settings{{"k", "20"},      {"game", game},       {"bias", bias},
                        {"maker", maker}, {"breaker", breaker}, {"max_rounds", "5"}};
      const Game longer = play(settings, 1);
      REQUIRE(longer.reason == Reason::max_rounds);
      settings["max_rounds"] = "4";
      const Game shorter = play(settings, 1);
      REQUIRE(std::ranges::equal(shorter.position.points(),
                                 longer.position.points().first(shorter.position.size())));
    }
  }
}

TEST_CASE("a search keeps to its nodes") {
  const Setup setup = setup_for({{"k", "30"}, {"maker", "random"}, {"max_rounds", "8"}});
  Searcher breaker(Side::breaker, setup.rules, {500, 4, true}, 32, Random{1});
  play_game(setup.rules, *player_for(setup, Side::maker, 1), breaker);
  // Her first move needs no search, and the others finish the list of replies that they are in.
  CHECK(breaker.nodes() >= 7 * 500);
  CHECK(breaker.nodes() <= 7 * 520);
}

}  // namespace mblab::plane::search
