#include "batch/sweep.hpp"

#include <fmt/format.h>

#include "core/errors.hpp"
#include "core/parameters.hpp"
#include "core/words.hpp"

namespace mblab {
namespace {

constexpr std::size_t max_length = 2000;       // which also bounds the depth of brackets
constexpr std::size_t max_bytes = 20'000'000;  // of all the values that one text makes on the way

void check_count(std::string_view text, double count) {
  if (count <= max_cells) return;
  throw InputError(
      fmt::format("'{}' stands for more than {} values, the limit on cells: split the "
                  "experiment",
                  text, max_cells));
}

// Long calls and deep brackets copy each value many times, so the copies are counted.
void count_bytes(const std::string& value, std::size_t& bytes) {
  if ((bytes += value.size()) <= max_bytes) return;
  throw InputError("this stands for too many long values: split the experiment");
}

std::vector<std::string> expand_any(std::string_view text, std::size_t& bytes);

std::vector<std::string> expand_list(std::string_view text, std::size_t& bytes) {
  std::vector<std::string> values;
  for (const std::string& item : listed(text)) {
    if (item.empty()) throw InputError(fmt::format("the list {} has an empty value", text));
    for (std::string& value : expand_any(item, bytes)) {
      count_bytes(values.emplace_back(std::move(value)), bytes);
    }
    check_count(text, static_cast<double>(values.size()));
  }
  return values;
}

std::vector<std::string> expand_call(std::string_view text, std::size_t& bytes) {
  const Call call = Call::parse(text);
  if (call.arguments.empty()) return {call.name};
  std::vector<std::string> calls{call.name + "("};
  for (const auto& [parameter, written] : call.arguments) {
    const std::vector<std::string> values = expand_any(written, bytes);
    check_count(text, static_cast<double>(calls.size() * values.size()));
    std::vector<std::string> longer;
    for (const std::string& shorter : calls) {
      for (const std::string& value : values) {
        count_bytes(longer.emplace_back(fmt::format("{}{}={},", shorter, parameter, value)), bytes);
      }
    }
    calls = std::move(longer);
  }
  for (std::string& each : calls) each.back() = ')';
  return calls;
}

std::vector<std::string> expand_range(std::string_view text, std::int64_t first,
                                      std::int64_t last) {
  if (first > last) {
    throw InputError(fmt::format("the range {} is empty: write {}..{}", text, last, first));
  }
  check_count(text, static_cast<double>(static_cast<__int128_t>(last) - first + 1));
  std::vector<std::string> values;
  for (std::int64_t i = 0; i <= last - first; ++i) values.push_back(std::to_string(first + i));
  return values;
}

std::vector<std::string> expand_any(std::string_view text, std::size_t& bytes) {
  text = trimmed(text);
  if (text.size() > max_length) {
    throw InputError(fmt::format("a value may have at most {} characters", max_length));
  }
  if (text.starts_with('[') && text.ends_with(']')) return expand_list(text, bytes);
  if (text.ends_with(')') && text.find('=') != std::string_view::npos)
    return expand_call(text, bytes);
  if (const std::size_t dots = text.find(".."); dots != std::string_view::npos) {
    const auto first = whole_value_of(text.substr(0, dots));
    const auto last = whole_value_of(text.substr(dots + 2));
    if (first && last) return expand_range(text, *first, *last);
  }
  return {std::string(text)};
}

}  // namespace

std::vector<std::string> listed(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  std::vector<std::string> items = split_outside_brackets(text, ',');
  for (std::string& item : items) {
    if (item.size() >= 2 && item.front() == item.back() && (item[0] == '"' || item[0] == '\'')) {
      item = item.substr(1, item.size() - 2);
    }
  }
  return items;
}

std::vector<std::string> expand(std::string_view text) {
  std::size_t bytes = 0;
  return expand_any(text, bytes);
}

}  // namespace mblab
