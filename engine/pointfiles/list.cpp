// Finds the points among values in brackets.
#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/words.hpp"
#include "pointfiles/brackets.hpp"
#include "pointfiles/columns.hpp"
#include "pointfiles/forms.hpp"
#include "pointfiles/number.hpp"

namespace mblab::pointfiles {
namespace {

std::string_view text_of(const Value& value) {
  if (value.kind != Value::word) fail(value.line, "expected one value, but found a bracket");
  return trimmed(value.text);
}

const Value& member(const Value& object, std::string_view name) {
  const Value* value = object.find(name);
  if (value == nullptr) fail(object.line, fmt::format("{} is missing", shown(name)));
  return *value;
}

const std::vector<Value>& items_of(const Value& value) {
  if (value.kind != Value::list) fail(value.line, shown(value.key) + " is not a list");
  return value.items;
}

Point point_of(const Value& x, const Value& y) {
  return {read_number("x", text_of(x), x.line), read_number("y", text_of(y), y.line)};
}

bool is_null(const Value& value) { return value.text == "null" || value.text == "None"; }

// The object's member that gives a colour, or a list of them.
const Value* find_colour(const Value& object) {
  for (const std::string_view name : colour_names) {
    const Value* colour = object.find(name);
    if (colour != nullptr && !is_null(*colour)) return colour;
  }
  return nullptr;
}

std::string_view colour_of(const Value* colour) {
  return colour == nullptr || is_null(*colour) ? "" : text_of(*colour);
}

// [(1, 2), (3, 4)]: a table in brackets, with the same doubts about a third number.
void read_tuples(const std::vector<Value>& tuples, const ReadOptions& options,
                 Collector& collector) {
  std::vector<Row> rows;
  for (const Value& tuple : tuples) {
    if (tuple.kind != Value::list || tuple.items.size() < 2) {
      fail(tuple.line, "expected a pair such as [1, 2]");
    }
    Row& row = rows.emplace_back(Row{tuple.line, {}});
    for (const Value& item : tuple.items) row.fields.push_back(text_of(item));
  }
  const Columns columns =
      options.columns.empty() ? infer_columns(rows) : given_columns(options.columns);
  check_rows(rows, columns);
  for (const Row& row : rows) {
    collector.add(
        {read_number("x", row[columns.x], row.line), read_number("y", row[columns.y], row.line)},
        row[columns.colour], row.line);
  }
}

void read_points(const std::vector<Value>& points, const ReadOptions& options,
                 Collector& collector) {
  if (points.empty()) return;
  if (points.front().kind != Value::object) return read_tuples(points, options, collector);
  if (!options.columns.empty()) fail(points.front().line, "--columns is not for named values");
  for (const Value& point : points) {
    if (point.kind != Value::object) fail(point.line, "expected an object with \"x\" and \"y\"");
    const Value& x = member(point, "x");
    collector.add(point_of(x, member(point, "y")), colour_of(find_colour(point)), point.line);
  }
}

// A list of all the x, another of all the y, and perhaps one of the colours.
void read_parallel_lists(const Value& x_list, const Value& y_list, const Value* colours,
                         Collector& collector) {
  const std::vector<Value>& xs = items_of(x_list);
  if (colours != nullptr && colours->kind != Value::list) colours = nullptr;
  for (const Value* list : {&y_list, colours}) {
    if (list == nullptr || items_of(*list).size() == xs.size()) continue;
    fail(list->line, fmt::format("{} has {} values, but {} has {}", shown(list->key),
                                 list->items.size(), shown(x_list.key), xs.size()));
  }
  for (std::size_t i = 0; i < xs.size(); ++i) {
    collector.add(point_of(xs[i], y_list.items[i]),
                  colours == nullptr ? "" : colour_of(&colours->items[i]), xs[i].line);
  }
}

void read_document(const Value& root, const ReadOptions& options, Collector& collector) {
  const Value* points = root.find("points");
  if (const Value* moves = root.find("moves")) {
    const Value* version = root.find("version");
    if (version != nullptr && read_number("version", text_of(*version), version->line) > 1) {
      fail(version->line, "this transcript is of a newer version: update mblab");
    }
    points = moves;
    read_points(items_of(*moves), options, collector);
  } else if (points != nullptr) {
    read_points(items_of(*points), options, collector);
  } else if (points = root.find("points_x"); points != nullptr) {
    read_parallel_lists(*points, member(root, "points_y"), find_colour(root), collector);
  } else if (points = root.find("x"); points != nullptr) {
    read_parallel_lists(*points, member(root, "y"), find_colour(root), collector);
  } else {
    fail(root.line, "the object has none of \"points\", \"points_x\", \"x\" and \"moves\"");
  }
  if (const Value* count = root.find("num_points")) {
    check_count(text_of(*count), count->line, points->items.size());
  }
}

// Whether the value is one point, and not a holder of points.
bool is_point(const Value& value) {
  if (value.items.empty()) return false;
  if (value.kind == Value::list) return value.items.front().kind == Value::word;
  const Value* x = value.find("x");
  return x != nullptr && x->kind == Value::word;
}

}  // namespace

void read_list(std::string_view text, const ReadOptions& options, Collector& collector) {
  const Value all = parse_brackets(text);
  const Value& first = all.items.front();
  // Points may follow one another with no brackets round them all.
  if (is_point(first)) return read_points(all.items, options, collector);
  if (all.items.size() > 1) fail(all.items[1].line, "more follows the closing bracket");
  if (first.kind == Value::object) return read_document(first, options, collector);
  read_points(first.items, options, collector);
}

}  // namespace mblab::pointfiles
