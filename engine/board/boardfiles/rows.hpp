// The lines of a board file that say something, as fields.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/text.hpp"

namespace mblab::board::files {

// Digits, or what a spreadsheet makes of them: "+3" or "3.0".
std::optional<std::int64_t> whole_in(std::string_view field);

// Throws InputError if the count has passed a limit.
void check_room(std::int64_t count, std::int64_t limit, std::string_view what, std::size_t line);

class Rows {
 public:
  // A field that starts with one of the marks, or with //, begins a comment. Commas, semicolons
  // and tabs part the fields. So do spaces, unless the fields are names and the row has one of
  // those.
  explicit Rows(std::string_view text, std::string_view marks = "%#", bool has_names = false)
      : rest_(text), marks_(marks), has_names_(has_names) {}

  // Moves to the next row that has a field. At the end it is false, and the line stays.
  bool next();

  // Takes this row for a table's heading. From here on, a row that has its separator is parted by
  // that alone. If there are more than two columns, an empty field keeps its place too.
  void follow_columns();

  std::size_t line() const { return line_; }
  std::size_t size() const { return fields_.size(); }
  // Empty beyond the row's end.
  std::string_view operator[](std::size_t i) const {
    return i < size() ? fields_[i] : std::string_view();
  }
  const std::vector<std::string_view>& fields() const { return fields_; }
  bool is_parted_by_spaces() const { return is_parted_by_spaces_; }

  // Throws InputError unless the field is a whole number in the range.
  std::int64_t whole(std::size_t i, std::string_view what, std::int64_t least,
                     std::int64_t most) const;

 private:
  void split(std::string_view gaps);
  bool is_comment(std::string_view from) const;
  std::size_t end_of_field(std::size_t start, std::string_view gaps) const;

  std::string_view rest_;
  std::string_view marks_;
  bool has_names_;
  char separator_ = '\0';  // of the heading; no text has this character
  bool keeps_empty_fields_ = false;

  std::string_view row_;
  bool is_parted_by_spaces_ = false;
  std::size_t lines_taken_ = 0;
  std::size_t line_ = 1;
  std::vector<std::string_view> fields_;
};

}  // namespace mblab::board::files
