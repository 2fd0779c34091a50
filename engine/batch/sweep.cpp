#include "batch/sweep.hpp"

#include <fmt/format.h>

#include "core/errors.hpp"
#include "core/parameters.hpp"
#include "core/words.hpp"

namespace mblab {
namespace {

constexpr std::size_t max_length = 2000;  // which also bounds the depth of brackets

void check_count(std::string_view text, double count) {
  if (count <= max_cells) return;
  throw InputError(
      fmt::format("'{}' stands for more than {} values, the limit on cells: split the "
                  "experiment",
                  text, max_cells));
}

std::vector<std::string> expand_list(std::string_view text) {
  std::vector<std::string> values;
  for (const std::string& item : listed(text)) {
    if (item.empty()) throw InputError(fmt::format("the list {} has an empty value", text));
    const std::vector<std::string> more = expand(item);
    values.insert(values.end(), more.begin(), more.end());
    check_count(text, static_cast<double>(values.size()));
  }
  return values;
}

std::vector<std::string> expand_call(std::string_view text) {
  const Call call = Call::parse(text);
  std::vector<Call> calls{{call.name, {}}};
  for (const auto& [parameter, written] : call.arguments) {
    const std::vector<std::string> values = expand(written);
    check_count(text, static_cast<double>(calls.size() * values.size()));
    std::vector<Call> longer;
    for (const Call& shorter : calls) {
      for (const std::string& value : values) {
        longer.emplace_back(shorter).arguments.emplace_back(parameter, value);
      }
    }
    calls = std::move(longer);
  }
  std::vector<std::string> texts;
  texts.reserve(calls.size());
  for (const Call& each : calls) texts.push_back(each.str());
  return texts;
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
  text = trimmed(text);
  if (text.size() > max_length) {
    throw InputError(fmt::format("a value may have at most {} characters", max_length));
  }
  if (text.starts_with('[') && text.ends_with(']')) return expand_list(text);
  if (text.ends_with(')') && text.find('=') != std::string_view::npos) return expand_call(text);
  if (const std::size_t dots = text.find(".."); dots != std::string_view::npos) {
    const auto first = to_whole(text.substr(0, dots));
    const auto last = to_whole(text.substr(dots + 2));
    if (first && last) return expand_range(text, *first, *last);
  }
  return {std::string(text)};
}

}  // namespace mblab
