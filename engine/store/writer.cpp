#include "store/writer.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <system_error>

#include "core/version.hpp"
#include "store/packing.hpp"

namespace mblab {
namespace {

constexpr std::size_t chunk_rows = 1 << 15;
constexpr std::int64_t pack_games = 256;  // only short blocks gain from being packed together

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

ResultWriter::ResultWriter(std::filesystem::path temporary, const Header& header, Layout layout)
    : temporary_(std::move(temporary)), file_(hdf5::create_file(temporary_)) {
  const auto add_table = [this](const std::string& name, const std::vector<Column>& columns) {
    TableWriter& table = tables_.emplace_back(TableWriter{name, hdf5::create_group(file_, name)});
    for (const Column& column : columns) table.columns.emplace_back(table.group, column);
  };
  std::vector<Column> games{{"cell"}, {"index"}};
  games.insert(games.end(), header.schema.games.begin(), header.schema.games.end());
  add_table("games", games);
  for (const Detail& detail : header.schema.details) add_table(detail.name, detail.columns);
  write_header(header);
  if (!header.timings.empty()) write_timings(header);
  if (layout == Layout::packed) words_ = hdf5::create_column(file_, "packed", 8, 1 << 10, false);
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
  hdf5::set_attribute(file_, "shard", header.shard.number);
  hdf5::set_attribute(file_, "shards", header.shard.count);
  hdf5::set_attribute(tables_[0].group, "export", header.schema.exported);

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

void ResultWriter::write_timings(const Header& header) {
  hdf5::Handle group = hdf5::create_group(file_, "timing");
  const auto whole = [](double x) { return static_cast<std::int64_t>(std::min(x, 1e18)); };
  hdf5::set_attribute(group, "threads", header.threads);
  write_number_column(group, "expected_nanoseconds", header.timings,
                      [&](const Timing& t) { return whole(t.expected * 1e9); });
  write_number_column(group, "games", header.timings, [](const Timing& t) { return t.games; });
  write_number_column(group, "microseconds", header.timings,
                      [&](const Timing& t) { return whole(t.seconds * 1e6); });
  group.close();
}

void ResultWriter::add(const Block& block) {
  TableWriter& games = tables_[0];
  const std::int64_t count = block.games.rows();
  const auto continues = [&](const Extent& last) {
    return last.cell == block.cell && last.first_index + last.games.count == block.first_index &&
           last.games.count + count <= (words_.is_open() ? pack_games : Extent::max_games);
  };
  if (extents_.empty() || !continues(extents_.back())) {
    write_pack();
    Extent& next =
        extents_.emplace_back(Extent{block.cell, block.first_index, {games.rows, 0}, {}});
    for (std::size_t d = 1; d < tables_.size(); ++d) next.details.push_back({tables_[d].rows, 0});
  }

  words_.is_open() ? add_to_pack(block) : add_to_columns(block);
  for (std::size_t d = 0; d < block.details.size(); ++d) {
    tables_[d + 1].rows += block.details[d].rows();
    extents_.back().details[d].count += block.details[d].rows();
  }
  games.rows += count;
  extents_.back().games.count += count;
  for (const KeptGame& game : block.kept) kept_.offer(block.cell, game);
}

void ResultWriter::add_to_pack(const Block& block) {
  if (!pack_) {
    pack_ = block;
    return;
  }
  for (std::size_t d = 0; d < block.details.size(); ++d) {
    std::vector<std::int64_t>& values = pack_->details[d].values;
    const std::size_t first = values.size();
    values.insert(values.end(), block.details[d].values.begin(), block.details[d].values.end());
    const std::int64_t earlier_games = pack_->games.rows();
    for (std::size_t at = first; at < values.size(); at += block.details[d].width)
      values[at] += earlier_games;
  }
  pack_->games.values.insert(pack_->games.values.end(), block.games.values.begin(),
                             block.games.values.end());
}

void ResultWriter::write_pack() {
  if (!pack_) return;
  const std::vector<std::uint64_t> words = packed(*pack_);
  hdf5::append(words_, std::as_bytes(std::span(words)));
  extents_.back().words.count = std::ssize(words);
  pack_.reset();
}

void ResultWriter::add_to_columns(const Block& block) {
  TableWriter& games = tables_[0];
  const std::int64_t count = block.games.rows();
  const auto add_column = [](ColumnWriter& out, const Table& table, std::size_t c,
                             std::int64_t offset) {
    out.add(table.rows(), [values = table.values.data(), width = table.width, c,
                           offset](std::int64_t i) { return values[i * width + c] + offset; });
  };
  for (std::size_t d = 0; d < block.details.size(); ++d) {
    const Table& detail = block.details[d];
    for (std::size_t c = 0; c < detail.width; ++c) {
      add_column(tables_[d + 1].columns[c], detail, c, c == 0 ? games.rows : 0);
    }
  }
  games.columns[0].add(count, [&](std::int64_t) { return block.cell; });
  games.columns[1].add(count, [&](std::int64_t i) { return block.first_index + i; });
  for (std::size_t c = 0; c < block.games.width; ++c) {
    add_column(games.columns[c + 2], block.games, c, 0);
  }
}

void ResultWriter::write_extents() {
  hdf5::Handle group = hdf5::create_group(file_, "blocks");
  write_number_column(group, "cell", extents_, [](const Extent& e) { return e.cell; });
  write_number_column(group, "first_index", extents_,
                      [](const Extent& e) { return e.first_index; });
  for (std::size_t t = 0; t < tables_.size(); ++t) {
    write_number_column(group, tables_[t].name, extents_, [t](const Extent& e) {
      return t == 0 ? e.games.count : e.details[t - 1].count;
    });
  }
  group.close();
}

void ResultWriter::commit(const std::filesystem::path& path) {
  write_pack();
  write_extents();
  kept_.write(file_);
  if (words_.is_open()) {
    write_number_column(file_, "packed_lengths", extents_,
                        [](const Extent& e) { return e.words.count; });
    words_.close();
  }
  for (TableWriter& table : tables_) {
    for (ColumnWriter& column : table.columns) column.finish();
    table.group.close();
  }
  file_.close();
  sync_to_disk(temporary_);
  std::filesystem::rename(temporary_, path);
  sync_to_disk(std::filesystem::absolute(path).parent_path());
}

}  // namespace mblab
