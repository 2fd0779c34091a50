#include "board/boardfiles/json_forms.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "board/boardfiles/forms.hpp"
#include "core/text.hpp"
#include "core/words.hpp"

namespace mblab::board::files {

void check_keys(const JsonValue& object, const std::vector<std::string_view>& keys) {
  constexpr auto remarks =
      std::to_array<std::string_view>({"format", "version", "name", "title", "comment",
                                       "description", "author", "source", "metadata"});
  for (const auto& [key, value] : object.fields()) {
    if (std::ranges::count(keys, key) + std::ranges::count(remarks, key) > 0 ||
        key.starts_with('_') || key.starts_with('$'))
      continue;
    fail(value->line,
         fmt::format("the key {} is not one of {}. To keep a remark, start its key with _",
                     shown(key), fmt::join(keys, ", ")));
  }
}

std::optional<Elements> elements_in(const JsonValue& object) {
  const JsonValue* value = object.find("elements");
  if (value == nullptr) return {};
  const std::string word = lower_case(value->text("elements"));
  if (word != "edges" && word != "vertices")
    fail(value->line, R"(elements must be "edges" or "vertices")");
  return word == "edges" ? Elements::edges : Elements::vertices;
}

Board read_json(std::string_view text, std::optional<Elements> elements) {
  const JsonTree tree(text);
  const JsonValue& root = tree.root();
  if (const JsonValue* format = root.find("format"); format != nullptr &&
                                                     format->is(JsonValue::Kind::text) &&
                                                     format->string->starts_with("mblab")) {
    if (!format->string->starts_with("mblab-board")) {
      fail(format->line,
           fmt::format("this is an {} file, which has no board", shown(*format->string)));
    }
    const JsonValue* version = root.find("version");
    if (version != nullptr && version->whole("the version", 1, 1'000'000) != 1) {
      fail(version->line, "a later mblab wrote this file: this one reads version 1");
    }
  }
  if (const JsonValue* layout = root.find("layout"))
    return read_layout(layout->object("the layout"), elements);
  // NetworkX has a "graph" too, beside its "nodes".
  const bool is_layout = (root.find("size") != nullptr || root.find("graph") != nullptr) &&
                         root.find("nodes") == nullptr;
  return is_layout ? read_layout(root, elements) : read_plain_json(root, elements);
}

}  // namespace mblab::board::files
