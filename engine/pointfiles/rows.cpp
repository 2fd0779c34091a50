#include "pointfiles/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "core/text.hpp"
#include "core/words.hpp"
#include "pointfiles/limits.hpp"

namespace mblab::pointfiles {
namespace {

std::string_view first_word(std::string_view text) {
  return text.substr(0, text.find_first_of(any_separator));
}

bool is_hex_colour(std::string_view word) {
  return word.size() == 7 && word.find_last_not_of("0123456789abcdefABCDEF") == 0;
}

// A # opens a comment, except in a colour such as #ff8800 and in a spreadsheet's failed formula.
bool opens_comment(std::string_view text) {
  return text.starts_with('#') && !starts_with_failed_formula(text) &&
         !is_hex_colour(first_word(text));
}

// "#123456 654321" is a point that was commented out: a colour would have two values after it.
bool is_disabled_point(std::string_view text) {
  return text.starts_with('#') && is_hex_colour(first_word(text)) &&
         words_of(take_line(text), any_separator).size() < 3;
}

class Splitter {
 public:
  Splitter(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  // The next row that has something in it.
  std::optional<Row> next() {
    Row row;
    while (!rest_.empty()) {
      row.line = line_;
      row.fields.clear();
      take_fields(row);
      take_line(rest_);
      ++line_;
      if (row.width() > 0) return row;
    }
    return std::nullopt;
  }

 private:
  void take_fields(Row& row) {
    if (is_disabled_point(rest_)) return;
    for (skip_padding(); !rest_.empty() && rest_.front() != '\n'; skip_padding()) {
      if (opens_comment(rest_) && (row.fields.empty() || separator_ == blanks)) return;
      if (++values_ > max_values) {
        fail(line_, fmt::format("the file is beyond the limit of {} values", max_values));
      }
      const std::optional<std::string_view> quoted = take_quoted();
      row.fields.push_back(trimmed(quoted ? *quoted : take_plain()));
      if (separator_ == blanks) continue;
      skip_padding();
      if (!rest_.starts_with(separator_)) return;
      rest_.remove_prefix(1);
      if (rest_.empty() || rest_.front() == '\n') row.fields.emplace_back();
    }
  }

  bool is_padding(char c) const { return c == ' ' || (c == '\t' && separator_ != '\t'); }

  void skip_padding() {
    while (!rest_.empty() && is_padding(rest_.front())) rest_.remove_prefix(1);
  }

  bool ends_field(std::size_t i) const {
    if (i == rest_.size() || rest_[i] == '\n' || rest_[i] == separator_) return true;
    if (separator_ == blanks && rest_[i] == '\t') return true;
    const bool may_comment = i > 0 && (separator_ == blanks || is_padding(rest_[i - 1]));
    return may_comment && opens_comment(rest_.substr(i));
  }

  std::string_view take_plain() {
    std::size_t end = 0;
    while (!ends_field(end)) ++end;
    const std::string_view field = rest_.substr(0, end);
    rest_.remove_prefix(end);
    return field;
  }

  // A quote that does not close at the end of a field is an ordinary character, so that a stray
  // one cannot swallow the rows below it.
  std::optional<std::string_view> take_quoted() {
    if (!rest_.starts_with('"')) return std::nullopt;
    std::size_t close = rest_.find('"', 1);
    while (close != rest_.npos && rest_.substr(close).starts_with("\"\"")) {
      close = rest_.find('"', close + 2);
    }
    if (close == rest_.npos) return std::nullopt;
    const std::string_view field = rest_.substr(1, close - 1);
    const auto line_ends = std::ranges::count(field, '\n');
    std::size_t end = close + 1;
    while (!ends_field(end) && is_padding(rest_[end])) ++end;
    if (!ends_field(end) || (separator_ == blanks && line_ends > 0)) return std::nullopt;
    rest_.remove_prefix(end);
    line_ += line_ends;
    return field;
  }

  std::string_view rest_;
  char separator_;
  std::size_t line_ = 1;
  std::size_t values_ = 0;
};

}  // namespace

std::size_t Row::width() const {
  std::size_t count = fields.size();
  while (count > 0 && fields[count - 1].empty()) --count;
  return count;
}

std::string Row::str() const {
  std::string text;
  for (const std::string_view field : fields) {
    if (!field.empty()) text.append(text.empty() ? "" : " ").append(field);
  }
  return text;
}

std::vector<Row> split_rows(std::string_view text, char separator, std::size_t most) {
  std::vector<Row> rows;
  Splitter splitter(text, separator);
  while (rows.size() < most) {
    std::optional<Row> row = splitter.next();
    if (!row) break;
    rows.push_back(std::move(*row));
  }
  return rows;
}

}  // namespace mblab::pointfiles
