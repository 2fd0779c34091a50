// Whether a table writes one and a half as 1.5 or as 1,5. The other mark may group thousands.
#pragma once

#include "geometry/rational.hpp"
#include "pointfiles/columns.hpp"

namespace mblab::pointfiles {

// Throws InputError if the coordinates leave a value such as 1,234 in doubt.
char find_decimal_mark(Rows rows, const Columns& columns, char separator);

// As read_number, with that decimal mark.
Rational read_coordinate(std::string_view what, std::string_view text, std::size_t line, char mark);

}  // namespace mblab::pointfiles
