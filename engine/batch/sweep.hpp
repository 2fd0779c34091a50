// "Each of these": how one written value stands for several.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mblab {

inline constexpr std::size_t max_cells = 100'000;

// The values meant by a range "3..9", a list "[a, b]", or a strategy with either among its
// parameters, "spoiler(bits=[4,16])". Any other text means itself. Throws InputError.
std::vector<std::string> expand(std::string_view text);

// The items of "a, b" or "[a, b]", each without its quotes and otherwise as it is.
std::vector<std::string> listed(std::string_view text);

}  // namespace mblab
