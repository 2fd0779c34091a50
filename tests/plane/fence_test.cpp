#include <numbers>

#include "core/errors.hpp"
#include "geometry/census.hpp"
#include "plane/breakers/fence_shapes.hpp"
#include "plane/offset.hpp"
#include "plane/placing.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

namespace mblab::plane {
namespace {

using std::numbers::pi;

Settings bichromatic(const std::string& maker, const std::string& breaker, int bias, int k,
                     int rounds) {
  return {{"game", "bichromatic"},  {"maker", maker},
          {"breaker", breaker},     {"bias", "1:" + std::to_string(bias)},
          {"k", std::to_string(k)}, {"max_rounds", std::to_string(rounds)}};
}

double angle_to(const Point& p) { return std::atan2(p.y.approx(), p.x.approx()); }

// From one angle to the other, counterclockwise.
double turn(double from, double to) { return std::fmod(to - from + 4 * pi, 2 * pi); }

}  // namespace

TEST_CASE("the survivors of each round are those of a fresh census") {
  std::int64_t largest = 0;
  for (const std::string& breaker : all_variants(Side::breaker)) {
    for (const std::string& maker : all_variants(Side::maker, Variant::bichromatic)) {
      CAPTURE(maker, breaker);
      const Play game = play(bichromatic(maker, breaker, 2, 20, 14), 3);
      REQUIRE(game.reason == Reason::max_rounds);
      const auto largest_among_first = [&game](std::size_t n) {
        return std::ssize(
            take_census(game.position.points().first(n), game.position.colours().first(n)).largest);
      };
      std::int64_t ever = 0;
      for (std::int64_t round = 1; round <= 14; ++round) {
        std::int64_t recorded = 0;
        for (const Survivor& s : game.survivors) recorded = s.round <= round ? s.hole : recorded;
        REQUIRE(recorded == largest_among_first(3 * round));
        ever = std::max(ever, largest_among_first(3 * round - 2));
      }
      REQUIRE(game.largest_hole == ever);
      largest = std::max(largest, game.surviving_hole);
    }
  }
  CHECK(largest >= 8);
}

TEST_CASE("no hole beyond the proved size survives a fence") {
  const auto [fence, bias, bound] = GENERATE(table<std::string, int, int>({
      {"fence(directions=3)", 6, 5},
      {"fence(directions=5)", 10, 4},
      {"fence(lambda=3)", 6, 8},
      {"fence(lambda=4)", 8, 6},
      {"fence(lambda=5)", 10, 5},
      {"fence", 12, 5},
      {"fence(lambda=9)", 19, 5},
  }));
  std::int64_t largest = 0;
  for (const std::string& maker : all_variants(Side::maker, Variant::bichromatic)) {
    for (std::uint64_t seed = 0; seed < (maker == "infiltrator" ? 3 : 1); ++seed) {
      CAPTURE(fence, maker, seed);
      const Settings settings = bichromatic(maker, fence, bias, bound + 2, 26);
      REQUIRE(setup_for(settings).hole_bound == bound);
      const Play game = play(settings, seed);
      REQUIRE(game.reason == Reason::max_rounds);
      largest = std::max(largest, game.surviving_hole);
    }
  }
  CHECK(largest <= bound);
  CHECK(largest >= 3);
}

TEST_CASE("the infiltrator beats a fence that leaves out either rule") {
  for (const std::string flaw : {"no-refencing", "no-angle-rule"}) {
    for (const std::string kind : {"directions=3", "directions=5", "lambda=6"}) {
      const std::string fence = Call{"fence", {{kind + ",flaw", flaw}}}.str();
      CAPTURE(fence);
      CHECK(play(bichromatic("infiltrator", fence, 12, 11, 40), 1).outcome == Outcome::maker);
    }
  }
}

TEST_CASE("the infiltrator finishes any (k - 1)-hole in the round after it survives") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Play game = play(bichromatic("infiltrator", "piercer", 1, 5, 60), seed);
    REQUIRE(game.outcome == Outcome::maker);
    const auto first = std::ranges::find(game.survivors, 4, &Survivor::hole);
    REQUIRE(first != game.survivors.end());
    REQUIRE(game.rounds == first->round + 1);
  }
}

TEST_CASE("a fence with too little bias is refused") {
  const auto refusal = [](const std::string& fence, const std::string& bias) {
    Settings settings = bichromatic("random", fence, 1, 8, 9);
    settings["bias"] = bias;
    return message_of<InputError>([&] { setup_for(settings); });
  };
  CHECK(mentions(refusal("fence(lambda=6)", "1:23/2"), "at least 1:12"));
  CHECK(mentions(refusal("fence(directions=3)", "1:5"), "at least 1:6"));
  CHECK(mentions(refusal("fence(directions=5)", "1:i^2"), "at least 1:10"));
  CHECK(mentions(refusal("fence(directions=4)", "1:99"), "3 or 5"));
}

TEST_CASE("the paper's fence lies on its circle, and fills each angle that property (⋆) names") {
  // With these twelve directions and unsigned angles, no hexagon would fit.
  std::vector<Point> earlier;
  earlier.reserve(12);
  for (int i = 0; i < 12; ++i) {
    earlier.push_back({std::cos(-55 * i * pi / 180), std::sin(-55 * i * pi / 180)});
  }
  Random random{30};
  for (const int lambda : {3, 4, 6, 7, 50}) {
    const auto shape = regular_fence(lambda);
    PointSet set;
    set.add({0, 0});
    shape->add_centre(earlier, {0, 0});
    std::vector<double> posts;
    for (int number = 0; number < lambda; ++number) {
      const Point p = shape->post(set, 0, {0, 0}, -3, number, random);
      REQUIRE(p.x * p.x + p.y * p.y == 1.0 / 64);
      posts.push_back(angle_to(p));
      REQUIRE(set.add(Point(p)));
    }
    const double sector = 2 * pi / lambda;
    int wide_gaps = 0;
    for (int i = 0; i < lambda; ++i) {
      const double gap = turn(posts[i], posts[(i + 1) % lambda]);
      REQUIRE(gap < sector * 1.03);
      wide_gaps += static_cast<int>(gap > sector);
    }
    CHECK(wide_gaps == 1);
    for (const Point& p : earlier) {
      CHECK(std::ranges::any_of(posts, [&](double a) { return turn(angle_to(p), a) < sector; }));
      CHECK(std::ranges::any_of(posts, [&](double a) { return turn(a, angle_to(p)) < sector; }));
    }
  }
}

TEST_CASE("territories stay apart, and the angle rule bounds every sine") {
  Random random{31};
  for (int trial = 0; trial < 100; ++trial) {
    PointSet set;
    for (int i = 0; i < 8; ++i)
      set.add(point_near(set, {}, -random.below(20), -random.below(20), random));
    const Point& p = set[7];
    const auto squared = [&p](const Point& q) {
      return (q.x - p.x) * (q.x - p.x) + (q.y - p.y) * (q.y - p.y);
    };
    const Rational sine = Rational::power_of_two(least_sine(set.points().first(7), p));
    for (Index a = 0; a < 7; ++a) {
      for (Index b = 0; b < a; ++b) {
        const Rational cross =
            (set[a].x - p.x) * (set[b].y - p.y) - (set[a].y - p.y) * (set[b].x - p.x);
        REQUIRE(sine * sine * squared(set[a]) * squared(set[b]) <= cross * cross);
      }
    }
    for (const auto& shape : {regular_fence(6), fixed_fence(5)}) {
      const int radius = shape->half_distance(p, set[0]);
      const Rational reach = Rational::power_of_two(radius) +
                             Rational::power_of_two(shape->half_gap(p, set[0], radius).value() + 1);
      REQUIRE(reach * reach <= squared(set[0]));
      REQUIRE_FALSE(shape->half_gap(p, set[0], radius + 3));
    }
  }
}

TEST_CASE("the portable trigonometry agrees with the library's") {
  for (double angle = -3.14; angle < 3.14; angle += 0.01) {
    REQUIRE(std::abs(angle_of(std::cos(angle), std::sin(angle)) - angle) < 1e-14);
    REQUIRE(std::abs(tangent(angle / 4) - std::tan(angle / 4)) < 1e-14);
  }
}

}  // namespace mblab::plane
