#include "core/reading/rows.hpp"

#include "core/reading/number.hpp"

namespace mblab::reading {
namespace {

// The length of a tuple such as "(0, (1, 2))" at the start of the text, or 1 if it does not close.
std::size_t tuple_length(std::string_view text) {
  constexpr std::size_t longest = 100;
  int depth = 0;
  for (std::size_t i = 0; i < std::min(text.size(), longest) && text[i] != '\n'; ++i) {
    if (text[i] == '(') ++depth;
    if (text[i] == ')' && --depth == 0) return i + 1;
  }
  return 1;
}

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

std::int64_t Row::whole(std::size_t column, std::string_view what, std::int64_t least,
                        std::int64_t most) const {
  std::optional<std::int64_t> value = whole_in((*this)[column]);
  if (!value) value = whole_value_of((*this)[column]);
  if (value && *value >= least && *value <= most) return *value;
  refuse(line, "{} must be a whole number from {} to {}, not {}", what, least, most,
         shown((*this)[column]));
}

bool counts_columns(const Row& row, std::size_t from) {
  std::size_t column = from;
  while (row[column] == std::to_string(column - from)) ++column;
  return column == row.width() && column >= from + 2;
}

bool is_indexed_header(const Row& row, const Row& next) {
  const std::string corner = lower_case(row[0]);
  return counts_columns(row, 1) && !next[0].empty() &&
         (corner.empty() || corner == "unnamed: 0" || is_one_of(corner, "index id name"));
}

Dialect::Dialect(std::string_view separators, std::string_view marks, int its_traits)
    : traits(its_traits) {
  for (const unsigned char c : separators) roles[c] = separator;
  for (const unsigned char c : marks) roles[c] = mark;
  if (has(tuples)) roles['('] = bracket;
  roles['\n'] = line_end;
}

bool RowCursor::next() {
  const std::size_t last_line = line;
  for (blanks_above = 0; !rest_.empty(); blanks_above += has_comment_ ? 0 : 1) {
    start_ = rest_;
    line = next_line_;
    split(*usual_);
    if (width() > 0) return true;
  }
  fields.clear();
  line = last_line;
  return false;
}

void RowCursor::split(const Dialect& dialect) {
  dialect_ = &dialect;
  rest_ = start_;
  next_line_ = line + 1;
  fields.clear();
  has_comment_ = false;
  const auto is_at_end = [this] { return rest_.empty() || rest_.front() == '\n'; };
  for (skip_padding(); !is_at_end(); skip_padding()) {
    // In a sheet with colours, any field but the first may start with a #.
    const bool may_comment =
        fields.empty() || dialect.has_runs() || !dialect.has(Dialect::hex_colours);
    has_comment_ = may_comment && opens_comment(0);
    if (has_comment_) break;
    check_room(fields.size() + 1, max_fields, "values", line);
    const std::string_view field = trimmed(take_field());
    if (!field.empty() || dialect.has(Dialect::empty_fields)) fields.push_back(field);
    if (dialect.has_runs()) continue;
    if (is_at_end() || dialect.role(rest_.front()) != Dialect::separator) break;
    rest_.remove_prefix(1);
    if (is_at_end() && dialect.has(Dialect::empty_fields)) fields.emplace_back();
  }
  take_line(rest_);
  // A spreadsheet puts quotes round a comment that has a separator.
  if (start_.starts_with('"') && width() == 1 && fields[0].find_first_of("%#") == 0 &&
      dialect.role(fields[0][0]) == Dialect::mark && !starts_with_failed_formula(fields[0])) {
    has_comment_ = true;
    fields.clear();
  }
}

void RowCursor::skip_padding() {
  for (; !rest_.empty(); rest_.remove_prefix(1)) {
    const char c = rest_.front();
    const bool is_separator = dialect_->role(c) == Dialect::separator;
    if (is_separator ? !dialect_->has_runs() : c != ' ' && c != '\t') return;
  }
}

bool RowCursor::opens_comment(std::size_t at) const {
  if (dialect_->role(rest_[at]) != Dialect::mark) return false;
  std::string_view text = rest_.substr(at);
  if (text.starts_with('/')) return text.starts_with("//");
  if (starts_with_failed_formula(text)) return false;
  const std::string_view word = text.substr(0, text.substr(0, 8).find_first_of(any_separator));
  const bool is_colour = word.size() == 7 && word.find_last_not_of("0123456789abcdefABCDEF") == 0;
  if (!is_colour || !dialect_->has(Dialect::hex_colours)) return true;
  // "#123456 654321" is a point that was commented out: a colour would have two values after it.
  return text.data() == start_.data() && words_of(take_line(text), any_separator).size() < 3;
}

bool RowCursor::ends_field(std::size_t at) const {
  if (at == rest_.size()) return true;
  const Dialect::Role role = dialect_->role(rest_[at]);
  if (role != Dialect::mark) return role == Dialect::separator || role == Dialect::line_end;
  // A name such as C# may have a mark, but the plain lines of a point file have no names.
  const bool has_no_names = dialect_->has_runs() && dialect_->has(Dialect::hex_colours);
  return at > 0 && (has_no_names || is_among(rest_[at - 1], " \t")) && opens_comment(at);
}

// A quote that does not close at the end of a field is an ordinary character, so that a stray one
// cannot swallow the rows below it.
std::string_view RowCursor::take_field() {
  const std::string_view text = rest_;
  std::size_t close = text.starts_with('"') ? text.find('"', 1) : text.npos;
  while (close != text.npos && text.substr(close).starts_with("\"\"")) {
    close = text.find('"', close + 2);
  }
  if (close != text.npos) {
    const auto line_ends = std::ranges::count(text.substr(0, close), '\n');
    std::size_t end = close + 1;
    while (!ends_field(end) && is_among(text[end], " \t")) ++end;
    if (ends_field(end) && (line_ends == 0 || !dialect_->has_runs())) {
      rest_.remove_prefix(end);
      next_line_ += line_ends;
      return text.substr(1, close - 1);
    }
  }
  std::size_t end = 0;
  while (!ends_field(end)) {
    end += dialect_->role(text[end]) == Dialect::bracket ? tuple_length(text.substr(end)) : 1;
  }
  rest_.remove_prefix(end);
  return text.substr(0, end);
}

}  // namespace mblab::reading
