#include "pointfiles/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "core/files.hpp"
#include "pointfiles/limits.hpp"

namespace mblab::pointfiles {

using nlohmann::json;

std::string read_bytes(const std::filesystem::path& path) {
  std::error_code no_size;
  if (std::filesystem::file_size(path, no_size) > max_bytes && !no_size) {
    throw InputError(fmt::format("{} is larger than the limit of {} MiB for a point file",
                                 path.string(), max_bytes >> 20));
  }
  return read_file(path, max_bytes);
}

std::string to_text(std::string_view bytes, std::size_t skip_lines) {
  if (is_among('\0', bytes)) {
    throw InputError("it has NUL bytes, so it is binary or UTF-16: save it as UTF-8 text");
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  std::string text;
  text.reserve(bytes.size());
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (bytes[i] == '\r' && bytes.substr(i + 1).starts_with('\n')) continue;
    if (bytes[i] == '\r' || bytes[i] == '\n') {
      text += '\n';
      if (skip_lines > 0) --skip_lines;
    } else if (skip_lines == 0) {
      text += bytes[i];
    }
  }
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

bool is_printable(std::string_view text) {
  if (std::ranges::any_of(text, [](unsigned char c) { return c < ' ' || c == 0x7f; })) return false;
  const json value(text);
  return value.dump(-1, ' ', false, json::error_handler_t::replace) ==
         value.dump(-1, ' ', false, json::error_handler_t::ignore);
}

std::string shown(std::string_view text) {
  constexpr std::size_t longest = 60;
  const json value(std::string(text.substr(0, longest)) + (text.size() > longest ? "..." : ""));
  // Escaping all but ASCII also shows up characters that only look like a space or a digit.
  return value.dump(-1, ' ', true, json::error_handler_t::replace);
}

std::string unescaped(std::string_view text) {
  if (!is_among('\\', text)) return std::string(text);
  const json value = json::parse(fmt::format("\"{}\"", text), nullptr, false);
  return value.is_string() ? value.get<std::string>() : std::string(text);
}

void fail(std::size_t line, const std::string& cause) {
  throw InputError(fmt::format("line {}: {}", line, cause));
}

}  // namespace mblab::pointfiles
