#include "batch/runner.hpp"
#include "benchmarks/harness.hpp"
#include "core/machine.hpp"
#include "core/temporary_folder.hpp"
#include "plane/family.hpp"
#include "store/merge.hpp"
#include "store/run_store.hpp"

namespace mblab::benchmarks {
namespace {

Experiment short_games(const Family& family, int k, std::int64_t games) {
  return parse_experiment(fmt::format("k = {}\ngames = {}", k, games), "e", {}, family);
}

}  // namespace

void many_games() {
  const plane::PlaneFamily family;
  const TemporaryFolder folder;
  const auto run = [&](std::int64_t games) {
    return cost_of([&] {
      run_experiment(short_games(family, 5, games),
                     {.output = folder / std::to_string(games), .threads = 2});
    });
  };
  const Cost few = run(1'000'000);
  const Cost many = run(10'000'000);
  at_most("memory of 10 million games, MB", many.megabytes, 200,
          fmt::format("{:.0f} MB for 1 million; {:.1f} s", few.megabytes, many.seconds));
  at_most("bytes a game", static_cast<double>(file_size(folder / "10000000")) / 1e7, 20, "");
}

// Everything that the store does, from the first part to the join, beside the games that it stores.
void storage_share() {
  const plane::PlaneFamily family;
  for (const auto& [k, millions] : {std::pair{5, 10}, {5, 1}, {6, 1}, {7, 1}}) {
    const std::int64_t games = std::int64_t{millions} << 20;
    const Experiment experiment = short_games(family, k, games);
    const TemporaryFolder folder;
    RunStore store(folder / "out.h5", experiment.header, [](const Block&) {});
    double playing = 0;
    double storing = 0;
    for (std::int64_t first = 0; first < games; first += 2048) {
      Block block(experiment.header.schema, 0, first);
      playing += processor_seconds_for([&] {
        for (std::int64_t i = first; i < first + 2048; ++i)
          experiment.cells[0]->play(1, i, block, nullptr);
      });
      storing += processor_seconds_for([&] {
        store.add(packed(block));
        store.save_if_due();
      });
    }
    storing += processor_seconds_for([&] { store.finish(); });
    at_most(fmt::format("storage, % of the time, k={}, {} million games", k, millions),
            100 * storing / (storing + playing), 10,
            fmt::format("{:.2f} us to store a game, {:.2f} us to play it", 1e6 * storing / games,
                        1e6 * playing / games));
  }
}

// The thread that starts a run does all that only one thread can: it makes every call of HDF5, and
// adds up the tallies. Its saves go on beside the games, and the rest holds up the whole run.
void serial_share() {
  // It notes that thread's processor time at the first game and at the last.
  struct Noting : Cell {
    double now() const {
      timespec time{};
      clock_gettime(clock, &time);
      return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
    }
    void play(std::uint64_t seed, std::int64_t index, Block& block, std::string* text) const final {
      if (index == 0) at_first = now();
      real->play(seed, index, block, text);
      if (index + 1 == real->record.games) at_last = now();
    }

    std::unique_ptr<Cell> real;
    clockid_t clock = 0;
    mutable double at_first = 0;
    mutable double at_last = 0;
  };
  constexpr std::int64_t games = 20'000'000;
  const plane::PlaneFamily family;
  Experiment experiment =
      parse_experiment(fmt::format("k = 7\nmaker = 'random'\ngames = {}", games), "e", {}, family);
  std::unique_ptr<Cell> real = std::exchange(experiment.cells[0], std::make_unique<Noting>());
  auto& cell = dynamic_cast<Noting&>(*experiment.cells[0]);
  cell.real = std::move(real);
  pthread_getcpuclockid(pthread_self(), &cell.clock);

  const TemporaryFolder folder;
  const RunOptions options{.output = folder / "out.h5", .threads = thread_budget()};
  const double start = cell.now();
  const double all = processor_seconds_for([&] { run_experiment(experiment, options); });
  const double saving = cell.at_last - cell.at_first;
  const double serial = cell.now() - start - saving;
  const auto note = [&](double seconds) {
    return fmt::format("{:.1f} ns of {:.0f} ns a game", 1e9 * seconds / games, 1e9 * all / games);
  };
  at_most("serial share of a run at k=7, %", 100 * serial / all, 1, note(serial));
  observed("saving, on one thread beside the games, %", 100 * saving / all, note(saving));
}

void merging() {
  const plane::PlaneFamily family;
  const auto merge_of = [&family](std::int64_t shards) {
    const TemporaryFolder folder;
    cost_of([&] {
      const Experiment experiment = short_games(family, 5, shards * 10'000);
      for (Shard shard{0, shards}; shard.number < shards; ++shard.number) {
        run_experiment(
            experiment,
            {.output = shard_output(folder / "out.h5", shard), .threads = 2, .shard = shard});
      }
    });
    return cost_of([&] { merge({folder / "out.h5"}, folder / "out.h5", false); });
  };
  const Cost few = merge_of(100);
  const Cost many = merge_of(1000);
  observed("merging 1,000 shards / 100, of 10,000 games each", many.seconds / few.seconds,
           fmt::format("{:.1f} s / {:.1f} s", many.seconds, few.seconds));
  at_most("memory of that merge, MB", many.megabytes, 200,
          fmt::format("{:.0f} MB for 100", few.megabytes));
}

}  // namespace mblab::benchmarks
