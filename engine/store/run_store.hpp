// The output of one run, safe against a kill at any moment. Finished games go into part files in
// OUT.parts/, each of which appears whole, by a rename. At the end they are joined into OUT.
// Appending to a single HDF5 file would be simpler, but a kill can then lose rows that were
// flushed.
#pragma once

#include <set>

#include "core/stopwatch.hpp"
#include "store/output_lock.hpp"
#include "store/run_files.hpp"
#include "store/stored_games.hpp"

namespace mblab {

class RunStore {
 public:
  // Takes the output for this process, and passes each game that it already holds to `visit`.
  // Throws InputError, having changed no results, if the output cannot be written, is in use, or
  // holds games that are not this experiment's.
  RunStore(std::filesystem::path output, Header header, Visit visit);

  // Copies the games that this run still needs from another file, and visits them. Throws
  // DamagedFile or OtherExperiment. Returns why cells of the same name were left out.
  std::set<std::string> copy_from(const std::filesystem::path& file, Need need);

  // For each cell, the games of this shard that are still to play.
  std::vector<std::vector<IndexRange>> missing() const;
  // Of all the games that are stored.
  const std::vector<Timing>& timings() const { return timings_; }

  // Games may come in any order.
  void add(Pack pack, double seconds = 0);
  // Writes what `add` has buffered. The first call writes a part even if that is nothing, so that
  // the run can be seen from outside.
  void save();
  void save_if_due();
  // Joins the parts, on the header's threads. If games are missing, a later run plays them.
  void finish();

 private:
  void adopt(const std::filesystem::path& file);
  void adopt_parts();
  void begin_part();

  std::filesystem::path output_;
  OutputLock lock_;
  Header header_;  // with the timings of the open part
  Visit visit_;

  std::vector<IndexSet> settled_;  // the games that are stored, or are not in this share
  std::vector<Timing> timings_;
  bool output_is_current_ = false;

  // The open part is written again, with more games each time, until it is full. So a week of slow
  // games leaves a few files, not thousands.
  std::filesystem::path part_;
  std::vector<Pack> packs_;
  KeptGames kept_;
  std::size_t bytes_ = 0;  // of the packs
  std::size_t kept_bytes_ = 0;
  bool has_news_ = true;
  Stopwatch started_;
  Stopwatch last_saved_;
  double save_seconds_ = 0;  // that the last one took
};

}  // namespace mblab
