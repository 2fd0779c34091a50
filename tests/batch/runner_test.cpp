#include "batch/runner.hpp"

#include "batch/replay.hpp"
#include "batch/schedule.hpp"
#include "core/temporary_folder.hpp"
#include "plane/family.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

namespace mblab {
namespace {

plane::Strategy& strategy_named(std::vector<plane::Strategy>& registry, const std::string& name) {
  return *std::ranges::find(registry, name, &plane::Strategy::name);
}

}  // namespace

TEST_CASE("a cheating built-in strategy is a failure, and the batch goes on") {
  std::vector<plane::Strategy> registry = plane::built_in_strategies();
  registry.push_back({.name = "cheat",
                      .side = plane::Side::breaker,
                      .summary = "repeats her first point",
                      .make = [](const plane::Rules&, const Arguments&, Random) {
                        return std::make_unique<plane::Scripted>(std::vector<Point>(2, {7, 7}));
                      }});
  const plane::PlaneFamily family(registry);
  const TemporaryFolder folder;
  const auto tallies =
      run_experiment(
          parse_experiment("k = 5\ngames = 9\nbreaker = ['cheat', 'random']", "e", {}, family),
          {.output = folder / "out.h5", .threads = 2})
          .tallies;
  CHECK(tallies[0].incidents.forfeits.games == 9);
  CHECK(tallies[0].incidents.failures.games == 9);
  CHECK(mentions(tallies[0].first_failure, "'cheat' forfeited (repeated point)"));
  CHECK(tallies[1].matches.count(Outcome::maker) == 9);
  CHECK(tallies[1].incidents.failures.games == 0);
  CHECK(mentions(replay(ResultReader(folder / "out.h5"), {0, 3}, family), "repeats move 1"));
}

TEST_CASE("outlasting a proved bound is a failure, and being cut off before it is not") {
  std::vector<plane::Strategy> registry = plane::built_in_strategies();
  strategy_named(registry, "strips").bound = [](const plane::Rules&, const Arguments&) {
    return 25;
  };
  const plane::PlaneFamily family(registry);
  for (const int max_rounds : {24, 25, 99}) {
    const TemporaryFolder folder;
    const std::string text = "k = 4\nuntil = 'claim'\nmax_rounds = " + std::to_string(max_rounds);
    const auto tallies =
        run_experiment(parse_experiment(text, "e", {}, family), {.output = folder / "out.h5"})
            .tallies;
    CHECK(tallies[0].cut_off() == 100);
    CHECK(tallies[0].incidents.failures.games == (max_rounds < 25 ? 0 : 100));
  }
}

TEST_CASE("a replay by a build that plays differently fails loudly") {
  const plane::PlaneFamily family;
  const TemporaryFolder folder;
  run_experiment(parse_experiment("k = 5\nuntil = 'claim'\nbreaker = 'stabber'", "e", {}, family),
                 {.output = folder / "out.h5"});
  const ResultReader reader(folder / "out.h5");

  std::vector<plane::Strategy> registry = plane::built_in_strategies();
  strategy_named(registry, "stabber").make = [](const plane::Rules&, const Arguments&, Random) {
    return std::make_unique<plane::Scripted>(std::vector<Point>());
  };
  const auto replay_error = [&] {
    return message_of<std::exception>([&] {
      replay(reader, {0, 0}, plane::PlaneFamily(registry));
    });
  };
  CHECK(mentions(replay_error(), "differs from its record"));
  strategy_named(registry, "stabber").version = 99;
  CHECK(mentions(replay_error(), "in the file and 99 now"));
}

TEST_CASE("a sweep that cannot fit in memory is refused before anything is written") {
  const plane::PlaneFamily family;
  const TemporaryFolder folder;
  const Experiment experiment =
      parse_experiment("[[sweep]]\nk = 3\n[[sweep]]\nk = 12\nuntil = 'claim'", "e", {}, family);
  const auto refusal = [&](double games_that_fit) {
    const double memory = games_that_fit * experiment.cells[1]->bytes;
    return message_of<InputError>([&] {
      run_experiment(experiment, {.output = folder / "out.h5", .threads = 8, .memory = memory});
    });
  };
  CHECK(refusal(0.5).starts_with("e:3: one game needs"));
  CHECK(mentions(refusal(2.5), "use --threads 2"));
  CHECK(std::filesystem::is_empty(folder / ""));
}

TEST_CASE("running out of memory in one game loses none of the finished ones") {
  std::vector<plane::Strategy> registry = plane::built_in_strategies();
  bool has_memory = false;
  plane::Strategy& stabber = strategy_named(registry, "stabber");
  stabber.make = [&has_memory, make = stabber.make](const plane::Rules& rules,
                                                    const Arguments& arguments, Random random) {
    if (rules.k == 3 && !has_memory) throw std::bad_alloc();
    return make(rules, arguments, random);
  };
  const plane::PlaneFamily family(registry);
  const TemporaryFolder folder;
  // The longer games are played first.
  const Experiment experiment =
      parse_experiment("k = [3, 4]\nuntil = 'claim'\nbreaker = 'stabber'", "e", {}, family);
  const RunResult broken = run_experiment(experiment, {.output = folder / "out.h5"});
  CHECK(broken.ending == RunResult::broken);
  CHECK(broken.error.starts_with("out of memory"));
  has_memory = true;
  const RunResult resumed = run_experiment(experiment, {.output = folder / "out.h5"});
  CHECK(resumed.ending == RunResult::finished);
  CHECK(resumed.played == 100);
}

TEST_CASE("the schedule covers each missing game once, longest games first") {
  const plane::PlaneFamily family;
  const Experiment experiment =
      parse_experiment("k = [3, 10]\nuntil = 'claim'\ngames = 10002", "e", {}, family);
  Schedule schedule(experiment.header, {{{5, 10'000}, {10'001, 10'002}}, {{0, 3}}},
                    std::numeric_limits<double>::infinity());
  std::vector<std::pair<std::int64_t, std::int64_t>> games;
  while (const auto unit = schedule.next(true)) {
    for (std::int64_t i = unit->games.begin; i < unit->games.end; ++i) {
      games.emplace_back(-unit->cell, i);
    }
  }
  CHECK(games.size() == 9995 + 1 + 3);
  CHECK(schedule.games() == std::ssize(games));
  CHECK(std::ranges::adjacent_find(games, std::greater_equal<>()) == games.end());
}

// Threads are simulated. The guesses put the cells in the right order, and are up to 50 times low.
TEST_CASE("under a time limit every cell is played early, and the threads still end together") {
  const std::vector<std::pair<double, std::int64_t>> cells{
      {1e-5, 20'000'000}, {40, 2}, {1e-3, 300'000}, {1, 600}, {0.1, 1}, {5, 90}};
  Header header;
  std::vector<std::vector<IndexRange>> missing;
  double all_seconds = 0;
  for (const auto& [seconds, games] : cells) {
    header.cells.push_back({"", games, {}});
    header.timings.push_back({seconds < 1 ? seconds / 50 : seconds});
    missing.push_back({{0, games}});
    all_seconds += seconds * static_cast<double>(games);
  }
  for (const int threads : {1, 2, 16}) {
    const double fair_end = all_seconds / threads;
    Schedule schedule(header, missing, all_seconds / 2);
    std::vector<double> free_at(threads);
    std::vector<IndexSet> played(cells.size());
    for (;;) {
      const auto thread = std::ranges::min_element(free_at);
      const std::optional<Unit> unit = schedule.next((thread - free_at.begin()) % 2 == 0);
      if (!unit) break;
      const double each = cells[unit->cell].first;
      const auto games = std::clamp<std::int64_t>(std::llround(0.1 / each), 1, unit->games.size());
      const IndexRange range{unit->games.begin, unit->games.begin + games};
      if (range.begin == 0) CHECK(*thread < fair_end / 20);
      if (!played[unit->cell].present(range).empty()) FAIL("a game is played twice");
      played[unit->cell].add(range);
      schedule.report(*unit, games, each * static_cast<double>(games));
      *thread += each * static_cast<double>(games);
    }
    for (std::size_t c = 0; c < cells.size(); ++c) CHECK(played[c].absent(missing[c][0]).empty());
    CHECK(std::ranges::max(free_at) < fair_end + 0.1);
  }
}

}  // namespace mblab
