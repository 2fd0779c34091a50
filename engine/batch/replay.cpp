#include "batch/replay.hpp"

#include <fmt/format.h>

#include "batch/experiment.hpp"
#include "store/compatibility.hpp"

namespace mblab {
namespace {

// The one game, as a block of its own.
Block stored_game(const ResultReader& reader, GameAddress address) {
  for (const Extent& extent : reader.extents()) {
    const std::int64_t offset = address.index - extent.first_index;
    if (extent.cell != address.cell || offset < 0 || offset >= extent.games.count) continue;
    return reader.read(extent).slice({address.index, address.index + 1});
  }
  const CellRecord& cell = reader.header().cells[address.cell];
  if (address.index < cell.games) {
    throw InputError(fmt::format("{} is partial, and lacks game {} of cell {}",
                                 reader.path().string(), address.index, cell.key));
  }
  throw InputError(fmt::format("{} has no game {} in cell {}, whose indices run from 0 to {}",
                               reader.path().string(), address.index, cell.key, cell.games - 1));
}

std::string first_difference(const Schema& schema, const Block& stored, const Block& played) {
  for (std::size_t c = 0; c < schema.games.size(); ++c) {
    if (stored.games[0][c] == played.games[0][c]) continue;
    return fmt::format("{} is {} in the file and {} now", schema.games[c].name, stored.games[0][c],
                       played.games[0][c]);
  }
  return "the course of the game differs";
}

}  // namespace

GameAddress address_of_row(const ResultReader& reader, std::int64_t row) {
  std::int64_t rows = 0;
  for (const Extent& extent : reader.extents()) {
    rows += extent.games.count;
    if (row < rows) return {extent.cell, extent.first_index + row - extent.games.first};
  }
  throw InputError(fmt::format("{} has no row {}: its rows run from 0 to {}",
                               reader.path().string(), row, rows - 1));
}

GameAddress address_in_cell(const ResultReader& reader, const std::string& key,
                            std::int64_t index) {
  const std::vector<CellRecord>& cells = reader.header().cells;
  for (std::int64_t c = 0; c < std::ssize(cells); ++c) {
    if (cells[c].key == key) return {c, index};
  }
  throw InputError(fmt::format("{} has no cell '{}': `mblab export` prints the keys, as `cell`",
                               reader.path().string(), key));
}

std::string replay(const ResultReader& reader, GameAddress address, const Family& family) {
  const Header& header = reader.header();
  const Block stored = stored_game(reader, address);
  const CellRecord& record = header.cells[address.cell];
  const std::unique_ptr<Cell> cell = family.make_cell(settings_of(record));
  if (differing_field(record, cell->record) != nullptr) {
    throw InputError(
        fmt::format("this build cannot replay that game of {}: {}. Use the build that "
                    "the file's `commit` attribute names",
                    reader.path().string(), difference(record, cell->record)));
  }

  std::string transcript;
  if (const std::string change = change_in(*cell, header, stored, &transcript); !change.empty()) {
    throw std::runtime_error(
        fmt::format("the replay of game {} of cell {} differs from its record: {}", address.index,
                    record.key, change));
  }
  return transcript;
}

std::string change_in(const Cell& cell, const Header& header, const Block& game,
                      std::string* transcript) {
  Block played(header.schema, game.cell, game.first_index);
  cell.play(header.seed, game.first_index, played, transcript);
  return played == game ? "" : first_difference(header.schema, game, played);
}

}  // namespace mblab
