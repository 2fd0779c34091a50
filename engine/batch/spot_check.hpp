// Before a run builds on stored games, it plays a few of them again. That catches a build whose
// strategy was changed without a new version number.
#pragma once

#include "batch/experiment.hpp"

namespace mblab {

class SpotCheck {
 public:
  // Keeps the first few games of each cell.
  void offer(const Block& block);

  // Takes a fraction of a second, first on the cells that have games left. Throws InputError.
  void check(const Experiment& experiment, const std::vector<std::vector<IndexRange>>& missing,
             const std::vector<Timing>& timings, const std::filesystem::path& output) const;

 private:
  std::map<std::int64_t, std::vector<Block>> games_;
};

}  // namespace mblab
