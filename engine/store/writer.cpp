#include "store/writer.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <system_error>

#include "core/version.hpp"

namespace mblab {
namespace {

constexpr std::size_t chunk_rows = 1 << 15;

void sync_to_disk(const std::filesystem::path& path) {
  const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const int error = file < 0 || ::fsync(file) != 0 ? errno : 0;
  if (file >= 0) ::close(file);
  // EINVAL: this file system has nothing to sync.
  if (error != 0 && error != EINVAL) throw hdf5::Error(std::generic_category().message(error));
}

template <class Items, class Get>
void write_number_column(const hdf5::Handle& group, const std::string& name, const Items& items,
                         Get get) {
  ColumnWriter column(group, {name, 8});
  column.add(std::ssize(items), [&](std::int64_t i) { return get(items[i]); });
  column.finish();
}

template <class Get>
void write_text_column(const hdf5::Handle& group, const std::string& name,
                       const std::vector<CellRecord>& cells, Get get) {
  std::vector<std::string> texts;
  texts.reserve(cells.size());
  for (const CellRecord& cell : cells) texts.push_back(get(cell));
  hdf5::write_text_column(group, name, texts);
}

}  // namespace

template <class Value>
void ColumnWriter::add(std::int64_t count, Value value) {
  const std::size_t start = buffer_.size();
  buffer_.resize(start + count * column_.bytes);
  std::byte* const out = buffer_.data() + start;
  with_integer_of(column_.bytes, [&]<class Narrow>(Narrow) {
    std::int64_t lost = 0;
    for (std::int64_t i = 0; i < count; ++i) {
      const std::int64_t wide = value(i);
      const auto narrow = static_cast<Narrow>(wide);
      lost |= wide ^ narrow;
      std::memcpy(out + i * sizeof narrow, &narrow, sizeof narrow);
    }
    if (lost != 0) throw std::range_error("a value is too large for column " + column_.name);
  });
  const std::size_t rows = buffer_.size() / column_.bytes;
  if (rows >= chunk_rows) write(rows - rows % chunk_rows);
}

void ColumnWriter::write(std::size_t rows) {
  // Made only now, so that a short column gets a short chunk.
  if (!dataset_.is_open()) {
    dataset_ = hdf5::create_column(*group_, column_.name, column_.bytes,
                                   std::clamp<std::size_t>(rows, 1, chunk_rows));
    if (!column_.labels.empty()) hdf5::set_attribute(dataset_, "labels", column_.labels);
  }
  const auto bytes = static_cast<std::ptrdiff_t>(rows * column_.bytes);
  hdf5::append(dataset_, std::span(buffer_).first(bytes));
  buffer_.erase(buffer_.begin(), buffer_.begin() + bytes);
}

void ColumnWriter::finish() {
  write(buffer_.size() / column_.bytes);
  dataset_.close();
}

ResultWriter::ResultWriter(std::filesystem::path temporary, const Header& header)
    : temporary_(std::move(temporary)),
      file_(hdf5::create_file(temporary_)),
      games_group_(hdf5::create_group(file_, "games")),
      levels_group_(hdf5::create_group(file_, "levels")) {
  write_header(header);
  games_.emplace_back(games_group_, Column{"cell"});
  games_.emplace_back(games_group_, Column{"index"});
  for (const Column& column : header.schema.games) games_.emplace_back(games_group_, column);
  for (const Column& column : header.schema.levels) levels_.emplace_back(levels_group_, column);
}

void ResultWriter::write_header(const Header& header) {
  hdf5::set_attribute(file_, "format", format_name);
  hdf5::set_attribute(file_, "format_version", format_version);
  hdf5::set_attribute(file_, "program_version", program_version);
  hdf5::set_attribute(file_, "commit", program_commit);
  hdf5::set_attribute(file_, "family", header.schema.family);
  hdf5::set_attribute(file_, "experiment", header.experiment);
  hdf5::set_attribute(file_, "overrides", header.overrides);
  hdf5::set_attribute(file_, "seed", static_cast<std::int64_t>(header.seed));
  hdf5::set_attribute(games_group_, "export", header.schema.exported);

  hdf5::Handle group = hdf5::create_group(file_, "cells");
  const std::vector<CellRecord>& cells = header.cells;
  write_text_column(group, "key", cells, [](const CellRecord& cell) { return cell.key; });
  write_number_column(group, "games", cells, [](const CellRecord& cell) { return cell.games; });
  for (std::size_t f = 0; f < cells.front().fields.size(); ++f) {
    const Field& first = cells.front().fields[f];
    if (std::holds_alternative<std::string>(first.value)) {
      write_text_column(group, first.name, cells,
                        [f](const CellRecord& cell) { return cell.fields[f].text(); });
    } else {
      write_number_column(group, first.name, cells, [f](const CellRecord& cell) {
        return std::get<std::int64_t>(cell.fields[f].value);
      });
    }
  }
  group.close();
}

void ResultWriter::add(const Block& block) {
  const std::int64_t games = block.games.rows();
  const std::int64_t levels = block.levels.rows();
  games_[0].add(games, [&](std::int64_t) { return block.cell; });
  games_[1].add(games, [&](std::int64_t i) { return block.first_index + i; });
  const auto add_column = [](ColumnWriter& out, const Table& table, std::size_t c,
                             std::int64_t offset) {
    out.add(table.rows(), [values = table.values.data(), width = table.width, c,
                           offset](std::int64_t i) { return values[i * width + c] + offset; });
  };
  for (std::size_t c = 0; c < block.games.width; ++c) add_column(games_[c + 2], block.games, c, 0);
  for (std::size_t c = 0; c < block.levels.width; ++c) {
    add_column(levels_[c], block.levels, c, c == 0 ? rows_ : 0);
  }

  Extent* last = extents_.empty() ? nullptr : &extents_.back();
  if (last != nullptr && last->cell == block.cell &&
      last->first_index + last->games == block.first_index &&
      last->games + games <= Extent::max_games) {
    last->games += games;
    last->levels += levels;
  } else {
    extents_.push_back({block.cell, block.first_index, games, levels, rows_, level_rows_});
  }
  rows_ += games;
  level_rows_ += levels;
}

void ResultWriter::write_extents() {
  hdf5::Handle group = hdf5::create_group(file_, "blocks");
  write_number_column(group, "cell", extents_, [](const Extent& e) { return e.cell; });
  write_number_column(group, "first_index", extents_,
                      [](const Extent& e) { return e.first_index; });
  write_number_column(group, "games", extents_, [](const Extent& e) { return e.games; });
  write_number_column(group, "levels", extents_, [](const Extent& e) { return e.levels; });
  group.close();
}

std::vector<Extent> ResultWriter::commit(const std::filesystem::path& path) {
  for (ColumnWriter& column : games_) column.finish();
  for (ColumnWriter& column : levels_) column.finish();
  write_extents();
  games_group_.close();
  levels_group_.close();
  file_.close();
  sync_to_disk(temporary_);
  std::filesystem::rename(temporary_, path);
  sync_to_disk(std::filesystem::absolute(path).parent_path());
  return std::move(extents_);
}

}  // namespace mblab
