// Theorems 4 and 5, with the counterexamples to their proofs as printed.
#include "plane/makers/cones.hpp"
#include "plane/makers/ladder.hpp"
#include "plane/placing.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/oracle.hpp"

namespace mblab::plane {
namespace {

Settings claim(const std::string& game, const std::string& bias, int k, int t = 1,
               const std::string& breaker = "random") {
  return {{"game", game},           {"bias", bias},     {"k", std::to_string(k)},
          {"t", std::to_string(t)}, {"until", "claim"}, {"breaker", breaker}};
}

void require_true_claim(const Play& game, const Setup& setup) {
  INFO(game.detail);
  REQUIRE(game.outcome == Outcome::maker);
  REQUIRE(game.rounds == setup.bound);
  const oracle::Set set = oracle::exact(game.position.points());
  const Strips& strips = game.claim.strips;
  const Frame& frame = game.claim.frame;
  REQUIRE(static_cast<std::int64_t>(strips.count()) == setup.rules.t);
  for (std::size_t i = 0; i < strips.count(); ++i) {
    REQUIRE(oracle::is_strip(set, frame.shear.exact(), strips[i]));
    if (i == 0) continue;
    REQUIRE(frame.across(game.position[strips[i - 1].back()]) <
            frame.across(game.position[strips[i].front()]));
  }
  const auto is_makers = [&game](Index i) { return game.position.owner(i) == Side::maker; };
  if (setup.rules.has_two_colours()) REQUIRE(std::ranges::all_of(strips.vertices, is_makers));
}

// Plays at random in the base, and by the given rule once Maker has a plan.
class Answering final : public Player {
 public:
  explicit Answering(std::function<Point(const View&, Random&)> rule) : rule_(std::move(rule)) {}
  Move move(const View& view) override {
    return {view.plan == nullptr ? point_in_box(view.position, random_) : rule_(view, random_)};
  }

 private:
  std::function<Point(const View&, Random&)> rule_;
  Random random_{1};
};

Play against(Answering breaker, const Setup& setup) {
  Play game = play_game(setup.rules, *player_for(setup, Side::maker, 1), breaker);
  require_true_claim(game, setup);
  return game;
}

}  // namespace

TEST_CASE("the bounds are the corrected formulas") {
  for (long s = 1; s <= 5; ++s) {
    long power = 1;  // (4s)^(k-2)
    for (int k = 2; k <= 6; ++k, power *= 4 * s) {
      for (const long t : {1, 3}) {
        const Setup setup = setup_for(claim("monochromatic", "1:" + std::to_string(s), k, t));
        REQUIRE(setup.bound == (2 * t * power + s) / (s + 1) + 2 * t * (power - 1) / (4 * s - 1));
      }
    }
  }
  CHECK(setup_for(claim("monochromatic", "1:2", 3)).bound == 8);  // as printed, 22/3
  CHECK(setup_for(claim("monochromatic", "1:3/2", 3)).bound == 9);
  CHECK(setup_for(claim("monochromatic", "1:3", 1, 9)).bound == 3);
  CHECK(setup_for(claim("bichromatic", "1:1", 3)).bound == 10);
  CHECK(setup_for(claim("bichromatic", "1:1", 4)).bound == 37);
  CHECK(setup_for(claim("bichromatic", "1:1", 5)).bound == 144);
  CHECK(setup_for(claim("bichromatic", "1:2", 3)).bound == empty);
  CHECK(setup_for(claim("monochromatic", "1:i", 3)).bound == empty);
}

TEST_CASE("strips meets its bound at every bias, in both games, against every Breaker") {
  const std::vector<std::array<std::string, 2>> games{
      {"monochromatic", "1:1/3"}, {"monochromatic", "1:3/2"}, {"monochromatic", "1:2"},
      {"monochromatic", "1:3"},   {"bichromatic", "1:1/2"},   {"bichromatic", "1:1"},
      {"bichromatic", "1:3/2"},   {"bichromatic", "1:7/4"}};
  std::uint64_t seed = 0;
  for (const auto& [game, bias] : games) {
    for (const std::string& breaker : all_variants(Side::breaker)) {
      for (const auto& [k, t] : {std::pair(1, 3), {2, 2}, {3, 1}, {3, 2}, {4, 1}}) {
        const Settings settings = claim(game, bias, k, t, breaker);
        const Setup setup = setup_for(settings);
        if (setup.rules.most_moves() > (breaker == "piercer" ? 130 : 700)) continue;
        if (searches(*setup.breaker.strategy) && setup.rules.most_moves() > 40) continue;
        CAPTURE(settings, seed);
        require_true_claim(play(settings, ++seed), setup);
      }
    }
  }
}

TEST_CASE("at a whole bias the stabber leaves exactly the guaranteed number") {
  for (const Settings& settings : {claim("monochromatic", "1:2", 5, 1, "stabber"),
                                   claim("monochromatic", "1:3", 4, 2, "stabber"),
                                   claim("bichromatic", "1:1", 6, 1, "stabber")}) {
    const Play game = play(settings, 1);
    REQUIRE(game.levels.size() >= 3);
    for (std::size_t i = 1; i < game.levels.size(); ++i) {
      REQUIRE(game.levels[i].strips == game.levels[i].guaranteed);
    }
  }
}

TEST_CASE("Theorem 4: the new vertex is sought among all points from the tip on") {
  // The strip is points 0 and 1, and the tip is 2. Breaker's point 3 is the first of hers that the
  // cone meets, but with it the tip would be underneath.
  const std::vector<Point> points{{0, 0}, {1, 0}, {-1, -4}, {-2, -1}};
  CHECK_FALSE(oracle::is_strip(oracle::exact(points), 0, std::vector<Index>{3, 0, 1}));
  Columns columns;
  columns.update(points, Frame{});
  CHECK(left_roof(points, columns, std::vector<Index>{0, 1}, columns.rank(2)).left == 2);
}

TEST_CASE("Theorem 4: very deep points left of everything do not make the strips overlap") {
  const Answering far_left([](const View& view, Random& random) {
    return point_near(view.position.set(), {-100, -0x1p200}, 0, 190, random);
  });
  CHECK(against(far_left, setup_for(claim("monochromatic", "1:2", 4, 2))).strips == 4);
}

TEST_CASE("Theorem 4: a point of Breaker's in the cone becomes the new vertex") {
  const Answering beside_tip([](const View& view, Random& random) {
    const Point& tip = view.position[view.plan->tips.back()];
    return deep_point(view.position.set(), Frame{}, tip.x,
                      view.plan->windows[view.plan->tips.size() - 1].right, 50 + random.below(9));
  });
  const Play game = against(beside_tip, setup_for(claim("monochromatic", "1:2", 3)));
  CHECK(game.position.owner(game.claim.strips[0].front()) == Side::breaker);
}

TEST_CASE("Theorem 5: two strips at 1:1 take three pairs, since two points kill one") {
  const Settings settings = claim("bichromatic", "1:1", 3, 2, "stabber");
  CHECK(Ladder(setup_for(settings).rules).needed[2] == 2 * 3);
  CHECK(play(settings, 1).strips == 2);  // of the printed two pairs, one would be left
}

TEST_CASE("Theorem 5: the tilt saves a twin from a point straight below the tip") {
  const Answering below_tip([](const View& view, Random&) {
    const Point& tip = view.position[view.plan->tips.back()];
    return view.plan->frame.at(view.plan->frame.across(tip), 2 * tip.y);
  });
  const Play game = against(below_tip, setup_for(claim("bichromatic", "1:1", 4)));
  CHECK_FALSE(game.claim.frame.is_vertical());
  CHECK(game.levels[1].strips == 11);  // every pair keeps a twin
}

TEST_CASE("at 1:2 with two colours she still beats a random Breaker, but not the flanker") {
  Settings settings = claim("bichromatic", "1:2", 3);
  settings["max_rounds"] = "100";
  CHECK(play(settings, 1).outcome == Outcome::maker);
  settings["breaker"] = "flanker";
  const Play game = play(settings, 1);
  CHECK(game.reason == Reason::max_rounds);
  CHECK(game.levels.size() > 10);
  for (const LevelRecord& level : game.levels) REQUIRE((level.level == 1 || level.strips == 0));
}

TEST_CASE("with two colours, a strip with a vertex of Breaker's is a false claim") {
  for (const Variant variant : {Variant::monochromatic, Variant::bichromatic}) {
    Scripted maker({{0, 0}}, Level{{}, {2, {0, 1}}, 1});
    Scripted breaker({{1, 1}});
    const Rules rules{.variant = variant, .k = 2, .ending = Ending::claim, .max_rounds = 1};
    CHECK(play_game(rules, maker, breaker).outcome ==
          (variant == Variant::bichromatic ? Outcome::maker_forfeit : Outcome::maker));
  }
}

}  // namespace mblab::plane
