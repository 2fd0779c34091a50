// The transcripts that a file keeps of outside players' games. For each cell: its worst game, its
// first few forfeits and its first failure. A game that is chosen among all the games is also
// chosen in any part or shard that holds it, so threads, shards and resuming make no difference.
#pragma once

#include <map>
#include <optional>

#include "core/records.hpp"
#include "store/hdf5.hpp"

namespace mblab {

class KeptGames {
 public:
  static constexpr int forfeits_a_cell = 3;

  // Returns whether it is kept, for now.
  bool offer(std::int64_t cell, const KeptGame& game);
  // Writes the group /kept, unless there is nothing to keep.
  void write(const hdf5::Handle& file) const;

 private:
  std::map<std::int64_t, std::map<std::int64_t, KeptGame>> cells_;  // by cell, then by index
};

// A file's group /kept. A transcript is read only when it is asked for.
class KeptReader {
 public:
  KeptReader() = default;
  explicit KeptReader(const hdf5::Handle& file);  // throws hdf5::Error

  std::vector<KeptGame> read(std::int64_t cell, IndexRange indices) const;

 private:
  struct Entry {
    KeptGame game;
    std::int64_t first_byte;
    std::int64_t bytes;
  };

  std::optional<hdf5::ColumnReader> text_;
  std::map<GameAddress, Entry> entries_;
};

}  // namespace mblab
