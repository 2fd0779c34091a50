#include "core/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

#include "core/errors.hpp"
#include "core/text.hpp"

namespace mblab {
namespace {

// The fewest slips that make one word of the other: a letter too many, too few or wrong, or two
// letters swapped.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    const std::vector<std::size_t> two_above = std::exchange(above, row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t changed = above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      row[j] = std::min({changed, above[j] + 1, row[j - 1] + 1});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

// At most two slips apart, and with most of their letters in common.
bool is_near(std::string_view a, std::string_view b) {
  const std::size_t slips = edit_distance(a, b);
  return slips <= 2 && 2 * slips < std::max(a.size(), b.size());
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return result;
}

std::vector<std::string> split_outside_brackets(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  int depth = 0;
  std::size_t start = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '(' || text[i] == '[') ++depth;
    if (text[i] == ')' || text[i] == ']') --depth;
    if (text[i] == separator && depth == 0) {
      pieces.emplace_back(trimmed(text.substr(start, i - start)));
      start = i + 1;
    }
  }
  pieces.emplace_back(trimmed(text.substr(start)));
  return pieces;
}

std::optional<std::int64_t> to_whole(std::string_view text) {
  std::string digits(trimmed(text));
  std::erase(digits, '_');
  return number_in<std::int64_t>(digits);
}

std::optional<std::int64_t> whole_value_of(std::string_view text) {
  std::string digits = replaced(lower_case(trimmed(text)), "e+", "e");
  std::erase(digits, '_');
  const std::size_t e = digits.find('e');
  const std::optional<std::int64_t> exponent =
      e == std::string::npos ? 0 : to_whole(digits.substr(e + 1));
  if (!exponent || *exponent < -100 || *exponent > 100) return std::nullopt;
  std::int64_t zeros = *exponent;
  digits = digits.substr(0, e);
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    zeros -= static_cast<std::int64_t>(digits.size() - point);
    if (e == std::string::npos && zeros == -3) return std::nullopt;
  }
  if (digits.empty() || !is_digit(digits.back())) return std::nullopt;
  for (; zeros < 0 && digits.ends_with('0'); ++zeros) digits.pop_back();
  return zeros < 0 ? std::nullopt : to_whole(digits.append(zeros, '0'));
}

std::int64_t read_whole(std::string_view what, std::string_view text, std::int64_t least,
                        std::int64_t most) {
  const auto value = whole_value_of(text);
  if (!value || *value < least || *value > most) {
    throw InputError(fmt::format("{} = {} is out of range: give a whole number from {} to {}", what,
                                 text, least, most));
  }
  return *value;
}

std::size_t read_choice(std::string_view what, std::string_view word,
                        const std::vector<std::string>& choices) {
  const std::string wanted = lower_case(trimmed(word));
  const auto same = std::ranges::find(choices, wanted);
  if (same != choices.end()) return same - choices.begin();
  const auto nearest =
      std::min_element(choices.begin(), choices.end(), [&wanted](const auto& a, const auto& b) {
        return edit_distance(wanted, a) < edit_distance(wanted, b);
      });
  if (nearest == choices.end()) {
    throw InputError(fmt::format("unknown {} '{}': there are none to set", what, word));
  }
  const std::string hint =
      is_near(wanted, *nearest) ? fmt::format(": did you mean '{}'?", *nearest) : ".";
  throw InputError(fmt::format("unknown {} '{}'{} The choices are: {}", what, word, hint,
                               fmt::join(choices, ", ")));
}

std::string as_ranges(const std::vector<std::int64_t>& numbers) {
  std::string text;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    if (text.size() > 1000) return fmt::format("{} and {} more", text, numbers.size() - first);
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    text += fmt::format("{}{}", first == 0 ? "" : ", ", numbers[first]);
    if (last > first) text += fmt::format("{}{}", last == first + 1 ? ", " : "-", numbers[last]);
  }
  return text;
}

std::string aligned(const std::vector<TextRow>& rows, std::size_t text_columns) {
  std::vector<std::size_t> widths(rows[0].size());
  for (const TextRow& row : rows) {
    for (std::size_t c = 0; c < row.size(); ++c) widths[c] = std::max(widths[c], row[c].size());
  }
  std::string text;
  for (const TextRow& row : rows) {
    for (std::size_t c = 0; c < row.size(); ++c) {
      text += c < text_columns ? fmt::format("{:<{}}", row[c], widths[c])
                               : fmt::format("{:>{}}", row[c], widths[c]);
      text += c + 1 < row.size() ? "  " : "\n";
    }
  }
  return text;
}

std::string shell_quoted(std::string_view text) {
  const auto is_plain = [](char c) {
    return is_digit(c) || is_letter(c) || is_among(c, "_-./:=,+");
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  return fmt::format("'{}'", replaced(std::string(text), "'", R"('\'')"));
}

std::string shell_command(const std::vector<std::string>& words) {
  std::string command;
  for (const std::string& word : words)
    command.append(command.empty() ? "" : " ").append(shell_quoted(word));
  return command;
}

}  // namespace mblab
