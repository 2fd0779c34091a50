#include "core/reading/tree.hpp"

#include <strings.h>

#include <array>
#include <cmath>

namespace mblab::reading {
namespace {

constexpr std::string_view opening = "[({";
constexpr std::string_view closing = "])}";
constexpr char end_of_text = '\0';

}  // namespace

// Skips blanks and comments, and takes words.
struct Scanner {
  char peek() {
    while (!rest.empty()) {
      const char c = rest.front();
      std::size_t length = 1;
      if (c == '#' || rest.starts_with("//")) {
        length = rest.find('\n');
      } else if (rest.starts_with("/*")) {
        length = std::min(rest.find("*/", 2), rest.size()) + 2;
      } else if (c != ' ' && c != '\t' && c != '\n') {
        return c;
      }
      line += std::ranges::count(rest.substr(0, length), '\n');
      rest.remove_prefix(std::min(length, rest.size()));
    }
    return end_of_text;
  }

  bool take(char wanted) {
    if (peek() != wanted) return false;
    if (!rest.empty()) rest.remove_prefix(1);
    return true;
  }

  std::string_view take_word() {
    peek();
    const auto ends = [](char c) { return !is_digit(c) && is_among(c, ",] \t\n:;=#/'\"[(){}"); };
    const std::string_view word(rest.begin(), std::ranges::find_if(rest, ends));
    rest.remove_prefix(word.size());
    return word;
  }

  // Steps over a leading "name =", and says whether a bracket or a call comes next.
  bool find_start() {
    Scanner ahead = *this;
    ahead.take_word();
    if (ahead.take('=')) *this = ahead;
    peek();
    ahead = *this;
    const std::string_view name = ahead.take_word();
    if (name.empty()) return is_among(peek(), opening);
    return ahead.rest.starts_with(name.starts_with("Point") ? "(" : "([");
  }

  std::string_view rest;
  std::uint32_t line = 1;
};

class Tree::Parser : public Scanner {
 public:
  Parser(std::string_view text, Tree& tree, std::size_t max_values)
      : Scanner{text}, values_(tree.values_), respelt_(tree.respelt_), max_values_(max_values) {}

  // The items up to `closer`. Either commas part all of them, or none, as NumPy prints them.
  void take_items(char closer, std::size_t depth) {
    constexpr std::size_t max_depth = 64;
    check_room(depth, max_depth, "nested brackets", line);
    const std::size_t group = add(Value::list, {});
    bool has_commas = false;
    for (std::size_t count = 0; !take(closer); ++count) {
      if (peek() == end_of_text) fail(values_[group].line, "a bracket is never closed");
      const bool after_comma = count > 0 && take(',');
      if (after_comma && take(closer)) break;
      if (count == 1) has_commas = after_comma;
      const std::size_t item = values_.size();
      take_value(depth);
      if (after_comma != has_commas) fail(values_[item].line, "a comma is missing");
      const bool is_key = closer == '}' && values_[item].kind < Value::list && take(':');
      if (is_key && count == 0) values_[group].kind = Value::object;
      if (is_key != (values_[group].kind == Value::object))
        fail(values_[item].line, "expected \"name\": value");
      if (is_key) take_value(depth);
    }
    values_[group].extent = values_.size() - group;
  }

 private:
  std::size_t add(Value::Kind kind, std::string_view text) {
    check_room(values_.size(), max_values_, "values", line);
    values_.push_back({text, line, 1, kind});
    return values_.size() - 1;
  }

  void take_value(std::size_t depth) {
    const char first = peek();
    if (first == end_of_text) fail(line, "the file ends too early");
    if (first == '"' || first == '\'') return take_string();
    const std::string_view word = take_word();
    if (word.empty()) {
      if (!is_among(first, opening)) refuse(line, "unexpected {}", shown(rest.substr(0, 1)));
      rest.remove_prefix(1);
      return take_items(closing[opening.find(first)], depth + 1);
    }
    const std::size_t place = add(Value::word, word);
    if (is_letter(first) && take('(')) {
      values_.pop_back();
      take_items(')', depth + 1);
      unwrap_call(word, place);
    } else if (take('/')) {  // Python allows "1 / 3".
      values_[place].text = fraction(word, take_word());
    }
  }

  // What Python prints round a value: Fraction(1, 3), np.float64(0.5), array([...]), Point(1, 2).
  void unwrap_call(std::string_view function, std::size_t call) {
    const std::string name = lower_case(function.substr(function.rfind('.') + 1));
    const bool is_fraction = name == "fraction" || name == "rational" || name == "mpq";
    const bool is_wrapper = is_fraction || name.starts_with("float") || name.starts_with("int6") ||
                            name.starts_with("int3") || is_one_of(name, "array decimal mpz");
    if (name.starts_with("point")) return;
    if (is_fraction && values_[call].extent == 3 && values_[call].size() == 2) {
      values_[call + 1].text = fraction(values_[call + 1].text, values_[call + 2].text);
      values_.pop_back();
    } else if (!is_wrapper || values_[call].size() != 1) {
      refuse(values_[call].line, "cannot work out {}: write the numbers",
             shown(fmt::format("{}(...)", function)));
    }
    values_.erase(values_.begin() + call);
  }

  std::string_view fraction(std::string_view above, std::string_view below) {
    return respelt_.emplace_back(above).append("/").append(below);
  }

  void take_string() {
    std::size_t end = 1;
    while (end < rest.size() && rest[end] != rest[0] && rest[end] != '\n') {
      end += rest[end] == '\\' ? 2 : 1;
    }
    if (end >= rest.size() || rest[end] == '\n') fail(line, "a quotation mark is never closed");
    const std::string_view inside = rest.substr(1, end - 1);
    add(Value::string, is_among('\\', inside) ? respelt_.emplace_back(unescaped(inside)) : inside);
    rest.remove_prefix(end + 1);
  }

  std::vector<Value>& values_;
  std::deque<std::string>& respelt_;
  std::size_t max_values_;
};

Tree::Tree(std::string_view text, std::size_t max_values) {
  Parser parser(text, *this, max_values);
  if (!parser.find_start()) fail(parser.line, "expected a list or an object, in brackets");
  parser.take_items(end_of_text, 0);
  values_.emplace_back();  // An object's end lies one beyond its last value.
}

const Value& Tree::only() const {
  const Value& first = values_[1];
  if (all().size() > 1) fail(values_[1 + first.extent].line, "more follows the closing bracket");
  return first;
}

bool Tree::opens(std::string_view text) { return Scanner{text}.find_start(); }

std::size_t Value::size() const {
  std::size_t count = 0;
  for (auto item = begin(); item != end(); ++item) ++count;
  return count;
}

const Value* Value::find(std::string_view name) const {
  const Value* found = nullptr;
  if (kind != object) return found;
  for (const Value& member : *this) {
    const std::string_view its = member.key();
    if (its.size() != name.size() || strncasecmp(its.data(), name.data(), its.size()) != 0 ||
        member.is_null())
      continue;
    if (found != nullptr) refuse(member.line, "{} is given twice", shown(name));
    found = &member;
  }
  return found;
}

const Value& Value::at(std::string_view name) const {
  const Value* member = find(name);
  if (member == nullptr) refuse(line, "{} is missing", shown(name));
  return *member;
}

const Value& Value::as(Kind wanted, std::string_view what) const {
  constexpr std::array kinds{"a number", "a string", "a list", "an object"};
  if (kind != wanted) refuse(line, "{} must be {}", what, kinds[wanted]);
  return *this;
}

bool Value::boolean(std::string_view what) const {
  const std::string said = kind == word ? lower_case(text) : "";
  if (said != "true" && said != "false") refuse(line, "{} must be true or false", what);
  return said == "true";
}

double Value::real(std::string_view what) const {
  const std::optional<double> number = number_in<double>(text);
  if (kind != word || !number || !std::isfinite(*number)) refuse(line, "{} must be a number", what);
  return *number;
}

std::optional<std::int64_t> Value::as_whole() const {
  if (kind != word) return std::nullopt;
  if (const auto digits = number_in<std::int64_t>(text)) return digits;
  const double number = number_in<double>(text).value_or(0.5);
  if (number != std::floor(number) || std::abs(number) >= 1e15) return std::nullopt;
  return static_cast<std::int64_t>(number);
}

std::int64_t Value::whole(std::string_view what, std::int64_t least, std::int64_t most) const {
  const std::optional<std::int64_t> number = as_whole();
  if (number && *number >= least && *number <= most) return *number;
  refuse(line, "{} must be a whole number from {} to {}{}", what, least, most,
         number ? fmt::format(", not {}", *number) : "");
}

}  // namespace mblab::reading
