// What a set of runs holds together, such as the shards of one experiment. They may be going on.
#pragma once

#include <functional>
#include <set>

#include "core/records.hpp"
#include "store/run_files.hpp"

namespace mblab {

struct Survey {
  struct Run {
    std::filesystem::path output;
    Shard shard;
    std::int64_t threads;
    std::filesystem::file_time_type written;
  };

  // The experiment, as far as any of the files has seen it grow, with the timings of them all.
  Header header;
  std::vector<Run> runs;
  Paths files;  // without damaged parts, of which it warns
  std::set<std::string> commits;
  bool has_copies = false;  // whether some game is in several files

  // How the work is divided now: as in the shard that was written last. 1 if there is none.
  std::int64_t shards() const;
};

// Surveys the outputs that `find` names, and passes the result to `use`. A run that ends meanwhile
// removes files, and both are then done again. Throws InputError if there are no files, if an
// output is damaged, or if the files are not of one experiment.
void with_survey(const std::function<Paths()>& find, const std::function<void(const Survey&)>& use);

// The outputs named, or whose folders of parts are, and their shards. Throws InputError if one has
// no files at all.
Paths runs_named(Paths outputs);

// The numbers of those among so many shards that have games of which `held` knows nothing.
std::vector<std::int64_t> unfinished_shards(const Header& header, const std::vector<IndexSet>& held,
                                            std::int64_t count);

}  // namespace mblab
