#include "store/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace mblab {
namespace {

// Opens a table's columns, apart from its first `skipped`.
std::vector<Column> open_table(const hdf5::Handle& group, std::size_t skipped,
                               std::vector<hdf5::Handle>& datasets) {
  std::vector<Column> columns;
  const std::vector<std::string> names = hdf5::members(group);
  for (std::size_t i = skipped; i < names.size(); ++i) {
    const hdf5::Handle& dataset = datasets.emplace_back(hdf5::open(group, names[i]));
    columns.push_back({names[i], hdf5::value_bytes(dataset)});
    if (hdf5::has_attribute(dataset, "labels")) {
      columns.back().labels = hdf5::texts_attribute(dataset, "labels");
    }
  }
  return columns;
}

void read_table(const std::vector<hdf5::Handle>& datasets, const std::vector<Column>& columns,
                std::int64_t first_row, std::int64_t rows, Table& table) {
  table.values.resize(rows * table.width);
  for (std::size_t c = 0; c < columns.size(); ++c) {
    with_integer_of(columns[c].bytes, [&]<class Narrow>(Narrow) {
      std::vector<Narrow> values(rows);
      hdf5::read(datasets[c], first_row, std::as_writable_bytes(std::span(values)));
      const std::int64_t labels = std::ssize(columns[c].labels);
      const auto has_no_label = [labels](Narrow v) { return v < 0 || v >= labels; };
      if (labels > 0 && std::any_of(values.begin(), values.end(), has_no_label)) {
        throw hdf5::Error("a value of " + columns[c].name + " has no label");
      }
      const std::size_t width = table.width;
      for (std::size_t i = 0; i < values.size(); ++i) {
        table.values[i * width + c] = std::int64_t{values[i]};
      }
    });
  }
}

}  // namespace

ResultReader::ResultReader(std::filesystem::path path) : path_(std::move(path)) {
  if (!std::filesystem::is_regular_file(path_)) {
    const bool unfinished = std::filesystem::exists(path_.string() + ".parts");
    throw InputError(fmt::format(
        "{}: {}", path_.string(),
        unfinished ? "this run is not finished; run its command again" : "there is no such file"));
  }
  try {
    file_ = hdf5::open_file(path_);
    read_header();
    read_cells();
    read_extents();
  } catch (const hdf5::Error& error) {
    damaged(error.what());
  }
}

void ResultReader::damaged(const std::string& cause) const {
  throw DamagedFile(
      fmt::format("{} is damaged, or is not an mblab result file ({})", path_.string(), cause));
}

void ResultReader::read_header() {
  if (hdf5::text_attribute(file_, "format") != format_name) damaged("it has another format");
  if (const auto version = hdf5::number_attribute(file_, "format_version");
      version > format_version) {
    throw InputError(fmt::format("{} has format version {}, and this mblab reads up to {}: upgrade",
                                 path_.string(), version, format_version));
  }
  header_.experiment = hdf5::text_attribute(file_, "experiment");
  header_.overrides = hdf5::text_attribute(file_, "overrides");
  header_.seed = hdf5::number_attribute(file_, "seed");

  Schema& schema = header_.schema;
  const hdf5::Handle games = hdf5::open(file_, "games");
  schema.family = hdf5::text_attribute(file_, "family");
  schema.exported = hdf5::texts_attribute(games, "export");
  schema.games = open_table(games, 2, games_);  // `cell` and `index` follow from the extents
  schema.levels = open_table(hdf5::open(file_, "levels"), 0, levels_);
  if (games_.size() <= Common::rounds || levels_.empty()) damaged("columns are missing");
}

void ResultReader::read_cells() {
  const hdf5::Handle group = hdf5::open(file_, "cells");
  std::vector<CellRecord>& cells = header_.cells;
  cells.resize(hdf5::length(hdf5::open(group, "key")));
  for (const std::string& name : hdf5::members(group)) {
    const hdf5::Handle column = hdf5::open(group, name);
    if (hdf5::length(column) != std::ssize(cells)) damaged("the cells' columns differ in length");
    if (hdf5::holds_text(column)) {
      const std::vector<std::string> texts = hdf5::read_texts(column);
      for (std::size_t c = 0; c < cells.size(); ++c) {
        if (name == "key") {
          cells[c].key = texts[c];
        } else {
          cells[c].fields.push_back({name, texts[c]});
        }
      }
    } else {
      const std::vector<std::int64_t> numbers = hdf5::read_numbers(column);
      for (std::size_t c = 0; c < cells.size(); ++c) {
        if (name == "games") {
          cells[c].games = numbers[c];
        } else {
          cells[c].fields.push_back({name, numbers[c]});
        }
      }
    }
  }
}

void ResultReader::read_extents() {
  const hdf5::Handle group = hdf5::open(file_, "blocks");
  const auto column = [&](const char* name) { return hdf5::read_numbers(hdf5::open(group, name)); };
  const auto cell = column("cell");
  const auto first_index = column("first_index");
  const auto games = column("games");
  const auto levels = column("levels");
  if (first_index.size() != cell.size() || games.size() != cell.size() ||
      levels.size() != cell.size()) {
    damaged("the blocks' columns differ in length");
  }
  const std::int64_t all_level_rows = hdf5::length(levels_[0]);
  std::int64_t rows = 0;
  std::int64_t level_rows = 0;
  for (std::size_t i = 0; i < cell.size(); ++i) {
    if (cell[i] < 0 || cell[i] >= std::ssize(header_.cells) || games[i] < 1 ||
        games[i] > Extent::max_games || first_index[i] < 0 ||
        first_index[i] > header_.cells[cell[i]].games - games[i] || levels[i] < 0 ||
        levels[i] > all_level_rows) {
      damaged("a block is out of range");
    }
    extents_.push_back({cell[i], first_index[i], games[i], levels[i], rows, level_rows});
    rows += games[i];
    level_rows += levels[i];
  }
  if (rows != hdf5::length(games_[0]) || level_rows != all_level_rows) {
    damaged("its blocks do not add up to its tables");
  }
}

Block ResultReader::read(const Extent& extent) const {
  const Schema& schema = header_.schema;
  Block block(schema, extent.cell, extent.first_index);
  try {
    read_table(games_, schema.games, extent.first_row, extent.games, block.games);
    read_table(levels_, schema.levels, extent.first_level_row, extent.levels, block.levels);
  } catch (const hdf5::Error& error) {
    damaged(error.what());
  }
  for (std::int64_t i = 0; i < extent.levels; ++i) {
    std::int64_t& row = block.levels.values[i * block.levels.width];
    if (row < extent.first_row || row >= extent.first_row + extent.games) {
      damaged("a level belongs to no game of its block");
    }
    row -= extent.first_row;
  }
  return block;
}

}  // namespace mblab
