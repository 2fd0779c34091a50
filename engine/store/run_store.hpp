// The output of one run, safe against a kill at any moment. Finished games go into part files in
// OUT.parts/, each of which appears whole, by a rename. At the end they are joined into OUT.
// Appending to a single HDF5 file would be simpler, but a kill can then lose rows that were
// flushed.
#pragma once

#include <functional>
#include <set>

#include "core/stopwatch.hpp"
#include "store/output_lock.hpp"
#include "store/packing.hpp"
#include "store/run_files.hpp"
#include "store/stored_games.hpp"

namespace mblab {

class RunStore {
 public:
  using Visit = std::function<void(const Block&)>;

  // Takes the output for this process, and passes each game that it already holds to `visit`.
  // Throws InputError, having changed no results, if the output cannot be written, is in use, or
  // holds games that are not this experiment's.
  RunStore(std::filesystem::path output, Header header, Visit visit);

  // Copies the games that this run still needs from another file, and visits them. Throws
  // DamagedFile or OtherExperiment. Returns why cells of the same name were left out.
  std::set<std::string> copy_from(const std::filesystem::path& file, Need need);

  // For each cell, the games of this shard that are still to play.
  std::vector<std::vector<IndexRange>> missing() const;
  // Of the games that were stored before this run.
  const std::vector<Timing>& earlier_timings() const { return earlier_timings_; }

  // Blocks may come in any order.
  void add(const Block& block, double seconds = 0);
  // Writes what `add` has buffered. The first call writes a part even if that is nothing, so that
  // the run can be seen from outside.
  void save();
  void save_if_due();
  // Joins the parts. If games are missing, a later run plays them.
  void finish();

 private:
  void adopt(const std::filesystem::path& file);
  void adopt_parts();
  void begin_part();

  std::filesystem::path output_;
  OutputLock lock_;
  Header header_;  // with the timings of the open part
  Visit visit_;

  std::vector<IndexSet> held_;
  std::vector<Timing> earlier_timings_;
  std::vector<Timing> own_timings_;
  bool output_is_current_ = false;

  // The open part is written again, with more games each time, until it is full. So a week of slow
  // games leaves a few files, not thousands.
  std::filesystem::path part_;
  Packer packer_;
  KeptGames kept_;
  std::size_t kept_bytes_ = 0;
  bool has_news_ = true;
  Stopwatch started_;
  Stopwatch last_saved_;
  double save_seconds_ = 0;  // that the last one took
};

}  // namespace mblab
