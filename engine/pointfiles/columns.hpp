// Which column of a table holds what: by the user's word, by the header, or by the values.
#pragma once

#include <array>
#include <optional>

#include "pointfiles/rows.hpp"

namespace mblab::pointfiles {

inline constexpr std::array<std::string_view, 4> colour_names{"colour", "color", "player", "class"};

struct Columns {
  static constexpr std::size_t none = -1;

  std::size_t count = 2;
  std::size_t x = 0;
  std::size_t y = 1;
  std::size_t colour = none;
};

// From the value of --columns.
Columns given_columns(std::string_view names);

bool has_two_numbers(const Row& row);

// Whether the row names an x and a y.
bool is_header(const Row& row);
Columns header_columns(const Row& header);

// For rows, at least one, that have no header. Throws InputError unless the values are conclusive.
Columns infer_columns(Rows rows);

// Throws InputError for a row whose fields may have slipped into the wrong columns.
void check_rows(Rows rows, const Columns& columns);

}  // namespace mblab::pointfiles
