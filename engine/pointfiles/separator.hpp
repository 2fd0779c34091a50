#pragma once

#include <string_view>

namespace mblab::pointfiles {

// The separator that best parts the first rows of a table into numbers.
char find_separator(std::string_view text);

}  // namespace mblab::pointfiles
