// TSPLIB: lines of "KEY: value", then sections, of which one has rows of "index x y".
#include <fmt/format.h>

#include <algorithm>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "pointfiles/forms.hpp"
#include "pointfiles/number.hpp"

namespace mblab::pointfiles {
namespace {

struct Entry {
  explicit Entry(std::string_view line) {
    const std::size_t end = std::min(line.find_first_of(": \t"), line.size());
    key = lower_case(line.substr(0, end));
    value = line.substr(std::min(line.find_first_not_of(": \t", end), line.size()));
  }
  bool opens_section() const { return key.ends_with("_section") && value.empty(); }

  std::string key;
  std::string_view value;
};

bool has_section(std::string_view text, std::string_view name) {
  while (!text.empty()) {
    const std::string_view line = trimmed(take_line(text));
    if (!line.empty() && is_letter(line.front()) && Entry(line).key == name) return true;
  }
  return false;
}

void read_node(std::string_view row, std::size_t line, Collector& collector) {
  const std::vector<std::string_view> words = words_of(row);
  if (words.size() != 3 || !std::ranges::all_of(words[0], is_digit)) {
    fail(line, fmt::format("{} is not a node in the plane, \"index x y\"", shown(row)));
  }
  collector.add({read_number("x", words[1], line), read_number("y", words[2], line)}, "", line);
}

}  // namespace

bool is_tsplib(std::string_view text) {
  return has_section(text, "node_coord_section") || has_section(text, "edge_weight_section");
}

void read_tsplib(std::string_view text, Collector& collector) {
  // An instance that is given by its distances may still say where to draw its nodes.
  const std::string wanted =
      has_section(text, "node_coord_section") ? "node_coord_section" : "display_data_section";
  if (!has_section(text, wanted)) {
    throw InputError("this TSPLIB instance has distances, but no coordinates");
  }
  std::string section;
  std::string_view dimension;
  std::size_t dimension_line = 0;
  std::size_t nodes = 0;
  for (std::size_t line = 1; !text.empty(); ++line) {
    const std::string_view whole_line = take_line(text);
    const std::string_view row = trimmed(whole_line.substr(0, whole_line.find('#')));
    if (row.empty()) continue;
    if (section == "eof") fail(line, fmt::format("{} comes after EOF", shown(row)));
    const Entry entry(row);
    if (entry.opens_section() || entry.key == "eof") {
      section = entry.key;
    } else if (section == wanted) {
      read_node(row, line, collector);
      ++nodes;
    } else if (entry.key == "dimension") {
      dimension = entry.value;
      dimension_line = line;
    } else if (entry.key == "edge_weight_type" && lower_case(entry.value) == "geo") {
      collector.warn(line, "latitudes and longitudes are read as x and y in the plane");
    } else if (section.empty() && is_numeric(entry.key)) {
      fail(line, fmt::format("{} comes before any section", shown(row)));
    }
  }
  if (dimension_line != 0) check_count(dimension, dimension_line, nodes);
}

}  // namespace mblab::pointfiles
