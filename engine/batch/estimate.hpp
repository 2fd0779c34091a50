// What an experiment will cost, from a short sample of each cell on this machine.
#pragma once

#include "batch/experiment.hpp"

namespace mblab {

struct Estimate {
  enum Basis : std::uint8_t {
    sampled,       // from whole games
    extrapolated,  // no game ended in time: from the first rounds of one
    unknown        // not even those ended in time: the figures are lower bounds
  };

  Basis basis = unknown;
  std::int64_t sample = 0;  // whole games played
  double mean_seconds = 0;
  double longest_seconds = 0;
  double bytes = 0;  // the most that one game took
};

// Gives no game more than `patience` seconds. It forks, so call it before any thread is started.
std::vector<Estimate> estimate(const Experiment& experiment, const Family& family, int processes,
                               double patience);

}  // namespace mblab
