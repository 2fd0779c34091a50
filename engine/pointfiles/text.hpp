// A file's text, and messages about it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace mblab::pointfiles {

// The file's bytes. One that is too large is refused before it is read.
std::string read_bytes(const std::filesystem::path& path);

// The bytes without a byte-order mark, with every line end as '\n', and with the first lines
// emptied, so that the others keep their numbers.
std::string to_text(std::string_view bytes, std::size_t skip_lines);

// Removes the first line from `text` and returns it.
std::string_view take_line(std::string_view& text);

// The pieces between runs of the given characters.
std::vector<std::string_view> words_of(std::string_view text, std::string_view gaps = " \t\n");

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool is_among(char c, std::string_view choices) {
  return choices.find(c) != std::string_view::npos;
}

// Valid UTF-8 with no control characters.
bool is_printable(std::string_view text);

// Text from a file, shortened, quoted and safe to print.
std::string shown(std::string_view text);

// What the escapes of a JSON string stand for; the text itself if they are not JSON's.
std::string unescaped(std::string_view text);

// Throws InputError.
[[noreturn]] void fail(std::size_t line, const std::string& cause);

}  // namespace mblab::pointfiles
