// Reading the words that users type, with errors that suggest a cure.
#pragma once

#include <charconv>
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

// The number, if the whole text spells one as std::from_chars reads it.
template <class Number>
std::optional<Number> number_in(std::string_view text) {
  Number number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}
// Decimal digits with an optional minus sign; underscores may group them.
std::optional<std::int64_t> to_whole(std::string_view text);
// As `to_whole`, but also a decimal or an exponent whose value is exactly whole: 100.0 or 2.5e3.
// Not 1.000, which is a thousand in many countries.
std::optional<std::int64_t> whole_value_of(std::string_view text);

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

// Rising numbers as "0-3, 7", cut short if there are very many.
std::string as_ranges(const std::vector<std::int64_t>& numbers);

using TextRow = std::vector<std::string>;
// A table. The first `text_columns` stand to the left, and the figures after them to the right.
std::string aligned(const std::vector<TextRow>& rows, std::size_t text_columns);

// The text as one word for a POSIX shell.
std::string shell_quoted(std::string_view text);
std::string shell_command(const std::vector<std::string>& words);

}  // namespace mblab
