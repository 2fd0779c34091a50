// How far a run has come, from its files and those of its shards. It may be going on.
#pragma once

#include <filesystem>
#include <optional>

#include "store/incidents.hpp"

namespace mblab {

struct Status {
  struct OfCell {
    std::int64_t done = 0;
    std::int64_t left = 0;
    double seconds_left = 0;  // for one thread
  };

  Header header;  // its shard is the one that the counts are for
  std::vector<OfCell> cells;
  OfCell total;
  std::vector<Incidents> cell_incidents;
  Incidents incidents;
  bool is_joined = false;  // the output itself holds every game
  std::int64_t running_processes = 0;
  // Those at work, or else those that would be if every unfinished run were started again.
  std::int64_t threads = 0;
  std::int64_t shards = 1;
  std::vector<std::int64_t> unfinished_shards;

  std::optional<double> eta() const;
};

// Throws InputError if a merge of its files would, except for missing games.
Status status_of(const std::filesystem::path& output);

}  // namespace mblab
