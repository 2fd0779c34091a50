// The `layout` of docs/boards.md. Result files keep it, so all that Board promises is checked.
#include <fmt/format.h>

#include <cmath>

#include "board/boardfiles/collectors.hpp"
#include "board/boardfiles/json_forms.hpp"
#include "board/boardfiles/rows.hpp"
#include "board/boards/limits.hpp"
#include "core/words.hpp"

namespace mblab::board::files {
namespace {

std::vector<Element> indices_in(const JsonValue& list, std::string_view what, int count) {
  std::vector<Element> indices;
  for (const JsonValue& item : list.list(what)) {
    indices.push_back(
        static_cast<Element>(item.whole("an index, which counts from 0,", 0, count - 1)));
  }
  return indices;
}

std::shared_ptr<const SetSystem> layout_sets(const JsonValue& list, int size) {
  SetList sets;
  for (const JsonValue& set : list.list("the sets"))
    sets.add(indices_in(set, "a set", size), set.line);
  return sets.finish(size, list.line);
}

Graph layout_graph(const JsonValue& graph) {
  check_keys(graph, {"order", "edges", "complete"});
  const JsonValue* order_value = graph.find("order");
  const JsonValue* list = graph.find("edges");
  const JsonValue* complete = graph.find("complete");
  const bool is_complete = complete != nullptr && complete->boolean("complete");
  if (order_value == nullptr || is_complete == (list != nullptr)) {
    fail(graph.line, R"(a graph has an "order", and either "edges" or "complete": true)");
  }
  const std::int64_t order = order_value->whole("the order", 1, max_vertices);
  if (list == nullptr) {
    check_room(order * (order - 1) / 2, max_edges, "edges", order_value->line);
    return Graph::complete(static_cast<int>(order));
  }
  EdgeList edges;
  for (const JsonValue& edge : list->list("the edges")) {
    const std::vector<Vertex> ends = indices_in(edge, "an edge", static_cast<int>(order));
    if (ends.size() != 2) fail(edge.line, fmt::format("an edge has two ends, not {}", ends.size()));
    edges.add(ends[0], ends[1], edge.line);
  }
  return std::move(edges).finish(static_cast<int>(order));
}

Board bare_layout(const JsonValue& layout) {
  const JsonValue* size = layout.find("size");
  const JsonValue* sets = layout.find("sets");
  const JsonValue* breaker_sets = layout.find("breaker_sets");
  if (const JsonValue* graph = layout.find("graph")) {
    if (sets != nullptr || breaker_sets != nullptr)
      fail(graph->line, "a board has sets or a graph, not both");
    Board board = board_of_graph(layout_graph(graph->object("the graph")),
                                 elements_in(layout).value_or(Elements::edges));
    if (size != nullptr && size->whole("the size", 0, max_edges) != board.size) {
      fail(size->line, fmt::format("the size is {}, but the graph has {} {}", size->integer,
                                   board.size, board.is_of_edges() ? "edges" : "vertices"));
    }
    return board;
  }
  if (size == nullptr || sets == nullptr)
    fail(layout.line, R"(a layout has "size" and "sets", or a "graph")");
  if (elements_in(layout) == Elements::edges)
    fail(layout.line, "only a graph has edges as its elements");
  Board board = {.size = static_cast<int>(size->whole("the size", 1, max_vertices))};
  board.sets = layout_sets(*sets, board.size);
  if (breaker_sets != nullptr) board.breaker_sets = layout_sets(*breaker_sets, board.size);
  return board;
}

// Null if it is missing or empty.
const JsonValue* list_of_length(const JsonValue& layout, std::string_view key, int length) {
  const JsonValue* list = layout.find(key);
  if (list == nullptr || list->list(key).size() == 0) return nullptr;
  if (list->size() != length)
    fail(list->line, fmt::format("{} must have {} entries, not {}", key, length, list->size()));
  return list;
}

std::vector<std::array<double, 2>> points_in(const JsonValue* list) {
  std::vector<std::array<double, 2>> points;
  if (list == nullptr) return points;
  for (const JsonValue& point : *list) {
    if (point.list("a point").size() != 2) fail(point.line, "a point is [x, y]");
    std::size_t axis = 0;
    points.emplace_back();
    for (const JsonValue& coordinate : point) {
      points.back()[axis++] = coordinate.real("a coordinate");
      if (std::abs(coordinate.real("")) > 1e12)
        fail(coordinate.line, "a coordinate is beyond 1e12");
    }
  }
  return points;
}

// The elements must stand in columns: none is under two, and each column reaches the bottom.
std::vector<Element> columns_in(const JsonValue& list, int size) {
  std::vector<Element> below;
  std::vector<Element> above(size, no_element);
  for (const JsonValue& item : list) {
    const auto under = static_cast<Element>(item.whole("an entry of below", no_element, size - 1));
    if (under != no_element) {
      if (above[under] != no_element)
        fail(item.line, fmt::format("element {} is below two others", under));
      above[under] = static_cast<Element>(below.size());
    }
    below.push_back(under);
  }
  int supported = 0;
  for (Element bottom = 0; bottom < size; ++bottom) {
    if (below[bottom] != no_element) continue;
    for (Element at = bottom; at != no_element; at = above[at]) ++supported;
  }
  if (supported < size) fail(list.line, "below runs in a circle, so some elements rest on nothing");
  return below;
}

Opening opening_in(const JsonValue& object, int size) {
  check_keys(object, {"maker", "breaker", "schedule", "first_moves"});
  std::vector<bool> is_used(size);
  const auto unused_elements = [&](std::string_view key) {
    const JsonValue* list = object.find(key);
    if (list == nullptr) return std::vector<Element>();
    std::vector<Element> elements = indices_in(*list, key, size);
    for (const Element element : elements) {
      if (is_used[element])
        fail(list->line, fmt::format("the opening has element {} twice", element));
      is_used[element] = true;
    }
    return elements;
  };
  Opening opening = {.owned = {unused_elements("maker"), unused_elements("breaker")},
                     .first_moves = unused_elements("first_moves")};
  if (const JsonValue* schedule = object.find("schedule")) {
    for (const char letter : lower_case(schedule->text("the schedule"))) {
      if (letter != 'm' && letter != 'b')
        fail(schedule->line, "a schedule has only the letters M and B");
      opening.schedule.push_back(letter == 'm' ? Side::maker : Side::breaker);
    }
  }
  return opening;
}

}  // namespace

Board read_layout(const JsonValue& layout, std::optional<Elements> elements) {
  check_keys(layout, {"size", "sets", "breaker_sets", "graph", "elements", "names", "below",
                      "places", "periods", "opening"});
  Board board = bare_layout(layout);
  if (const JsonValue* names = list_of_length(layout, "names", board.size)) {
    for (const JsonValue& name : *names) {
      // An edge is named by its two ends.
      check_name(board.names.emplace_back(name.text("a name")), name.line,
                 2 * max_label_length + 1);
    }
  }
  if (const JsonValue* below = list_of_length(layout, "below", board.size))
    board.below = columns_in(*below, board.size);
  const JsonValue* opening = layout.find("opening");
  if (opening != nullptr) board.opening = opening_in(opening->object("the opening"), board.size);

  if (board.graph && elements && *elements != board.elements) {
    if (!board.below.empty() || opening != nullptr) {
      fail(layout.line,
           "the columns or the opening fix this board's elements, so leave the setting elements "
           "out");
    }
    board = named_graph_board(*board.graph, *elements,
                              board.is_of_edges() ? std::vector<std::string>() : board.names);
  }
  board.places =
      points_in(list_of_length(layout, "places", board.graph ? board.graph->order() : board.size));
  const JsonValue* periods = list_of_length(layout, "periods", 2);
  board.periods = points_in(periods);
  if (periods != nullptr &&
      (board.places.empty() ||
       board.periods[0][0] * board.periods[1][1] == board.periods[0][1] * board.periods[1][0])) {
    fail(periods->line, "periods are two translations in different directions, and need places");
  }
  return board;
}

}  // namespace mblab::board::files
