#include "plane/placing.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

namespace mblab::plane {
namespace {

// Stands for a user's Maker, who has no `clone`. A `Quirk` may replace any of its moves.
class Uncloned final : public Player {
 public:
  using Quirk = std::function<std::optional<Point>(const View&)>;

  Uncloned(std::unique_ptr<Player> maker, Quirk quirk)
      : maker_(std::move(maker)), quirk_(std::move(quirk)) {}

  Move move(const View& view) override {
    std::optional<Point> point = quirk_ ? quirk_(view) : std::nullopt;
    return point ? Move{std::move(*point)} : maker_->move(view);
  }
  const Plan* plan() const override { return maker_->plan(); }
  const Level* end_round(const View& view) override { return maker_->end_round(view); }

 private:
  std::unique_ptr<Player> maker_;
  Quirk quirk_;
};

Play hunt(const Setup& setup, std::uint64_t seed) {
  return play_game(setup.rules, *player_for(setup, Side::maker, seed),
                   *player_for(setup, Side::breaker, seed), true);
}

Play hunt_uncloned(Setup setup, std::uint64_t seed, const Uncloned::Quirk& quirk = {}) {
  Strategy users = *setup.maker.strategy;
  users.make = [make = users.make, quirk](const Rules& rules, const Arguments& arguments,
                                          Random random) {
    return std::make_unique<Uncloned>(make(rules, arguments, random), quirk);
  };
  setup.maker.strategy = &users;
  return hunt(setup, seed);
}

std::ptrdiff_t unforeseen(const Play& game) { return std::ranges::count(game.notes, "unforeseen"); }

}  // namespace

TEST_CASE("hunter foresees every Maker, and clones give the same game as replays") {
  const auto [variant, bias, until, start] =
      GENERATE(table<Variant, std::string, std::string, std::string>({
          {Variant::monochromatic, "1:1", "first-hole", ""},
          {Variant::monochromatic, "2:1", "claim", ""},
          {Variant::monochromatic, "1:1+1/i", "first-hole", "0 0 maker\n7 1 breaker\n2 5 maker\n"},
          {Variant::bichromatic, "1:3/2", "first-hole", ""},
          {Variant::bichromatic, "1:1", "claim", "0 0 maker\n7 1 breaker\n2 5 maker\n"},
      }));
  for (const std::string& maker : all_variants(Side::maker, variant)) {
    CAPTURE(variant, bias, until, maker);
    Settings settings{{"game", name_of(variant)},
                      {"k", variant == Variant::bichromatic ? "5" : "7"},
                      {"bias", bias},
                      {"until", until},
                      {"maker", maker},
                      {"breaker", "hunter(nodes=3,rounds=20)"},
                      {"max_rounds", "20"}};
    if (!start.empty()) settings["start_points"] = start;
    const Setup setup = setup_for(settings);
    const Play game = hunt(setup, 1);
    REQUIRE_FALSE(is_forfeit(game.outcome));
    REQUIRE(unforeseen(game) == 0);
    REQUIRE(std::ranges::equal(game.position.points(), hunt_uncloned(setup, 1).position.points()));
  }
}

TEST_CASE("raising a limit continues hunter's game") {
  const std::string until = GENERATE("first-hole", "claim");
  const std::string bias = GENERATE("1:1", "1:1+1/i");
  const auto limited = [&](const std::string& limit, const std::string& value) {
    return play({{"k", "9"},
                 {"maker", "adaptive"},
                 {"breaker", "hunter(nodes=4,rounds=30)"},
                 {"until", until},
                 {"bias", bias},
                 {limit, value}},
                2);
  };
  const Play whole = limited("max_rounds", "100");
  REQUIRE(whole.outcome == Outcome::maker);
  for (const Play& part :
       {limited("max_rounds", "3"), limited("max_rounds", "6"), limited("max_bits", "8")}) {
    REQUIRE(part.outcome == Outcome::unfinished);
    REQUIRE(std::ranges::equal(part.position.points(),
                               whole.position.points().first(part.position.size())));
  }
}

TEST_CASE("hunter outlasts potential, and reaches the certified lower bounds") {
  std::int64_t lead = 0;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const auto rounds = [seed](const std::string& k, const std::string& breaker) {
      return play({{"k", k}, {"maker", "greedy"}, {"breaker", breaker}}, seed).rounds;
    };
    CHECK(rounds("7", "hunter") >= 7);
    const std::int64_t held = rounds("8", "hunter");
    CHECK(held >= 8);
    lead += held - rounds("8", "potential");
  }
  CHECK(lead >= 4);
}

TEST_CASE("in a claim game hunter does as well as the best attack on the plan") {
  // Theorem 3 guarantees one strip, and Figure 5 shows that Breaker holds out at 1:2.
  const Settings settings{{"k", "4"}, {"until", "claim"}, {"breaker", "hunter(nodes=4,rounds=40)"}};
  CHECK(play(settings, 1).strips == 1);
  Settings faster = settings;
  faster.insert({{"game", "bichromatic"}, {"bias", "1:2"}, {"max_rounds", "80"}});
  CHECK(play(faster, 1).reason == Reason::max_rounds);
}

TEST_CASE("hunter steers into a line that Maker forfeits") {
  const Setup setup = setup_for({{"k", "9"}, {"maker", "random"}, {"breaker", "hunter(nodes=16)"}});
  // This Maker repeats a point in round 5, but only if Breaker's last one is left of the one
  // before.
  const auto flaw = [](const View& view) -> std::optional<Point> {
    const Points points = view.position.points();
    if (view.round != 5 || points.back().x > points[points.size() - 2].x) return std::nullopt;
    return points[0];
  };
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    CHECK(hunt_uncloned(setup, seed, flaw).outcome == Outcome::maker_forfeit);
  }
}

TEST_CASE("hunter plays on when Maker departs from the foreseen line") {
  const Setup setup = setup_for({{"k", "8"}, {"maker", "random"}, {"breaker", "hunter(nodes=4)"}});
  Random shared{5};  // by all copies of Maker, so that none repeats another
  const Play game = hunt_uncloned(setup, 1, [&](const View& view) -> std::optional<Point> {
    if (view.round != 4) return std::nullopt;
    return point_in_box(view.position, shared);
  });
  CHECK(game.outcome == Outcome::maker);
  CHECK(game.notes[5] == "foreseen");
  CHECK(game.notes[7] == "unforeseen");
  CHECK(game.rounds >= 8);
}

}  // namespace mblab::plane
