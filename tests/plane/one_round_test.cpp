// Proposition 7 and Theorem 13, with the counterexamples to their proofs as printed.
#include "geometry/predicates.hpp"
#include "plane/makers/bent_grid.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/oracle.hpp"
#include "support/samples.hpp"

namespace mblab::plane {
namespace {

Settings one_round(std::size_t n, const std::string& breaker, const std::string& bias, int k = 3) {
  return {{"game", "one-round"},
          {"n", std::to_string(n)},
          {"breaker", breaker},
          {"bias", bias},
          {"k", std::to_string(k)}};
}

int empty_triangles_of_first(const oracle::Set& set, Index n) {
  int count = 0;
  for (Index a = 0; a < n; ++a) {
    for (Index b = 0; b < a; ++b) {
      for (Index c = 0; c < b; ++c) count += static_cast<int>(oracle::is_hole(set, {a, b, c}));
    }
  }
  return count;
}

void require_blocked(const std::vector<Point>& makers) {
  const Setup setup = setup_for(one_round(makers.size(), "blocker", "1:2"));
  Scripted maker(makers);
  const Play game = play_game(setup.rules, maker, *player_for(setup, Side::breaker, 1));
  INFO(game.detail);
  REQUIRE(game.outcome == Outcome::breaker);
  REQUIRE(game.position.size() == 3 * makers.size());
  REQUIRE(empty_triangles_of_first(oracle::exact(game.position.points()), makers.size()) == 0);
}

}  // namespace

TEST_CASE("the blocker hits the triangles that the printed offsets miss") {
  // As printed, (1, 1) moved down by δ = 1 lands on the opposite edge.
  CHECK(orientation({0, 0}, {2, 0}, {1, 0}) == 0);
  require_blocked({{0, 0}, {1, 1}, {2, 0}});

  // And here, with L = 2 and δ about 0.894, the second offset is not steep enough.
  const std::vector<Point> vee{{-1, 2}, {0, 0}, {1, 2}};
  for (const double delta : {0.894, 0.447}) {
    std::vector<Point> printed = vee;
    for (const Point& p : vee) {
      printed.insert(printed.end(), {{p.x, p.y - delta}, {p.x + delta / 2, p.y + delta / 2}});
    }
    CHECK(empty_triangles_of_first(oracle::exact(printed), 3) == 1);
  }
  require_blocked(vee);
}

TEST_CASE("the blocker leaves no empty triangle in any set, with shared columns or long numbers") {
  Random random{40};
  for (int trial = 0; trial < 200; ++trial) {
    PointSet set;
    for (Point p : awkward_set(random, 1 + trial % 10)) {
      if (trial % 7 == 0) p.y = p.y / (1 + random.below(1000));
      set.add(std::move(p));
    }
    require_blocked({set.points().begin(), set.points().end()});
  }
}

TEST_CASE("the one-round game is judged once, after Breaker's budget") {
  std::array<int, 2> outcomes{};
  for (const std::string& breaker : all_variants(Side::breaker, Variant::one_round)) {
    for (std::uint64_t seed = 0; seed < 4 && breaker != "blocker"; ++seed) {
      CAPTURE(breaker, seed);
      const Play game = play(one_round(7, breaker, "1:3/2"), seed);
      const bool is_open = empty_triangles_of_first(oracle::exact(game.position.points()), 7) > 0;
      REQUIRE(game.outcome == (is_open ? Outcome::maker : Outcome::breaker));
      REQUIRE((game.position.size() == 7 + 10 || (breaker == "piercer" && !is_open)));
      ++outcomes.at(is_open ? 0 : 1);
    }
  }
  CHECK(outcomes[0] > 0);
  CHECK(outcomes[1] > 0);
}

TEST_CASE("the piercer stops when no k-hole is left, and needs fewer points for larger k") {
  const Play triangles = play(one_round(30, "piercer(holes=20)", "1:9", 3), 1);
  const Play pentagons = play(one_round(30, "piercer(holes=20)", "1:9", 5), 1);
  CHECK(empty_triangles_of_first(oracle::exact(triangles.position.points()), 30) == 0);
  CHECK(triangles.position.size() < 30 + 75);
  CHECK(pentagons.largest_hole == 4);
  CHECK(pentagons.position.size() < triangles.position.size());
}

TEST_CASE("with one projection for all three blocks, only 121 of the 125 points differ") {
  Random random{41};
  const std::vector<Point> shared = BentGrid::random_projections(1, random)[0];
  const BentGrid grid(5, {shared, shared, shared}, 12);
  CHECK(std::set<Point>(grid.points.begin(), grid.points.end()).size() == 121);
  CHECK_FALSE(grid.fault_in_position().empty());
}

TEST_CASE("three independent projections pass every check") {
  Random random{42};
  const BentGrid grid(5, BentGrid::random_projections(1, random), 12);
  CHECK(grid.points.size() == 125);
  CHECK((grid.fault_in_position() + grid.fault_in_lines() + grid.fault_in_triples()).empty());
  const oracle::Set set = oracle::exact(grid.points);
  for (const std::vector<Hole>& bundle : grid.lines) {
    CHECK(bundle.size() == 25);
    for (const Hole& line : bundle) REQUIRE(oracle::is_hole(set, line));
  }
}

TEST_CASE("the checks fail when the bend is too strong") {
  Random random{43};
  const BentGrid grid(5, BentGrid::random_projections(1, random), 2);
  CHECK(grid.fault_in_lines() == "a line is no hole");
  CHECK_FALSE(grid.fault_in_triples().empty());
}

TEST_CASE("anti-diagonals are no combinatorial lines, and would give three overlapping holes") {
  Random random{44};
  BentGrid grid(3, BentGrid::random_projections(2, random), 24);
  CHECK(grid.points.size() == 729);
  CHECK(grid.lines[0].size() + grid.lines[1].size() + grid.lines[2].size() == 1701);

  // The lines through the centre of the grid, which is point 364.
  for (std::vector<Hole>& bundle : grid.lines) {
    std::erase_if(bundle, [](const Hole& line) { return line[1] != 364; });
    CHECK(bundle.size() == 3);
  }
  CHECK(grid.fault_in_triples().empty());
  Index step = 2;  // from the word 02 to 11 to 20
  for (std::vector<Hole>& bundle : grid.lines) {
    Hole& line = bundle.emplace_back(Hole{364 - step, 364, 364 + step});
    const auto& p = grid.points;
    if (orientation(p[line[0]], p[line[1]], p[line[2]]) < 0) std::swap(line[0], line[2]);
    step *= 9;
  }
  CHECK_FALSE(grid.fault_in_triples().empty());
}

}  // namespace mblab::plane
