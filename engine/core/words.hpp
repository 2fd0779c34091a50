// Reading the words that users type, with errors that suggest a cure.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mblab {

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

// The trimmed pieces between separators that are outside brackets.
std::vector<std::string> split_outside_brackets(std::string_view text, char separator);

// Decimal digits with an optional minus sign; underscores may group them.
std::optional<std::int64_t> to_whole(std::string_view text);

// These throw InputError; `what` names the thing being read.
std::int64_t read_whole(std::string_view what, std::string_view text, std::int64_t least,
                        std::int64_t most);
// The word's place among the choices, whatever its letter case.
std::size_t read_choice(std::string_view what, std::string_view word,
                        const std::vector<std::string>& choices);

// The `name` of each item.
template <class Items>
std::vector<std::string> names_of(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

// The text as one word for a POSIX shell.
std::string shell_quoted(std::string_view text);

}  // namespace mblab
