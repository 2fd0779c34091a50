// Cuts the text of a table into rows and fields.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mblab::pointfiles {

struct Row {
  // Empty beyond the row's end.
  std::string_view operator[](std::size_t column) const {
    return column < fields.size() ? fields[column] : std::string_view();
  }
  // The number of fields, without the empty ones at the end.
  std::size_t width() const;
  // The fields that are not empty, for a message.
  std::string str() const;

  std::size_t line = 0;
  std::vector<std::string_view> fields;  // trimmed and without quotes; inner quotes stay doubled
};

using Rows = std::span<const Row>;

// As a separator: any run of spaces and tabs.
inline constexpr char blanks = ' ';
inline constexpr std::string_view any_separator = " \t\n,;|";

// The first rows, without comments and rows that have nothing in them.
std::vector<Row> split_rows(std::string_view text, char separator, std::size_t most);

}  // namespace mblab::pointfiles
