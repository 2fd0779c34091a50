#include "solver/bounds.hpp"

#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <future>

#include "core/files.hpp"
#include "core/stopwatch.hpp"
#include "core/units.hpp"
#include "solver/checkpoint.hpp"

namespace mblab::solver {
namespace {

class Solver {
 public:
  Solver(const Game& game, const SolveOptions& options) : game_(game), options_(options) {
    if (std::filesystem::exists(options.checkpoint))
      load_checkpoint(options.checkpoint, game, solved_);
    for (const std::filesystem::path& path : options.reuse) load_checkpoint(path, game, solved_);
    if (!options.checkpoint.empty()) check_can_replace(options.checkpoint);
  }

  Bounds run() {
    try {
      options_.only ? static_cast<void>(ask(*options_.only)) : close_in();
    } catch (const Interrupted&) {
      bounds_.was_stopped = true;
    }
    bounds_.positions = effort_.positions;
    return std::move(bounds_);
  }

 private:
  // Round by round, so that the work is no more than the answer needs. If Breaker is not proved to
  // last through a round, she will not be for a later one.
  void close_in() {
    bool breaker_may_last = true;
    for (int rounds = 1; rounds <= std::min(options_.max_rounds, game_.last_round()); ++rounds) {
      if (breaker_may_last && ask({rounds, Side::breaker, false})) continue;
      if (ask({rounds, Side::maker, false})) return;
      breaker_may_last = breaker_may_last && ask({rounds, Side::breaker, true});
      if (!breaker_may_last && ask({rounds, Side::maker, true})) return;
    }
  }

  bool ask(Question question) {
    Table table(options_.memory);
    for (const auto& [key, answer] : solved_[question]) table.add(key, answer);
    Search search(game_, question, table, effort_, options_.shard);
    const Stopwatch watch;
    const bool wins = watched(question, table, [&search] { return search.prover_wins(); });
    if (options_.shard.count > 1) return false;
    if (options_.show_progress && (watch.seconds() > 0.5 || options_.only)) {
      fmt::print(stderr, "{}: {}, in {}\n", words_for(question), wins ? "proved" : "not proved",
                 duration_text(watch.seconds()));
    }
    if (!wins) return false;
    const bool is_upper = question.prover == Side::maker;
    Proof proof{question.rounds + (is_upper ? 0 : 1), {}};
    if (options_.wants_certificate) {
      proof.entries = watched(question, table, [&search] { return strategy_of(search); });
    }
    (is_upper ? bounds_.proved.upper : bounds_.proved.lower) = std::move(proof);
    return true;
  }

  // Does the work on other threads, while this one minds the clock.
  template <class Work>
  std::invoke_result_t<Work> watched(Question question, const Table& table, Work work) {
    auto result = std::async(std::launch::async, [&] { return arena_.execute(work); });
    const Stopwatch watch;
    double next_report = 2;
    while (result.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
      if (options_.should_stop && options_.should_stop()) effort_.stop = true;
      if (watch.seconds() < next_report) continue;
      next_report = std::min(2 * next_report, next_report + 300);
      if (options_.show_progress) {
        fmt::print(stderr, "{}: searching for {}, {} positions so far\n", words_for(question),
                   duration_text(watch.seconds()), effort_.positions.load());
      }
      try {
        remember(question, table);
      } catch (...) {
        effort_.stop = true;
        throw;
      }
    }
    remember(question, table);
    return result.get();
  }

  // The largest positions are too many to keep, and the quickest to solve again.
  void remember(Question question, const Table& table) {
    if (options_.checkpoint.empty()) return;
    std::vector<std::pair<Key, Answer>>& kept = solved_[question];
    kept.clear();
    const std::int64_t largest =
        std::max<std::int64_t>(game_.points_before(question.rounds) - 4, 9);
    table.for_each([&](const Key& key, Answer answer) {
      if (size_of(key) <= largest) kept.emplace_back(key, answer);
    });
    save_checkpoint(options_.checkpoint, game_, solved_);
  }

  std::string words_for(Question question) const {
    return fmt::format("r({}) {} {}, by {} moves", game_.k,
                       question.prover == Side::maker ? "<=" : ">", question.rounds,
                       question.with_corners ? "region" : "lexicographic");
  }

  const Game& game_;
  const SolveOptions& options_;
  tbb::global_control limit_{tbb::global_control::max_allowed_parallelism,
                             static_cast<std::size_t>(options_.threads)};
  tbb::task_arena arena_{options_.threads};
  Solved solved_;
  Effort effort_;
  Bounds bounds_{{game_}};
};

}  // namespace

Bounds solve(const Game& game, const SolveOptions& options) { return Solver(game, options).run(); }

}  // namespace mblab::solver
