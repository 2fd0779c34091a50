#include <set>

#include "core/errors.hpp"
#include "plane/exhaust/leaves.hpp"
#include "plane/exhaust/tree.hpp"
#include "plane/family.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/oracle.hpp"

namespace mblab::plane {
namespace {

// For each of the first points, its side of every line through two earlier ones.
std::vector<int> orientations_among(const Position& position, Index count) {
  const oracle::Set set = oracle::exact(position.points().first(count));
  std::vector<int> signs;
  for (Index c = 0; c < count; ++c) {
    for (Index b = 0; b < c; ++b) {
      for (Index a = 0; a < b; ++a) signs.push_back(oracle::orientation(set[a], set[b], set[c]));
    }
  }
  return signs;
}

// `strips` without one detail of the proof: a point straight below an end of a strip does not take
// that end's place. So Breaker can kill both twins with one point, but only on the tip's column.
class WithoutReplacement final : public Player {
 public:
  explicit WithoutReplacement(std::unique_ptr<Player> strips) : strips_(std::move(strips)) {}

  Move move(const View& view) override { return strips_->move(view); }
  const Plan* plan() const override { return strips_->plan(); }

  const Level* end_round(const View& view) override {
    if (plan() == nullptr) return strips_->end_round(view);
    const Plan before = *plan();
    const Level* level = strips_->end_round(view);
    if (level == nullptr) return nullptr;
    const auto is_planned = [&before](Index i) {
      return std::ranges::count(before.strips.vertices, i) + std::ranges::count(before.tips, i) > 0;
    };
    level_ = *level;
    level_.strips.vertices.clear();
    for (std::size_t i = 0; i < level->strips.count(); ++i) {
      if (std::ranges::all_of(level->strips[i], is_planned)) level_.strips.add(level->strips[i]);
    }
    return &level_;
  }

 private:
  std::unique_ptr<Player> strips_;
  Level level_;
};

// Plays straight below the newest point.
class Underminer final : public Player {
 public:
  Move move(const View& view) override {
    const Point& last = view.position[view.position.size() - 1];
    return {{last.x + (view.plan == nullptr ? 0x1p-12 : 0), last.y - 1 - last.x * last.x}};
  }
};

std::vector<Strategy> with_weakened_strips() {
  Strategy weakened = registry().front();
  weakened.name = "weakened";
  weakened.make = [make = weakened.make](const Rules& rules, const Arguments& arguments,
                                         Random random) {
    return std::make_unique<WithoutReplacement>(make(rules, arguments, random));
  };
  Strategy underminer{.name = "underminer", .side = Side::breaker, .summary = "", .make = {}};
  underminer.make = [](auto&&...) { return std::make_unique<Underminer>(); };
  return {registry().front(), weakened, underminer};
}

TEST_CASE("the leaves of a tree are all the ways to place its points, once each") {
  const Setup setup = setup_for(
      {{"k", "9"}, {"maker", "random"}, {"bias", "1:4"}, {"max_rounds", "1"}, {"depth", "4"}});
  const Tree tree(setup, 1, 2);
  REQUIRE(tree.leaves() == 1 * 2 * 7 * 18);
  std::set<std::vector<int>> seen;
  for (std::int64_t leaf = 0; leaf < tree.leaves(); ++leaf) {
    seen.insert(orientations_among(tree.play(leaf, false).position, 5));
  }
  CHECK(std::ssize(seen) == tree.leaves());
  CHECK_THROWS_AS(tree.play(tree.leaves(), false), InputError);
}

TEST_CASE("a line that ends early is one leaf") {
  // Of the 7 faces of a triangle, 3 give a 4-hole. In the other 4 the game goes on.
  const Setup setup = setup_for({{"k", "4"}, {"maker", "random"}, {"bias", "1:4"}, {"depth", "4"}});
  const Tree tree(setup, 1, 1);
  REQUIRE(tree.leaves() == 2 * (3 + 4 * 18));
  std::map<Index, int> by_points;
  for (std::int64_t leaf = 0; leaf < tree.leaves(); ++leaf) {
    ++by_points[tree.play(leaf, false).position.size()];
  }
  CHECK(by_points == std::map<Index, int>{{4, 2 * 3}, {5, 2 * 4 * 18}});
}

TEST_CASE("exhaust finds the losing lines of a weakened Maker, which lie on a side line") {
  const std::vector<Strategy> strategies = with_weakened_strips();
  const PlaneFamily family(strategies);
  // Breaker has played under the first tip, and her last move is still to come.
  Settings settings{
      {"k", "3"}, {"until", "claim"}, {"breaker", "underminer"}, {"after", "11"}, {"depth", "1"}};
  const auto leaves_of = [&](const char* maker) {
    settings["maker"] = maker;
    return play_leaves(*family.make_cell(settings), family.schema(), 1, {}, 2);
  };
  const Leaves sound = leaves_of("strips");
  CHECK(sound.tally.games > 1145);
  CHECK(sound.tally.matches.wins.count == sound.tally.games);
  const Leaves weakened = leaves_of("weakened");
  CHECK(weakened.lost > 0);
  CHECK(weakened.tally.incidents.failures.games == weakened.lost);
  CHECK(weakened.worst_transcript.find("maker-forfeit") != std::string::npos);

  StartFiles starts;
  const Setup setup = read_setup(settings, strategies, starts);
  const Play worst = Tree(setup, 1, 1).play(weakened.worst_index, false);
  const Points points = worst.position.points();
  CHECK(std::ranges::count(points, points.back().x, &Point::x) == 2);
}

TEST_CASE("every strategy that may finish a game can take it over") {
  const Side side = GENERATE(Side::maker, Side::breaker);
  const Variant game = GENERATE(Variant::monochromatic, Variant::bichromatic, Variant::one_round);
  for (const std::string& finisher : all_variants(side, game)) {
    if (finisher.starts_with("fence") || finisher.starts_with("hales-jewett")) continue;
    Settings settings{{"game", variant_names()[static_cast<int>(game)]},
                      {"k", "5"},
                      {"bias", game == Variant::one_round ? "1:2" : "1:3/2"},
                      {"max_rounds", "5"},
                      {"side", name_of(side)},
                      {"after", "4"},
                      {"depth", "1"},
                      {"finisher", finisher}};
    if (game == Variant::one_round) settings["n"] = "6";
    const Setup setup = setup_for(settings);
    const Tree tree(setup, 1, 1);
    for (std::int64_t leaf = 0; leaf < tree.leaves(); leaf += 1 + tree.leaves() / 4) {
      const Play played = tree.play(leaf, false);
      CAPTURE(finisher, leaf, played.detail);
      CHECK(!is_forfeit(played.outcome));
    }
  }
}

TEST_CASE("a Maker who does not repeat her moves is refused") {
  std::vector<Strategy> strategies = registry();
  Strategy& erratic =
      strategies.emplace_back(*std::ranges::find(registry(), "random", &Strategy::name));
  erratic.name = "erratic";
  erratic.make = [make = erratic.make, games = std::uint64_t{0}](
                     const Rules& rules, const Arguments& arguments, Random) mutable {
    return make(rules, arguments, Random{++games});
  };
  StartFiles starts;
  const Setup setup =
      read_setup({{"k", "5"}, {"maker", "erratic"}, {"depth", "2"}}, strategies, starts);
  CHECK_THROWS_AS(Tree(setup, 1, 1).play(0, false), InputError);
}

}  // namespace
}  // namespace mblab::plane
