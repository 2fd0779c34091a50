// Plays an experiment's games in parallel, into a result file.
#pragma once

#include "batch/summary.hpp"

namespace mblab {

struct RunOptions {
  std::filesystem::path output;
  int threads = 1;
  double memory = std::numeric_limits<double>::infinity();  // in bytes
  bool show_progress = false;
  bool stop_on_failure = false;
};

// Plays the games that the output does not hold yet. Returns a tally of all of them for each cell.
// Whatever can be refused is refused, with an InputError, before the first game.
std::vector<Tally> run_experiment(const Experiment& experiment, const RunOptions& options);

// Throws InputError if one game of the cell would not fit in so many bytes.
void check_memory(const Cell& cell, double memory);

}  // namespace mblab
