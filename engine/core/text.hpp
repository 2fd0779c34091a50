// Text that comes from outside: taking it apart, and quoting it in messages.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mblab {

// A file's bytes without a byte-order mark, and with every line end as '\n'. Throws InputError if
// they are no text.
std::string to_text(std::string bytes);

// With every `from` changed to `to`.
std::string replaced(std::string text, std::string_view from, std::string_view to);

// Removes the first line from `text` and returns it.
std::string_view take_line(std::string_view& text);

// The pieces between runs of the given characters.
std::vector<std::string_view> words_of(std::string_view text, std::string_view gaps = " \t\n");
// The pieces between single separators, empty ones too. None for an empty text.
std::vector<std::string_view> pieces_of(std::string_view text, char separator);

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool is_among(char c, std::string_view choices) {
  return choices.find(c) != std::string_view::npos;
}

// Such as "#N/A", which a spreadsheet saves for a failed formula, and which looks like a comment.
bool starts_with_failed_formula(std::string_view text);

// Valid UTF-8 with no control characters.
bool is_printable(std::string_view text);

// Shortened, quoted and safe to print.
std::string shown(std::string_view text);

// What the escapes of a JSON string stand for; the text itself if they are not JSON's.
std::string unescaped(std::string_view text);

// Throws InputError. The line is 0 where there are no lines.
[[noreturn]] void fail(std::size_t line, const std::string& cause);

}  // namespace mblab
