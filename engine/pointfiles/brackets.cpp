#include "pointfiles/brackets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/words.hpp"
#include "pointfiles/forms.hpp"
#include "pointfiles/limits.hpp"

namespace mblab::pointfiles {
namespace {

constexpr std::string_view opening = "[({";
constexpr std::string_view closing = "])}";
constexpr char end_of_text = '\0';

// What Python prints round a value: Fraction(1, 3), np.float64(0.5), array([...]), Point(1, 2).
Value unwrap_call(const std::string& function, Value call) {
  const std::string name = lower_case(function.substr(function.rfind('.') + 1));
  const bool is_fraction = name == "fraction" || name == "rational" || name == "mpq";
  if (is_fraction && call.items.size() == 2) {
    call.items[0].text += "/" + call.items[1].text;
    return std::move(call.items[0]);
  }
  const bool is_wrapper = is_fraction || name == "array" || name == "decimal" || name == "mpz" ||
                          name.starts_with("float") || name.starts_with("int6") ||
                          name.starts_with("int3");
  if (is_wrapper && call.items.size() == 1) return std::move(call.items[0]);
  if (name.starts_with("point")) return call;
  fail(call.line, fmt::format("cannot work out {}: write the numbers", shown(function + "(...)")));
}

class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) {}

  std::size_t line() const { return line_; }

  // Steps over a leading "name =", and says whether a bracket or a call comes next.
  bool find_start() {
    peek();
    const Parser start = *this;
    take_word();
    if (!take('=')) *this = start;
    peek();
    Parser ahead = *this;
    const std::string_view name = ahead.take_word();
    if (name.empty()) return is_among(peek(), opening);
    return ahead.rest_.starts_with(name.starts_with("Point") ? "(" : "([");
  }

  // The items up to `closer`. Either commas part all of them, or none, as NumPy prints them.
  Value take_items(char closer, std::size_t depth) {
    if (depth > max_depth) {
      fail(line_, fmt::format("brackets are nested beyond the limit of {}", max_depth));
    }
    Value group;
    group.kind = Value::list;
    group.line = line_;
    bool has_commas = false;
    while (!take(closer)) {
      if (peek() == end_of_text) fail(group.line, "a bracket is never closed");
      const bool after_comma = !group.items.empty() && take(',');
      if (after_comma && take(closer)) break;
      if (group.items.size() == 1) has_commas = after_comma;
      Value item = take_value(depth);
      if (after_comma != has_commas) fail(item.line, "a comma is missing");
      const bool is_member = closer == '}' && item.kind == Value::word && take(':');
      if (is_member && group.items.empty()) group.kind = Value::object;
      if (is_member != (group.kind == Value::object)) fail(item.line, "expected \"name\": value");
      if (is_member) {
        std::string key = lower_case(trimmed(item.text));
        item = take_value(depth);
        item.key = std::move(key);
      }
      group.items.push_back(std::move(item));
    }
    return group;
  }

 private:
  Value take_value(std::size_t depth) {
    if (++values_ > max_values) {
      fail(line_, fmt::format("the file is beyond the limit of {} values", max_values));
    }
    const char first = peek();
    if (is_among(first, opening)) {
      rest_.remove_prefix(1);
      return take_items(closing[opening.find(first)], depth + 1);
    }
    Value value;
    value.line = line_;
    if (first == '"' || first == '\'') {
      value.text = take_string();
      return value;
    }
    if (first == end_of_text) fail(line_, "the file ends too early");
    value.text = take_word();
    if (value.text.empty()) fail(line_, fmt::format("unexpected {}", shown(rest_.substr(0, 1))));
    if (is_letter(first) && take('(')) return unwrap_call(value.text, take_items(')', depth + 1));
    // Python allows "1 / 3".
    if (take('/')) {
      peek();
      value.text.append("/").append(take_word());
    }
    return value;
  }

  std::string_view take_word() {
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t\n,:;=#/'\"[](){}"));
    rest_.remove_prefix(word.size());
    return word;
  }

  std::string take_string() {
    for (std::size_t i = 1; i < rest_.size() && rest_[i] != '\n'; ++i) {
      if (rest_[i] == '\\') {
        ++i;
      } else if (rest_[i] == rest_.front()) {
        const std::string_view inside = rest_.substr(1, i - 1);
        rest_.remove_prefix(i + 1);
        return unescaped(inside);
      }
    }
    fail(line_, "a quotation mark is never closed");
  }

  // The next character that is neither blank nor in a comment.
  char peek() {
    while (!rest_.empty()) {
      if (rest_.front() == '#' || rest_.front() == '\n') {
        take_line(rest_);
        ++line_;
      } else if (rest_.front() == ' ' || rest_.front() == '\t') {
        rest_.remove_prefix(1);
      } else {
        return rest_.front();
      }
    }
    return end_of_text;
  }

  bool take(char wanted) {
    if (peek() != wanted) return false;
    if (wanted != end_of_text) rest_.remove_prefix(1);
    return true;
  }

  std::string_view rest_;
  std::size_t line_ = 1;
  std::size_t values_ = 0;
};

}  // namespace

const Value* Value::find(std::string_view name) const {
  const Value* found = nullptr;
  for (const Value& item : items) {
    if (item.key != name) continue;
    if (found != nullptr) fail(item.line, fmt::format("{} is given twice", shown(name)));
    found = &item;
  }
  return found;
}

bool is_list(std::string_view text) { return Parser(text).find_start(); }

Value parse_brackets(std::string_view text) {
  Parser parser(text);
  if (!parser.find_start()) fail(parser.line(), "expected a list or an object, in brackets");
  return parser.take_items(end_of_text, 0);
}

}  // namespace mblab::pointfiles
