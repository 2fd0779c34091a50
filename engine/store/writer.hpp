// Writes one result file, streaming. It appears under its name only when whole and on the disk.
#pragma once

#include <optional>

#include "core/output_file.hpp"
#include "store/kept_games.hpp"
#include "store/packing.hpp"
#include "store/workers.hpp"

namespace mblab {

class ResultWriter {
 public:
  // `temporary` must be on the same file system as the file's final name. So many other threads
  // unpack and compress the columns.
  ResultWriter(std::filesystem::path temporary, const Header& header, int threads = 1);

  void add(const SharedPack& pack);
  // A part has all its games from one call of this instead. They stay packed.
  void add_as_part(const std::vector<Pack>& packs, KeptGames kept);
  // Closes, syncs and renames. The file gets the permissions of `model`, if that exists.
  void commit(const std::filesystem::path& path, const std::filesystem::path& model = {});

 private:
  // One table of a pack. It is a copy, since a table with few rows would otherwise keep all the
  // other tables in memory while its batch fills.
  struct Piece {
    std::vector<std::uint64_t> words;
    std::int64_t rows;
    std::int64_t games;
    GameAddress first;
    std::int64_t first_game;  // its row in the file
  };
  // Consecutive rows of one table, which a worker turns into chunks.
  struct Batch {
    std::vector<Piece> pieces;
    std::int64_t skipped = 0;  // rows of the first piece that an earlier batch had
    std::int64_t rows = 0;
  };
  struct TableWriter {
    Detail format;
    hdf5::Handle group;
    std::vector<hdf5::Handle> datasets = {};
    std::int64_t chunk_rows = 0;
    Batch waiting = {};
  };

  void write_batch(std::size_t table, bool is_last);
  std::vector<hdf5::Chunks> compress(std::size_t table, const Batch& batch) const;

  Draft draft_;
  hdf5::Handle file_;
  Schema schema_;
  std::vector<TableWriter> tables_;  // the games, then the details
  std::int64_t games_ = 0;
  std::vector<Outline> outlines_;
  KeptGames kept_;
  int threads_;
  std::optional<Workers> workers_;  // None for a part, since they would limit the playing threads.
};

}  // namespace mblab
