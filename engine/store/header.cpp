#include "store/header.hpp"

#include <map>

#include "core/text.hpp"
#include "core/version.hpp"
#include "store/column.hpp"

namespace mblab {
namespace {

// A few lists on the group take much less time to write and read than attributes on each column.
void write_field_infos(const hdf5::Handle& group, const Header& header) {
  std::map<std::string, std::vector<std::string>> lists;
  for (const Field& field : header.cells.front().fields) {
    const FieldInfo info = header.schema.field(field.name);
    lists["fields"].push_back(info.name);
    lists["roles"].emplace_back(role_names[info.role]);
    lists["contents"].emplace_back(content_names[info.content]);
    lists["reasons"].push_back(info.reason);
    lists["players"].push_back(info.player);
    lists["defaults"].push_back(info.default_value);
  }
  for (const auto& [name, texts] : lists) hdf5::set_attribute(group, name, texts);
}

std::vector<FieldInfo> read_field_infos(const hdf5::Handle& group) {
  if (!hdf5::has_attribute(group, "fields")) return {};
  const std::vector<std::string> names = hdf5::texts_attribute(group, "fields");
  const auto list = [&](const char* name) {
    std::vector<std::string> texts = hdf5::texts_attribute(group, name);
    if (texts.size() != names.size()) throw hdf5::Error("its fields are not all described");
    return texts;
  };
  const auto roles = list("roles"), contents = list("contents"), reasons = list("reasons"),
             players = list("players"), defaults = list("defaults");
  std::vector<FieldInfo> infos;
  infos.reserve(names.size());
  for (std::size_t f = 0; f < names.size(); ++f) {
    infos.push_back({names[f], static_cast<FieldInfo::Role>(place_of_word(roles[f], role_names)),
                     static_cast<FieldInfo::Content>(place_of_word(contents[f], content_names)),
                     reasons[f], players[f], defaults[f]});
  }
  return infos;
}

void write_cells(const hdf5::Handle& file, const Header& header) {
  const std::vector<CellRecord>& cells = header.cells;
  hdf5::Handle group = hdf5::create_group(file, "cells");
  write_field_infos(group, header);
  std::vector<std::string> texts(cells.size());
  std::ranges::transform(cells, texts.begin(), &CellRecord::key);
  hdf5::write_text_column(group, "key", texts);
  write_number_column(group, "games", cells, &CellRecord::games);
  for (std::size_t f = 0; f < cells.front().fields.size(); ++f) {
    const Field& first = cells.front().fields[f];
    if (std::holds_alternative<std::string>(first.value)) {
      for (std::size_t c = 0; c < cells.size(); ++c) texts[c] = cells[c].fields[f].text();
      hdf5::write_text_column(group, first.name, texts);
    } else {
      write_number_column(group, first.name, cells, [f](const CellRecord& cell) {
        return std::get<std::int64_t>(cell.fields[f].value);
      });
    }
  }
  group.close();
}

std::vector<CellRecord> read_cells(const hdf5::Handle& file) {
  const hdf5::Handle group = hdf5::open(file, "cells");
  std::vector<CellRecord> cells(hdf5::length(hdf5::open(group, "key")));
  const std::vector<std::string> names = hdf5::members(group);
  for (CellRecord& cell : cells) cell.fields.reserve(names.size());
  for (const std::string& name : names) {
    const hdf5::Handle column = hdf5::open(group, name);
    if (hdf5::length(column) != std::ssize(cells)) {
      throw hdf5::Error("the cells' columns differ in length");
    }
    const auto distribute = [&](const auto& values, const char* own_name, auto own_member) {
      for (std::size_t c = 0; c < cells.size(); ++c) {
        if (name == own_name) {
          cells[c].*own_member = values[c];
        } else {
          cells[c].fields.push_back({name, values[c]});
        }
      }
    };
    if (hdf5::holds_text(column)) {
      distribute(hdf5::read_texts(column), "key", &CellRecord::key);
    } else {
      distribute(hdf5::read_numbers(column), "games", &CellRecord::games);
    }
  }
  return cells;
}

void write_timings(const hdf5::Handle& file, const Header& header) {
  hdf5::Handle group = hdf5::create_group(file, "timing");
  const auto whole = [](double x) { return static_cast<std::int64_t>(std::min(x, 1e18)); };
  hdf5::set_attribute(group, "threads", header.threads);
  write_number_column(group, "expected_nanoseconds", header.timings,
                      [&](const Timing& t) { return whole(t.expected * 1e9); });
  write_number_column(group, "games", header.timings, &Timing::games);
  write_number_column(group, "microseconds", header.timings,
                      [&](const Timing& t) { return whole(t.seconds * 1e6); });
  group.close();
}

void read_timings(const hdf5::Handle& file, Header& header) {
  const hdf5::Handle group = hdf5::open(file, "timing");
  const auto column = [&](const std::string& name) {
    const std::vector<std::int64_t> numbers = hdf5::read_numbers(hdf5::open(group, name));
    if (numbers.size() != header.cells.size()) {
      throw hdf5::Error("its timings do not match its cells");
    }
    return std::vector<double>(numbers.begin(), numbers.end());
  };
  const auto expected = column("expected_nanoseconds");
  const auto games = column("games");
  const auto spent = column("microseconds");
  for (std::size_t c = 0; c < games.size(); ++c) {
    header.timings.push_back(
        {expected[c] / 1e9, static_cast<std::int64_t>(games[c]), spent[c] / 1e6});
  }
  header.threads = hdf5::number_attribute(group, "threads");
}

Shard read_shard(const hdf5::Handle& file) {
  const Shard shard{hdf5::number_attribute(file, "shard"), hdf5::number_attribute(file, "shards")};
  if (shard.number < 0 || shard.number >= shard.count || shard.count > Shard::max_count) {
    throw hdf5::Error("its shard is out of range");
  }
  return shard;
}

}  // namespace

std::size_t place_of_word(const std::string& word, std::span<const char* const> names) {
  const auto found = std::find(names.begin(), names.end(), word);
  if (found != names.end()) return found - names.begin();
  throw hdf5::AccessError("it is described as " + shown(word) + ", which needs a later mblab");
}

void write_header(const hdf5::Handle& file, const Header& header) {
  hdf5::set_attribute(file, "format", format_name);
  hdf5::set_attribute(file, "format_version", format_version);
  hdf5::set_attribute(file, "program_version", program_version);
  hdf5::set_attribute(file, "commit", program_commit);
  hdf5::set_attribute(file, "family", header.schema.family);
  hdf5::set_attribute(file, "experiment", header.experiment);
  hdf5::set_attribute(file, "overrides", header.overrides);
  hdf5::set_attribute(file, "seed", static_cast<std::int64_t>(header.seed));
  hdf5::set_attribute(file, "shard", header.shard.number);
  hdf5::set_attribute(file, "shards", header.shard.count);
  write_cells(file, header);
  if (!header.timings.empty()) write_timings(file, header);
}

Header read_header(const hdf5::Handle& file) {
  Header header;
  header.schema.family = hdf5::text_attribute(file, "family");
  header.experiment = hdf5::text_attribute(file, "experiment");
  header.overrides = hdf5::text_attribute(file, "overrides");
  header.seed = hdf5::number_attribute(file, "seed");
  header.shard = read_shard(file);
  header.cells = read_cells(file);
  header.schema.fields = read_field_infos(hdf5::open(file, "cells"));
  if (hdf5::has_member(file, "timing")) read_timings(file, header);
  return header;
}

}  // namespace mblab
