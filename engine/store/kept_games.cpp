#include "store/kept_games.hpp"

#include <algorithm>
#include <array>

#include "store/column.hpp"

namespace mblab {
namespace {

constexpr std::array kept_columns{"cell", "index", "badness", "forfeit", "failure", "bytes"};
constexpr std::size_t text_chunk_bytes = 1 << 15;

}  // namespace

bool KeptGames::offer(std::int64_t cell, const KeptGame& game) {
  std::map<std::int64_t, KeptGame>& games = cells_[cell];
  games.emplace(game.index, game);
  // Of equally bad games, this finds the first.
  const std::int64_t worst =
      std::ranges::max_element(games, {}, [](const auto& g) { return g.second.badness; })->first;
  int forfeits = 0;
  int failures = 0;
  for (auto entry = games.begin(); entry != games.end();) {
    const bool is_early_forfeit = entry->second.is_forfeit && ++forfeits <= forfeits_a_cell;
    const bool is_first_failure = entry->second.is_failure && ++failures == 1;
    const bool stays = entry->first == worst || is_early_forfeit || is_first_failure;
    entry = stays ? std::next(entry) : games.erase(entry);
  }
  return games.contains(game.index);
}

void KeptGames::write(const hdf5::Handle& file) const {
  if (cells_.empty()) return;
  hdf5::Handle group = hdf5::create_group(file, "kept");
  hdf5::Handle text = hdf5::create_column(group, "text", 1, text_chunk_bytes);
  std::vector<std::array<std::int64_t, kept_columns.size()>> rows;
  for (const auto& [cell, games] : cells_) {
    for (const auto& [index, game] : games) {
      rows.push_back({cell, index, game.badness, game.is_forfeit ? 1 : 0, game.is_failure ? 1 : 0,
                      std::ssize(game.transcript)});
      hdf5::append(text, std::as_bytes(std::span(game.transcript)));
    }
  }
  text.close();
  for (std::size_t c = 0; c < kept_columns.size(); ++c) {
    write_number_column(group, kept_columns[c], rows, [c](const auto& row) { return row[c]; });
  }
  group.close();
}

KeptReader::KeptReader(const hdf5::Handle& file) {
  if (!hdf5::has_member(file, "kept")) return;
  const hdf5::Handle group = hdf5::open(file, "kept");
  text_.emplace(hdf5::open(group, "text"));
  std::array<std::vector<std::int64_t>, kept_columns.size()> columns;
  for (std::size_t c = 0; c < columns.size(); ++c) {
    columns[c] = hdf5::read_numbers(hdf5::open(group, kept_columns[c]));
    if (columns[c].size() != columns[0].size()) throw hdf5::Error("/kept has uneven columns");
  }
  const auto& [cell, index, badness, forfeit, failure, bytes] = columns;
  const std::int64_t all = text_->bytes() == 1 ? text_->rows() : 0;
  std::int64_t next = 0;
  for (std::size_t row = 0; row < cell.size(); next += bytes[row++]) {
    if (bytes[row] < 0 || bytes[row] > all - next) throw hdf5::Error("/kept lacks a transcript");
    entries_[{cell[row], index[row]}] = {
        {index[row], badness[row], forfeit[row] != 0, failure[row] != 0, ""}, next, bytes[row]};
  }
}

std::vector<KeptGame> KeptReader::read(std::int64_t cell, IndexRange indices) const {
  std::vector<KeptGame> games;
  const auto end = entries_.lower_bound({cell, indices.end});
  for (auto entry = entries_.lower_bound({cell, indices.begin}); entry != end; ++entry) {
    const std::span text = text_->read(entry->second.first_byte, entry->second.bytes);
    games.emplace_back(entry->second.game)
        .transcript.assign(reinterpret_cast<const char*>(text.data()), text.size());
  }
  return games;
}

}  // namespace mblab
