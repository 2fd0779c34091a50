// The output of one run, safe against a kill at any moment. Finished games go into immutable part
// files in OUT.parts/, and at the end those are joined into OUT. Appending to a single HDF5 file
// would be simpler, but a kill can then lose even rows that were flushed.
#pragma once

#include <chrono>
#include <cstdio>
#include <functional>
#include <memory>

#include "store/reader.hpp"

namespace mblab {

struct IndexRange {
  std::int64_t begin;
  std::int64_t end;
};

class RunStore {
 public:
  using Visit = std::function<void(const Block&)>;

  // Takes the output for this process, and passes each game that it already holds to `visit`.
  // Throws InputError, having changed no results, if the output cannot be written, is in use, or
  // holds games that are not this experiment's.
  RunStore(std::filesystem::path output, Header header, const Visit& visit);
  RunStore(const RunStore&) = delete;
  RunStore& operator=(const RunStore&) = delete;
  ~RunStore();

  // For each cell, the games still to play.
  std::vector<std::vector<IndexRange>> missing() const;

  // Blocks may come in any order.
  void add(Block block);
  // Writes what `add` has buffered.
  void save();
  // Joins the parts. If games are missing, a later run plays them.
  void finish();

 private:
  using Clock = std::chrono::steady_clock;

  struct Stored {
    std::int64_t cell;  // by this experiment's numbering, which may differ from the file's
    std::size_t file;
    Extent extent;
  };

  void take_folder();
  void adopt(const std::filesystem::path& path, const Visit& visit);
  void adopt_parts(const Visit& visit);
  void sort_stored();
  void join();
  void release_folder();

  std::filesystem::path output_;
  std::filesystem::path folder_;
  Header header_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> lock_{nullptr, std::fclose};

  std::vector<std::filesystem::path> files_;
  std::vector<Stored> stored_;
  bool output_is_current_ = false;

  std::vector<Block> unsaved_;
  std::size_t unsaved_values_ = 0;
  Clock::time_point started_ = Clock::now();
  Clock::time_point last_saved_ = started_;
};

}  // namespace mblab
