#include "store/csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/words.hpp"

namespace mblab {
namespace {

std::string csv_text(std::string text) {
  // A spreadsheet would run a file name such as "=1+1" as a formula.
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, 1, '\'');
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string result = "\"";
  for (const char c : text) result.append(c == '"' ? 2 : 1, c);
  return result + '"';
}

void append_number(std::string& out, std::int64_t value) {
  if (value == empty) return;
  const fmt::format_int digits(value);
  out.append(digits.data(), digits.size());
}

void append_value(std::string& out, const Column& column, std::int64_t value) {
  if (column.labels.empty()) {
    append_number(out, value);
  } else {
    out += csv_text(column.labels[value]);
  }
}

}  // namespace

void export_games(const ResultReader& reader, std::FILE* out) {
  const Schema& schema = reader.header().schema;
  const std::vector<std::string> game_columns = names_of(schema.games);
  fmt::print(out, "row,{}\n", fmt::join(schema.exported, ","));
  for (const Extent& extent : reader.extents()) {
    // Each exported column is the index, one of the game's own, or the same for the whole cell.
    struct Source {
      bool is_index;
      std::size_t column;
      std::string of_cell;
    };
    const CellRecord& cell = reader.header().cells[extent.cell];
    std::vector<Source> sources;
    for (const std::string& name : schema.exported) {
      const auto own = std::find(game_columns.begin(), game_columns.end(), name);
      sources.push_back({name == "index", static_cast<std::size_t>(own - game_columns.begin()),
                         csv_text(name == "cell" ? cell.key : cell.text(name))});
    }
    const Block block = reader.read(extent);
    std::string text;
    for (std::int64_t i = 0; i < extent.games.count; ++i) {
      append_number(text, extent.games.first + i);
      for (const Source& source : sources) {
        text += ',';
        if (source.is_index) {
          append_number(text, extent.first_index + i);
        } else if (source.column < schema.games.size()) {
          append_value(text, schema.games[source.column], block.games[i][source.column]);
        } else {
          text += source.of_cell;
        }
      }
      text += '\n';
    }
    fmt::print(out, "{}", text);
  }
}

void export_detail(const ResultReader& reader, std::size_t detail, std::FILE* out) {
  const std::vector<Column>& columns = reader.header().schema.details[detail].columns;
  fmt::print(out, "{}\n", fmt::join(names_of(columns), ","));
  for (const Extent& extent : reader.extents()) {
    const Block block = reader.read(extent);
    std::string text;
    for (std::int64_t i = 0; i < extent.details[detail].count; ++i) {
      append_number(text, extent.games.first + block.details[detail][i][0]);
      for (std::size_t c = 1; c < columns.size(); ++c) {
        text += ',';
        append_value(text, columns[c], block.details[detail][i][c]);
      }
      text += '\n';
    }
    fmt::print(out, "{}", text);
  }
}

}  // namespace mblab
