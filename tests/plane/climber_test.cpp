#include "geometry/predicates.hpp"
#include "plane/placing.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/oracle.hpp"

namespace mblab::plane {
namespace {

Settings climb(const std::string& maker, int k, const std::string& breaker, Settings more = {}) {
  more.insert(
      {{"maker", maker}, {"k", std::to_string(k)}, {"breaker", breaker}, {"until", "claim"}});
  return more;
}

void require_true_win(const Settings& settings, std::uint64_t seed) {
  const Setup setup = setup_for(settings);
  const Play game = play(settings, seed);
  CAPTURE(described(setup.record, {"", {}, {}, {"game", "k", "t", "bias", "maker", "breaker"}}),
          seed, game.detail);
  REQUIRE(game.outcome == Outcome::maker);
  REQUIRE(game.rounds <= setup.bound);
  std::vector<Hole> holes{game.hole};
  if (setup.rules.t > 1) {
    holes.clear();
    for (std::size_t i = 0; i < game.claim.strips.count(); ++i) {
      holes.emplace_back(game.claim.strips[i].begin(), game.claim.strips[i].end())
          .push_back(*game.apex);
    }
  }
  REQUIRE(std::ssize(holes) == setup.rules.t);
  const oracle::Set set = oracle::exact(game.position.points());
  for (const Hole& hole : holes) {
    REQUIRE(std::ssize(hole) == setup.rules.k + (setup.rules.t > 1 ? 1 : 0));
    REQUIRE(oracle::is_hole(set, hole));
    for (const Index vertex : hole) REQUIRE(game.position.is_usable(vertex));
  }
}

}  // namespace

TEST_CASE("the bounds of twins are the closed forms of the proof") {
  for (const std::int64_t s : {1, 2, 5}) {
    std::int64_t power = 1;
    for (int k = 4; k <= 9; ++k, power *= 2 * s + 1) {
      const std::int64_t base = (power + 2 + s) / (s + 1);
      CHECK(setup_for(climb("twins", k, "random", {{"bias", "1:" + std::to_string(s)}})).bound ==
            base + (power - 1) / (2 * s) + 1);
    }
  }
  for (const auto& [k, rounds] : {std::pair(5, 12), {6, 33}, {7, 96}, {8, 285}}) {
    CHECK(setup_for(climb("twins", k, "random", {{"game", "bichromatic"}})).bound == rounds);
  }
}

TEST_CASE("the bound of arches grows by at most 6 for every two vertices") {
  const auto bound = [](int k) { return setup_for(climb("arches", k, "random")).bound; };
  CHECK(bound(10) == 77);
  for (int k = 4; k <= 21; ++k) CHECK(bound(k + 2) <= 6 * bound(k));
}

TEST_CASE("against the stabber, twins and arches keep just what is guaranteed, in doubles") {
  for (const std::string maker : {"twins", "arches"}) {
    for (int k = 5; k <= 10; ++k) {
      const Play game = play(climb(maker, k, "stabber"), k);
      REQUIRE(game.rounds == setup_for(climb(maker, k, "stabber")).bound);
      for (const LevelRecord& level : std::span(game.levels).subspan(1)) {
        REQUIRE(level.strips == level.guaranteed);
      }
      REQUIRE(game.position.set().is_on_parabola());
    }
  }
}

TEST_CASE("the Makers round an apex win within their bounds, against every Breaker") {
  const std::string maker = GENERATE("twins", "arches", "adaptive", "adaptive(watch=0)");
  Random random{3};
  for (const Variant game : {Variant::monochromatic, Variant::bichromatic}) {
    if (maker == "arches" && game == Variant::bichromatic) continue;
    const std::vector<std::string> breakers{"random",
                                            "random(where=near)",
                                            "stabber",
                                            "flanker",
                                            "piercer",
                                            "spoiler",
                                            "spoiler(bits=1)",
                                            "spoiler(bits=600)",
                                            "spoiler(trick=deep)",
                                            "spoiler(trick=line)"};
    for (const std::string& breaker : breakers) {
      for (const std::string bias : {"1:1", "2:1", "1:3/2", "1:2"}) {
        const bool is_mono = game == Variant::monochromatic;
        if (!is_mono && bias == "1:2") continue;
        const int t = random.below(4) == 0 ? 2 : 1;
        const int k = 3 + random.below(t > 1 ? 1 : (is_mono ? 4 : 3) + (maker == "arches" ? 2 : 0));
        require_true_win(climb(maker, k, breaker,
                               {{"game", variant_names()[static_cast<int>(game)]},
                                {"bias", bias},
                                {"t", std::to_string(t)}}),
                         random.next());
      }
    }
  }
}

TEST_CASE("where nothing is proved, they play on without a false claim") {
  for (const std::string maker : {"twins", "arches", "adaptive"}) {
    const Settings growing{{"bias", "1:i"}, {"max_rounds", "30"}};
    const Settings fast{{"game", "bichromatic"}, {"bias", "1:2"}, {"max_rounds", "60"}};
    for (const Settings& rules : {growing, fast}) {
      if (maker == "arches" && rules == fast) continue;
      for (const std::string breaker : {"stabber", "flanker", "spoiler"}) {
        const Play game = play(climb(maker, 6, breaker, rules), 1);
        REQUIRE((game.outcome == Outcome::maker || game.reason == Reason::max_rounds));
      }
    }
  }
}

TEST_CASE("adaptive wins in the round after a hole first lacks only one vertex") {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const Play game = play(climb("adaptive", 6, seed % 2 == 0 ? "random" : "piercer"), seed);
    const oracle::Set all = oracle::exact(game.position.points());
    for (std::int64_t round = 1; round < game.rounds; ++round) {
      const bool could_win = !oracle::holes({all.begin(), all.begin() + 2 * round}, 5).empty();
      REQUIRE(could_win == (round + 1 == game.rounds));
    }
  }
}

TEST_CASE("a false hole forfeits the game") {
  class Claimer final : public Player {
   public:
    explicit Claimer(Hole hole) : hole_(std::move(hole)) {}
    Move move(const View& view) override {
      const std::array<Point, 4> corners{Point{0, 0}, {9, 1}, {8, 7}, {1, 8}};
      return {corners.at(view.round - 1), "", view.round == 4 ? hole_ : none_};
    }

   private:
    Hole hole_;
    Hole none_;
  };
  const auto outcome = [](const Hole& hole, const Point& third) {
    Claimer maker(hole);
    Scripted breaker({{20, 3}, {25, 31}, third});
    return play_game(setup_for(climb("twins", 4, "random",
                                     {{"max_rounds", "4"}, {"game", "bichromatic"}}))
                         .rules,
                     maker, breaker)
        .outcome;
  };
  CHECK(outcome({0, 2, 4, 6}, {-5, 17}) == Outcome::maker);
  CHECK(outcome({0, 2, 4, 6}, {3, 5}) == Outcome::maker_forfeit);
  for (const Hole& wrong :
       {Hole{0, 4, 2, 6}, {0, 2, 4}, {0, 2, 4, 99}, {0, 2, 0, 2}, {2, 1, 3, 4}}) {
    CHECK(outcome(wrong, {-5, 17}) == Outcome::maker_forfeit);
  }
}

TEST_CASE("a strip round an apex is a hole with it") {
  Random random{6};
  int strips = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    PointSet set;
    for (int i = 0; i < 7; ++i) set.add(point_in_unit_square(set, random));
    Columns columns;
    columns.update(set.points(), {0, Frame::Apex{0, 1}});
    const Hole chain{1, 2 + random.below(5U), random.below(7U)};
    const bool is_clockwise = orientation(set[0], set[1], set[chain[1]]) < 0 &&
                              orientation(set[1], set[chain[1]], set[chain[2]]) < 0 &&
                              orientation(set[0], set[chain[1]], set[chain[2]]) < 0;
    const bool expected =
        is_clockwise && oracle::is_hole(oracle::exact(set.points()), {0, 1, chain[1], chain[2]});
    REQUIRE(is_strip(set.points(), columns, chain) == expected);
    strips += static_cast<int>(expected);
  }
  CHECK(strips > 20);
}

}  // namespace mblab::plane
