#include "batch/replay.hpp"

#include <fmt/format.h>

#include "store/compatibility.hpp"

namespace mblab {
namespace {

// The one game, as a block of its own.
Block stored_game(const ResultReader& reader, GameAddress address) {
  for (const Extent& extent : reader.extents()) {
    const std::int64_t offset = address.index - extent.first_index;
    if (extent.cell != address.cell || offset < 0 || offset >= extent.games.count) continue;
    const Block all = reader.read(extent);
    Block one(reader.header().schema, address.cell, address.index);
    one.games.values.assign(all.games[offset].begin(), all.games[offset].end());
    for (std::size_t d = 0; d < all.details.size(); ++d) {
      std::vector<std::int64_t>& values = one.details[d].values;
      for (std::int64_t i = 0; i < all.details[d].rows(); ++i) {
        const Row row = all.details[d][i];
        if (row[0] != offset) continue;
        values.push_back(0);
        values.insert(values.end(), row.begin() + 1, row.end());
      }
    }
    return one;
  }
  const CellRecord& cell = reader.header().cells[address.cell];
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
  Settings settings;
  for (const Field& field : record.fields) {
    if (!field.text().empty()) settings[field.name] = field.text();
  }
  const std::unique_ptr<Cell> cell = family.make_cell(settings);
  if (const std::string cause = difference(record, cell->record); !cause.empty()) {
    throw InputError(
        fmt::format("this build cannot replay that game of {}: {}. Use the build that "
                    "the file's `commit` attribute names",
                    reader.path().string(), cause));
  }

  Block played(header.schema, address.cell, address.index);
  std::string transcript;
  cell->play(header.seed, address.index, played, &transcript);
  if (played != stored) {
    throw std::runtime_error(
        fmt::format("the replay of game {} of cell {} differs from its record: {}", address.index,
                    record.key, first_difference(header.schema, stored, played)));
  }
  return transcript;
}

}  // namespace mblab
