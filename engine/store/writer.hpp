// Writes one result file, streaming. It appears under its name only when whole and on the disk.
#pragma once

#include <deque>
#include <optional>

#include "core/records.hpp"
#include "store/hdf5.hpp"
#include "store/kept_games.hpp"
#include "store/layout.hpp"

namespace mblab {

// Buffers one column of numbers, and hands it to HDF5 a chunk at a time.
class ColumnWriter {
 public:
  ColumnWriter(const hdf5::Handle& group, Column column)
      : group_(&group), column_(std::move(column)) {}

  // Appends value(0), ..., value(count - 1).
  template <class Value>
  void add(std::int64_t count, Value value);
  void finish();

 private:
  void write(std::size_t rows);

  const hdf5::Handle* group_;
  Column column_;
  hdf5::Handle dataset_;
  std::vector<std::byte> buffer_;
};

class ResultWriter {
 public:
  // `temporary` must be on the same file system as the file's final name.
  ResultWriter(std::filesystem::path temporary, const Header& header,
               Layout layout = Layout::columns);

  void add(const Block& block);
  // In place of the transcripts that came with the blocks.
  void keep(KeptGames games) { kept_ = std::move(games); }
  // Closes, syncs and renames.
  void commit(const std::filesystem::path& path);

 private:
  void write_header(const Header& header);
  void write_timings(const Header& header);
  void write_extents();
  void add_to_columns(const Block& block);
  void add_to_pack(const Block& block);
  void write_pack();

  std::filesystem::path temporary_;
  hdf5::Handle file_;
  struct TableWriter {
    std::string name;
    hdf5::Handle group;
    std::vector<ColumnWriter> columns = {};
    std::int64_t rows = 0;
  };

  std::deque<TableWriter> tables_;  // the games, then the details; columns point at their groups
  std::vector<Extent> extents_;
  KeptGames kept_;
  hdf5::Handle words_;         // open if the file is packed
  std::optional<Block> pack_;  // the games of its last extent
};

}  // namespace mblab
