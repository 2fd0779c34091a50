#include "board/boardfiles/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "board/boards/limits.hpp"
#include "core/words.hpp"

namespace mblab::board::files {

namespace {

constexpr std::string_view separators = ",;\t";
constexpr std::string_view separators_and_space = ",;\t ";

}  // namespace

std::optional<std::int64_t> whole_in(std::string_view field) {
  if (field.starts_with('+')) field.remove_prefix(1);
  if (field.ends_with(".0")) field.remove_suffix(2);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), value);
  if (error != std::errc() || end != field.data() + field.size()) return {};
  return value;
}

void check_room(std::int64_t count, std::int64_t limit, std::string_view what, std::size_t line) {
  if (count > limit)
    fail(line, fmt::format("the board is too large: the limit is {} {}", limit, what));
}

bool Rows::next() {
  fields_.clear();
  while (fields_.empty() && !rest_.empty()) {
    row_ = take_line(rest_);
    ++lines_taken_;
    const bool is_in_columns = is_among(separator_, row_);
    if (has_names_) split(is_in_columns ? std::string_view(&separator_, 1) : separators);
    is_parted_by_spaces_ = !is_in_columns && fields_.size() < 2;
    if (is_parted_by_spaces_) split(separators_and_space);
  }
  if (!fields_.empty()) line_ = lines_taken_;
  return !fields_.empty();
}

void Rows::follow_columns() {
  if (is_parted_by_spaces_) return;
  const std::size_t place = row_.find_first_of(separators);
  if (place == std::string_view::npos) return;
  separator_ = row_[place];
  keeps_empty_fields_ = true;
  split({&separator_, 1});
  keeps_empty_fields_ = size() > 2;
}

void Rows::split(std::string_view gaps) {
  fields_.clear();
  std::int64_t column = 0;
  for (std::size_t start = 0, end = 0;
       (start = row_.find_first_not_of(separators_and_space, end)) < row_.size();) {
    if (is_comment(row_.substr(start))) return;
    if (keeps_empty_fields_)
      column += std::ranges::count(row_.substr(end, start - end), separator_);
    check_room(std::max(column, std::ssize(fields_)), max_vertices, "fields in a row",
               lines_taken_);
    end = end_of_field(start, gaps);
    const std::size_t quotes = row_[start] == '"' ? 1 : 0;
    const std::string_view field = trimmed(row_.substr(start + quotes, end - start - 2 * quotes));
    if (field.empty()) continue;
    // A spreadsheet puts quotes round a comment that has a separator.
    if (fields_.empty() && !has_names_ && is_comment(field)) return;
    if (column > std::ssize(fields_)) fields_.resize(column);
    fields_.push_back(field);
  }
}

bool Rows::is_comment(std::string_view from) const {
  if (starts_with_failed_formula(from)) {
    fail(lines_taken_,
         fmt::format("{} is a spreadsheet's error",
                     shown(from.substr(0, from.find_first_of(separators_and_space)))));
  }
  return is_among(from[0], marks_) || from.starts_with("//");
}

std::size_t Rows::end_of_field(std::size_t start, std::string_view gaps) const {
  std::size_t end = start;
  if (row_[start] == '"') {
    // Inside quotes, a quote is written twice.
    do {
      end = row_.find('"', end + 1);
      if (end == std::string_view::npos) fail(lines_taken_, "a quote is not closed");
    } while (row_.substr(++end).starts_with('"'));
    return end;
  }
  while (end < row_.size() && !is_among(row_[end], gaps) &&
         !(end > start && row_[end - 1] == ' ' && is_comment(row_.substr(end)))) {
    ++end;
  }
  return end;
}

std::int64_t Rows::whole(std::size_t i, std::string_view what, std::int64_t least,
                         std::int64_t most) const {
  const std::optional<std::int64_t> value = whole_in(fields_[i]);
  if (!value || *value < least || *value > most) {
    fail(line_, fmt::format("{} must be a whole number from {} to {}, not {}", what, least, most,
                            shown(fields_[i])));
  }
  return *value;
}

}  // namespace mblab::board::files
