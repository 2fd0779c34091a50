#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"

namespace mblab {

std::string to_text(std::string bytes) {
  if (is_among('\0', bytes)) {
    throw InputError("it has NUL bytes, so it is binary or UTF-16: save it as UTF-8 text");
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  return replaced(replaced(std::move(bytes), "\r\n", "\n"), "\r", "\n");
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  // Boost searches many times more slowly, and there is mostly nothing to find.
  if (text.find(from) != std::string::npos) boost::replace_all(text, from, to);
  return text;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::vector<std::string_view> words_of(std::string_view text, std::string_view gaps) {
  std::vector<std::string_view> words;
  for (std::size_t start = text.find_first_not_of(gaps); start != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(gaps, start);
    words.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(gaps, end);
  }
  return words;
}

std::vector<std::string_view> pieces_of(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0; !text.empty() && start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    pieces.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return pieces;
}

bool starts_with_failed_formula(std::string_view text) {
  constexpr std::array failures{"#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
  return text.starts_with('#') && std::ranges::any_of(failures, [text](const char* failure) {
           return text.starts_with(failure);
         });
}

bool is_printable(std::string_view text) {
  if (std::ranges::any_of(text, [](unsigned char c) { return c < ' ' || c == 0x7f; })) return false;
  using nlohmann::json;
  const json value(text);
  return value.dump(-1, ' ', false, json::error_handler_t::replace) ==
         value.dump(-1, ' ', false, json::error_handler_t::ignore);
}

std::string shown(std::string_view text) {
  constexpr std::size_t longest = 60;
  const nlohmann::json value(std::string(text.substr(0, longest)) +
                             (text.size() > longest ? "..." : ""));
  // Escaping all but ASCII also shows up characters that only look like a space or a digit.
  return value.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

std::string unescaped(std::string_view text) {
  if (!is_among('\\', text)) return std::string(text);
  const auto value = nlohmann::json::parse(fmt::format("\"{}\"", text), nullptr, false);
  return value.is_string() ? value.get<std::string>() : std::string(text);
}

void fail(std::size_t line, const std::string& cause) {
  throw InputError(line == 0 ? cause : fmt::format("line {}: {}", line, cause));
}

}  // namespace mblab
