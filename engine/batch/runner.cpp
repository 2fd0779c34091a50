// The workers play units of games, and tally and pack them. The calling thread takes the packs from
// a queue and alone handles the store, so no worker waits for the disk. A third thread watches for
// the time limit and for signals.
#include "batch/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "batch/memory.hpp"
#include "batch/progress.hpp"
#include "batch/schedule.hpp"
#include "batch/spot_check.hpp"
#include "core/signals.hpp"
#include "core/stopwatch.hpp"
#include "game/outside/attempts.hpp"
#include "store/run_store.hpp"
#include "store/workers.hpp"

namespace mblab {
namespace {

constexpr std::chrono::milliseconds tick(20);
// A signal that stops a job may reach an outside player first. A player who catches it may then
// seem to have crashed, and not every crash is tried again (see outside/attempts.hpp). So forfeits
// wait this long before they are stored, and a signal in that time discards them.
constexpr double probation_seconds = 0.3;

struct Played {
  Pack pack;
  Tally tally;
  double seconds;
  Stopwatch age = {};
};

class Run {
 public:
  Run(const Experiment& experiment, const RunOptions& options)
      : experiment_(experiment),
        options_(options),
        result_{std::vector<Tally>(experiment.cells.size())} {}

  RunResult run() {
    const std::jthread watcher([this](const std::stop_token& stop) { watch(stop); });
    Header header = experiment_.header;
    header.shard = options_.shard;
    header.threads = options_.threads;
    open_store(header);
    Schedule schedule(header, store_->missing(), options_.seconds * options_.threads);
    samples_.check(experiment_, store_->missing(), store_->timings(), options_.output);
    if (schedule.games() > 0) store_->save();
    if (options_.show_progress) show_plan(schedule);
    play_all(schedule);
    RunResult result = conclude();
    if (players_error_ && caught_signal() == 0) std::rethrow_exception(players_error_);
    return result;
  }

 private:
  // While playing, the watcher may save too, so the store is then under the mutex.
  enum class Phase : std::uint8_t { reading, playing, joining, over };

  RunResult conclude() {
    std::unique_lock lock(mutex_);
    progress_.reset();
    if (result_.played > 0) write([this] { store_->save(); });
    const bool is_whole = std::ranges::all_of(store_->missing(), &std::vector<IndexRange>::empty);
    if (!is_whole && !stop_) throw std::logic_error("the run ended with games missing");
    if (result_.ending == RunResult::finished ||
        (is_whole && result_.ending != RunResult::broken)) {
      phase_ = Phase::joining;
      lock.unlock();
      store_->finish();
      lock.lock();
      result_.ending = RunResult::finished;
    }
    phase_ = Phase::over;
    return result_;
  }

  void open_store(const Header& header) {
    store_.emplace(options_.output, header, [this](const Block& block) {
      const std::scoped_lock lock(mutex_);
      result_.tallies[block.cell] += tally_of(block);
      samples_.offer(block);
    });
    for (const std::filesystem::path& run : options_.predecessors)
      copy_from(run, Need::every_cell, "remove it, or choose another output with -o");
    for (const std::filesystem::path& run : options_.reuse)
      copy_from(run, Need::some_cell, "leave out --reuse");
    for (const std::string& cause : not_reused_)
      fmt::print(stderr, "mblab: note: games are not reused where {}\n", cause);
  }

  void copy_from(const std::filesystem::path& run, Need need, const char* cure) {
    for (const std::filesystem::path& file : files_of(run)) {
      try {
        not_reused_.merge(store_->copy_from(file, need));
      } catch (const OtherExperiment& error) {
        throw InputError(fmt::format("{}. It is left as it is: {}", error.what(), cure));
      } catch (const InputError& error) {
        fmt::print(stderr, "mblab: note: {}; its games are not reused\n", error.what());
      }
    }
  }

  void show_plan(const Schedule& schedule) {
    std::int64_t stored = 0;
    for (const Tally& tally : result_.tallies) stored += tally.games;
    const Shard shard = options_.shard;
    fmt::print(stderr, "{}{} cells: {} games stored, {} to play on {} thread{}\n",
               shard.count > 1 ? fmt::format("shard {}/{}, ", shard.number, shard.count) : "",
               result_.tallies.size(), stored, schedule.games(), options_.threads,
               options_.threads == 1 ? "" : "s");
    if (schedule.games() > 0) progress_.emplace(schedule.games(), schedule.expected_seconds());
  }

  void play_all(Schedule& schedule) {
    Workers workers(options_.threads);
    const auto work = [&](bool from_quick_end) {
      try {
        play_units(schedule, from_quick_end);
      } catch (const std::exception& error) {
        give_up(error);
      }
      const std::scoped_lock lock(queue_mutex_);
      ++workers_done_;
      queue_changed_.notify_all();
      return [] {};
    };
    try {
      for (int i = 0; i < options_.threads; ++i) workers.start(std::bind_front(work, i % 2 == 0));
    } catch (...) {
      stop_ = true;  // Those that did start would wait for room in the queue for ever.
      throw;
    }
    for (;;) {
      const bool have_ended = wait_for_workers();
      std::unique_lock lock(mutex_);
      phase_ = Phase::playing;
      write([this] {
        collect();
        store_->save_if_due();
      });
      if (have_ended && (on_probation_.empty() || !can_write_)) return;
      lock.unlock();
      if (have_ended) std::this_thread::sleep_for(tick);
    }
  }

  // Waits for a tick at most, and returns whether they have all ended.
  bool wait_for_workers() {
    std::unique_lock lock(queue_mutex_);
    queue_changed_.wait_for(lock, tick, [this] {
      return queue_.size() >= max_queue() / 2 || workers_done_ == options_.threads;
    });
    queue_changed_.notify_all();  // There may be games that were given back, or the run may stop.
    return workers_done_ == options_.threads;
  }

  // Enough that the workers keep playing while a part is written.
  std::size_t max_queue() const { return 256 * static_cast<std::size_t>(options_.threads); }

  void play_units(Schedule& schedule, bool from_quick_end) {
    Block block(experiment_.header.schema, 0, 0);
    for (std::unique_lock lock(queue_mutex_); !stop_;) {
      const bool has_room = queue_.size() < max_queue();
      const std::optional<Unit> unit = has_room ? schedule.next(from_quick_end) : std::nullopt;
      if (!unit) {
        // Another worker may still give games back.
        if (has_room && units_in_play_ == 0) return;
        queue_changed_.wait(lock);
        continue;
      }
      ++units_in_play_;
      lock.unlock();
      const double seconds = play(*unit, block);
      Played played{packed(block), tally_of(block), seconds};
      lock.lock();
      --units_in_play_;
      schedule.report(*unit, block.games.rows(), seconds);
      if (block.games.rows() > 0) queue_.push_back(std::move(played));
      if (queue_.size() == max_queue() / 2) queue_changed_.notify_all();
    }
  }

  // Fills the block, whose memory is used again, and returns the seconds taken. If the games are
  // much slower than expected, it leaves some of them.
  double play(const Unit& unit, Block& block) {
    block.cell = unit.cell;
    block.first_index = unit.games.begin;
    block.games.values.clear();
    for (Table& detail : block.details) detail.values.clear();
    block.kept.clear();
    const Stopwatch watch;
    const std::int64_t last_tick = ticks_ + 4;
    try {
      for (std::int64_t index = unit.games.begin; index < unit.games.end && !stop_; ++index) {
        experiment_.cells[unit.cell]->play(experiment_.header.seed, index, block, nullptr);
        if (ticks_ > last_tick) break;
      }
    } catch (const SettingError& error) {  // A player refuses a game as too large.
      stop_for<InputError>(error, "with smaller games, --reuse copies the cells that stay");
    } catch (const InputError& error) {  // An outside player was edited, or no longer starts.
      stop_for(error, "with the player as it was, the same command resumes");
    } catch (const outside::Disturbed& error) {
      stop_for(error, "the same command resumes");
    }
    return watch.seconds();
  }

  Tally tally_of(const Block& block) {
    Tally tally;
    tally.add(*experiment_.cells[block.cell], experiment_.header.schema, block);
    if (options_.stop_on_failure && tally.incidents.failures.games > 0) stop_ = true;
    return tally;
  }

  // The run ends as at a time limit, and then throws an error of the same kind.
  template <class Error>
  void stop_for(const Error& error, const char* cure) {
    const std::scoped_lock lock(mutex_);
    players_error_ = std::make_exception_ptr(
        Error(fmt::format("{}. The games before that are kept: {}", error.what(), cure)));
    stop_ = true;
  }

  // Left to unwind the run, an exception would take the unsaved games of all threads with it.
  void give_up(const std::exception& error) {
    const bool lacks_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    const std::scoped_lock lock(mutex_);
    if (result_.ending == RunResult::broken) return;
    result_.ending = RunResult::broken;
    result_.error = fmt::format(
        "{}. The games saved so far are kept, and the same command resumes from them",
        lacks_memory ? "out of memory: use fewer threads or smaller games" : error.what());
    stop_ = true;
  }

  void collect() {
    std::unique_lock lock(queue_mutex_);
    std::vector<Played> queue = std::exchange(queue_, {});
    lock.unlock();
    queue_changed_.notify_all();
    for (Played& played : queue) {
      if (std::ranges::any_of(played.pack.kept, &KeptGame::is_forfeit)) {
        on_probation_.push_back(std::move(played));
      } else {
        accept(played);
      }
    }
    if (result_.ending == RunResult::signal) on_probation_.clear();
    for (; !on_probation_.empty() && on_probation_.front().age.seconds() > probation_seconds;
         on_probation_.pop_front()) {
      accept(on_probation_.front());
    }
  }

  void accept(Played& played) {
    const std::int64_t cell = played.pack.outline.first.cell;
    const std::int64_t games = played.tally.games;
    result_.tallies[cell] += played.tally;
    result_.played += games;
    store_->add(std::move(played.pack), played.seconds);
    const double expected = experiment_.header.timings[cell].expected;
    if (progress_) progress_->advance(games, static_cast<double>(games) * expected);
  }

  // An exception would have to wait for the games in progress.
  template <class Write>
  void write(Write action) {
    if (!can_write_) return;
    try {
      action();
    } catch (const std::exception& error) {
      result_.ending = RunResult::broken;
      result_.error = error.what();
      can_write_ = false;
      stop_ = true;
    }
  }

  // Stops the run, and abandons it if some game does not end soon after.
  void watch(const std::stop_token& done) {
    std::optional<Stopwatch> since_told;
    std::unique_lock lock(mutex_);
    std::condition_variable_any alarm;
    for (; !done.stop_requested() && phase_ != Phase::over; ++ticks_) {
      if (result_.ending == RunResult::finished && started_.seconds() > options_.seconds) {
        result_.ending = RunResult::time_limit;
      }
      if (caught_signal() != 0 && result_.ending != RunResult::broken)
        result_.ending = RunResult::signal;
      if (result_.ending != RunResult::finished) {
        stop_ = true;
        if (!since_told) since_told.emplace();
      }
      // The time limit spares the join, or a run that has played every game might never end.
      const bool is_spared = phase_ == Phase::joining && result_.ending == RunResult::time_limit;
      const bool is_late = since_told && since_told->seconds() > 1 && !is_spared;
      if (is_late && phase_ == Phase::playing) {
        write([this] {
          collect();
          store_->save();
        });
      }
      if (is_late && options_.abandon) options_.abandon(result_);
      alarm.wait_for(lock, done, tick, [] { return false; });
    }
  }

  const Experiment& experiment_;
  const RunOptions& options_;
  Stopwatch started_;
  std::optional<RunStore> store_;
  std::set<std::string> not_reused_;
  SpotCheck samples_;
  std::optional<Progress> progress_;

  std::mutex mutex_;
  Phase phase_ = Phase::reading;
  bool can_write_ = true;
  RunResult result_;
  std::deque<Played> on_probation_;
  std::exception_ptr players_error_;

  // Every game reads these two, so they have a cache line to themselves.
  alignas(64) std::atomic<bool> stop_ = false;
  std::atomic<std::int64_t> ticks_ = 0;  // the watcher's, and cheaper to read than a clock

  alignas(64) std::mutex queue_mutex_;  // It guards the schedule too.
  std::condition_variable queue_changed_;
  std::vector<Played> queue_;
  int units_in_play_ = 0;
  int workers_done_ = 0;
};

}  // namespace

RunResult run_experiment(const Experiment& experiment, const RunOptions& options) {
  check_memory(experiment, options.threads, options.memory);
  return Run(experiment, options).run();
}

}  // namespace mblab
