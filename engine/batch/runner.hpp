// Plays an experiment's games in parallel, into a result file.
#pragma once

#include "batch/experiment.hpp"
#include "batch/tally.hpp"
#include "store/run_files.hpp"

namespace mblab {

struct RunResult {
  enum Ending : std::uint8_t { finished, signal, time_limit, broken };

  std::vector<Tally> tallies;  // for each cell, of all the games that the output holds
  Ending ending = finished;
  std::string error = {};  // why it is broken
  std::int64_t played = 0;
};

struct RunOptions {
  std::filesystem::path output;
  int threads = 1;
  double memory = std::numeric_limits<double>::infinity();  // in bytes
  bool show_progress = false;
  bool stop_on_failure = false;
  Shard shard = {};
  // Games are copied, and not played again, from other runs of this experiment, and from those
  // cells of any other runs that are the same here.
  Paths predecessors = {};
  Paths reuse = {};
  // The run stops after this long, or at a signal (see signals.hpp), and keeps the finished games.
  double seconds = std::numeric_limits<double>::infinity();
  // A move cannot be interrupted, and one may take hours. If a run has not stopped a second after
  // it was told to, another thread saves the finished games and calls this, which must end the
  // process.
  std::function<void(const RunResult&)> abandon = {};
};

// Plays the games that the output does not hold yet. Whatever can be refused is refused, with an
// InputError, before the first game. Only an outside player can give cause for one later.
RunResult run_experiment(const Experiment& experiment, const RunOptions& options);

}  // namespace mblab
