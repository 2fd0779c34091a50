#include "board/boardfiles/json_tree.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "board/boardfiles/rows.hpp"
#include "core/words.hpp"

namespace mblab::board::files {
namespace {

using JsonKind = JsonValue::Kind;

// Enough for the largest board.
constexpr std::int64_t max_json_values = 64'000'000;

// The line of the last character read that is not a space: the parser looks one ahead.
struct LineCount {
  std::uint32_t reached = 1;
  std::uint32_t of_token = 1;
};

struct CountingIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  reference operator*() const { return *at; }
  CountingIterator& operator++() {
    if (*at == '\n') {
      ++lines->reached;
    } else if (*at != ' ' && *at != '\t') {
      lines->of_token = lines->reached;
    }
    ++at;
    return *this;
  }
  bool operator==(const CountingIterator&) const = default;

  const char* at;
  LineCount* lines;
};

void require_kind(const JsonValue& value, bool is_right, std::string_view what,
                  std::string_view kind) {
  if (!is_right) fail(value.line, fmt::format("{} must be {}", what, kind));
}

}  // namespace

// The parser calls these as it reads.
class JsonTree::Builder {
 public:
  Builder(JsonTree& tree, const std::uint32_t& line) : tree_(tree), line_(line) {}

  bool null() { return add(JsonKind::null); }
  bool boolean(bool value) { return add(JsonKind::boolean, value ? 1 : 0); }
  bool number_integer(std::int64_t value) { return add(JsonKind::whole, value); }
  bool number_unsigned(std::uint64_t value) {
    return value >> 63 == 0 ? add(JsonKind::whole, static_cast<std::int64_t>(value))
                            : number_float(static_cast<double>(value), {});
  }
  bool number_float(double value, const std::string& /*spelling*/) {
    if (std::abs(value) < 1e15 && value == std::floor(value))
      return add(JsonKind::whole, static_cast<std::int64_t>(value));
    add(JsonKind::real);
    tree_.values_.back().number = value;
    return true;
  }
  bool string(std::string& value) {
    add(JsonKind::text);
    tree_.values_.back().string =
        tree_.strings_.emplace_back(std::make_unique<std::string>(value)).get();
    return true;
  }
  bool binary(nlohmann::json::binary_t& /*value*/) { return null(); }
  bool start_array(std::size_t /*size*/) { return open(JsonKind::list); }
  bool end_array() { return close(); }
  bool start_object(std::size_t /*size*/) { return open(JsonKind::object); }
  bool key(std::string& value) { return string(value); }
  bool end_object() {
    const JsonValue& object = tree_.values_[open_.back()];
    close();
    std::set<std::string_view> keys;
    for (auto item = object.begin(); item != object.end(); ++item, ++item) {
      const JsonValue& name = *item;
      if (!keys.insert(*name.string).second)
        fail(name.line, fmt::format("the key {} appears twice", shown(*name.string)));
    }
    return true;
  }
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const std::exception& error) const {
    // The library's message starts with its own code and place, and may quote any bytes.
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find(' ') + 1);
    cause = cause.substr(0, cause.find("; last read")).substr(0, 120);
    fail(line_, fmt::format("this is not JSON: {}", cause));
  }

 private:
  bool add(JsonKind kind, std::int64_t integer = 0) {
    check_room(std::ssize(tree_.values_), max_json_values, "JSON values", line_);
    JsonValue& value = tree_.values_.emplace_back();
    value.kind = kind;
    value.line = line_;
    value.integer = integer;
    return true;
  }
  bool open(JsonKind kind) {
    if (open_.size() >= 64) fail(line_, "the brackets are nested too deeply");
    open_.push_back(tree_.values_.size());
    return add(kind);
  }
  bool close() {
    tree_.values_[open_.back()].extent =
        static_cast<std::uint32_t>(tree_.values_.size() - open_.back());
    open_.pop_back();
    return true;
  }

  JsonTree& tree_;
  const std::uint32_t& line_;  // of what was just read
  std::vector<std::size_t> open_;
};

JsonTree::JsonTree(std::string_view text) {
  LineCount lines;
  Builder builder(*this, lines.of_token);
  constexpr bool skips_comments = true;
  nlohmann::json::sax_parse(CountingIterator{text.data(), &lines},
                            CountingIterator{text.data() + text.size(), &lines}, &builder,
                            nlohmann::json::input_format_t::json, true, skips_comments);
}

std::int64_t JsonValue::size() const {
  std::int64_t count = 0;
  for (auto item = begin(); item != end(); ++item) ++count;
  return count;
}

std::vector<std::pair<std::string, const JsonValue*>> JsonValue::fields() const {
  std::vector<std::pair<std::string, const JsonValue*>> all;
  for (auto item = begin(); is(Kind::object) && item != end(); ++item, ++item) {
    all.emplace_back(lower_case(trimmed(*(*item).string)), item.at + 1);
  }
  return all;
}

const JsonValue* JsonValue::find(std::string_view key) const {
  const JsonValue* found = nullptr;
  for (const auto& [name, value] : fields()) {
    if (name != key || value->is(Kind::null)) continue;
    if (found != nullptr) fail(value->line, fmt::format("the key {} appears twice", shown(name)));
    found = value;
  }
  return found;
}

const JsonValue& JsonValue::list(std::string_view what) const {
  require_kind(*this, is(Kind::list), what, "a list");
  return *this;
}

const JsonValue& JsonValue::object(std::string_view what) const {
  require_kind(*this, is(Kind::object), what, "an object");
  return *this;
}

const std::string& JsonValue::text(std::string_view what) const {
  require_kind(*this, is(Kind::text), what, "a string");
  return *string;
}

bool JsonValue::boolean(std::string_view what) const {
  require_kind(*this, is(Kind::boolean), what, "true or false");
  return integer != 0;
}

double JsonValue::real(std::string_view what) const {
  require_kind(*this, is(Kind::whole) || is(Kind::real), what, "a number");
  return is(Kind::whole) ? static_cast<double>(integer) : number;
}

std::int64_t JsonValue::whole(std::string_view what, std::int64_t least, std::int64_t most) const {
  if (!is(Kind::whole) || integer < least || integer > most) {
    fail(line, fmt::format("{} must be a whole number from {} to {}{}", what, least, most,
                           is(Kind::whole) ? fmt::format(", not {}", integer) : ""));
  }
  return integer;
}

}  // namespace mblab::board::files
