#include "batch/runner.hpp"

#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <numeric>

#include "batch/progress.hpp"
#include "batch/schedule.hpp"

namespace mblab {
namespace {

std::string gibibytes(double bytes) { return fmt::format("{:.2f} GiB", bytes / 0x1p30); }

// At worst, the largest games are all played at once.
void check_memory(const Experiment& experiment, const RunOptions& options) {
  std::vector<std::size_t> order(experiment.cells.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return experiment.cells[a]->bytes > experiment.cells[b]->bytes;
  });
  const std::string& origin = experiment.origins[order[0]];
  try {
    check_memory(*experiment.cells[order[0]], options.memory);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", origin, error.what()));
  }
  int playing = 0;
  double bytes = 0;
  for (const std::size_t c : order) {
    const Cell& cell = *experiment.cells[c];
    for (std::int64_t game = 0; game < cell.record.games && playing < options.threads; ++game) {
      bytes += cell.bytes;
      if (bytes > options.memory) {
        throw InputError(
            fmt::format("{}: a game of this sweep needs about {} of memory, and {} threads would "
                        "not fit in the "
                        "{} available: use --threads {}",
                        origin, gibibytes(experiment.cells[order[0]]->bytes), options.threads,
                        gibibytes(options.memory), playing));
      }
      ++playing;
    }
  }
}

// Three stages: hand out a unit, play it, collect its block. Only the middle one runs in parallel,
// and the number of blocks in flight is bounded.
void play_all(const Experiment& experiment, Schedule& schedule, int threads,
              const std::atomic<bool>& stop, const std::function<void(Block)>& collect) {
  const auto hand_out = [&](tbb::flow_control& flow) {
    const std::optional<Unit> unit = stop ? std::nullopt : schedule.next();
    if (!unit) flow.stop();
    return unit.value_or(Unit{});
  };
  const auto play = [&experiment](const Unit& unit) {
    Block block(experiment.header.schema, unit.cell, unit.games.begin);
    for (std::int64_t index = unit.games.begin; index < unit.games.end; ++index) {
      experiment.cells[unit.cell]->play(experiment.header.seed, index, block, nullptr);
    }
    return block;
  };
  // Enough that the other threads keep playing while one writes a part.
  const std::size_t in_flight = 64 * static_cast<std::size_t>(threads);
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute([&] {
    using tbb::filter_mode;
    tbb::parallel_pipeline(
        in_flight, tbb::make_filter<void, Unit>(filter_mode::serial_out_of_order, hand_out) &
                       tbb::make_filter<Unit, Block>(filter_mode::parallel, play) &
                       tbb::make_filter<Block, void>(filter_mode::serial_out_of_order, collect));
  });
}

}  // namespace

void check_memory(const Cell& cell, double memory) {
  if (cell.bytes <= memory) return;
  throw InputError(
      fmt::format("one game needs about {} of memory, and {} is available: lower k, t or "
                  "max_rounds, or ask for more memory",
                  gibibytes(cell.bytes), gibibytes(memory)));
}

std::vector<Tally> run_experiment(const Experiment& experiment, const RunOptions& options) {
  check_memory(experiment, options);
  std::vector<Tally> tallies(experiment.cells.size());
  std::atomic<bool> stop = false;
  const auto count = [&](const Block& block) {
    tallies[block.cell].add(*experiment.cells[block.cell], block);
    if (options.stop_on_failure && tallies[block.cell].failures > 0) stop = true;
  };
  RunStore store(options.output, experiment.header, count);
  Schedule schedule(experiment, store.missing());

  std::optional<Progress> progress;
  if (options.show_progress) {
    std::int64_t stored = 0;
    for (const Tally& tally : tallies) stored += tally.games;
    fmt::print(stderr, "{} cells: {} games stored, {} to play on {} thread{}\n", tallies.size(),
               stored, schedule.games(), options.threads, options.threads == 1 ? "" : "s");
    if (schedule.games() > 0) progress.emplace(schedule.games(), schedule.nanoseconds());
  }
  play_all(experiment, schedule, options.threads, stop, [&](Block block) {
    const std::int64_t games = block.games.rows();
    const double cost = static_cast<double>(games) * experiment.cells[block.cell]->nanoseconds;
    count(block);
    store.add(std::move(block));
    if (progress) progress->advance(games, cost);
  });
  for (std::size_t c = 0; c < tallies.size() && !stop; ++c) {
    if (tallies[c].games != experiment.header.cells[c].games) {
      throw std::logic_error("the run ended with games missing");
    }
  }
  store.finish();
  return tallies;
}

}  // namespace mblab
