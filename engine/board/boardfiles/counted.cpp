// The forms that start by counting their vertices and rows: hMETIS, and PACE with DIMACS.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "board/boardfiles/collectors.hpp"
#include "board/boardfiles/forms.hpp"
#include "board/boardfiles/rows.hpp"
#include "board/boards/limits.hpp"
#include "core/words.hpp"

namespace mblab::board::files {
namespace {

// The rows that a header promises.
struct Promise {
  void refuse_end(std::int64_t found) const {
    fail(line, fmt::format("the header counts {} {}, but the file has {}", count, what, found));
  }
  void refuse_extra(const Rows& rows) const {
    fail(rows.line(), fmt::format("the header on line {} counts {} {}, and this is one more", line,
                                  count, what));
  }

  std::int64_t count;
  std::string_view what;
  std::size_t line;
};

Vertex vertex_at(const Rows& rows, std::size_t i, int order) {
  return static_cast<Vertex>(rows.whole(i, "a vertex", 1, order) - 1);
}

std::vector<Element> set_from(const Rows& rows, std::size_t first, int size) {
  std::vector<Element> set;
  for (std::size_t i = first; i < rows.size(); ++i) set.push_back(vertex_at(rows, i, size));
  return set;
}

// A title starts with a word.
bool skip_to_numbers(Rows& rows) {
  while (rows.next()) {
    const char first = rows[0][0];
    if (is_digit(first) || first == '+' || first == '-') return true;
  }
  return false;
}

bool starts_with_letter(const Rows& rows, std::string_view letter) {
  return rows[0].size() == 1 && lower_case(rows[0]) == letter;
}

bool skip_to_problem_line(Rows& rows) {
  while (rows.next() && !whole_in(rows[0])) {
    if (starts_with_letter(rows, "p") && rows.size() > 2) return true;
  }
  return false;
}

void check_weight(const Rows& rows) {
  rows.whole(0, "a weight", 0, std::numeric_limits<std::int32_t>::max());
}

}  // namespace

bool is_hmetis(std::string_view text) {
  Rows rows(text);
  if (!skip_to_numbers(rows)) return false;
  // Under a heading such as "source target weight", three numbers are an edge.
  if (has_edge_heading(text)) return false;
  do {
    if (rows.size() > 2 && std::ranges::all_of(rows.fields(), [](std::string_view field) {
          return whole_in(field).has_value();
        }))
      return true;
  } while (rows.next());
  return false;
}

Board read_hmetis(std::string_view text) {
  Rows rows(text);
  if (!skip_to_numbers(rows) || rows.size() < 2 || rows.size() > 3) {
    fail(rows.line(), "an hMETIS file starts with its numbers of sets and of vertices");
  }
  const Promise promise = {rows.whole(0, "the number of sets", 1, max_sets), "sets", rows.line()};
  const auto size = static_cast<int>(rows.whole(1, "the number of vertices", 1, max_vertices));
  const std::int64_t weights = rows.size() == 3 ? whole_in(rows[2]).value_or(-1) : 0;
  if (weights != 0 && weights != 1 && weights != 10 && weights != 11) {
    fail(rows.line(),
         fmt::format(
             "the third field of an hMETIS header tells of weights, and is 0, 1, 10 or 11, not {}",
             shown(rows[2])));
  }

  SetList sets;
  while (sets.count() < promise.count) {
    if (!rows.next()) promise.refuse_end(sets.count());
    if (weights % 10 == 1) check_weight(rows);
    sets.add(set_from(rows, weights % 10, size), rows.line());
  }
  const Promise weighed = {size, "vertex weights", promise.line};
  for (int vertex = 0; weights >= 10 && vertex < size; ++vertex) {
    if (!rows.next()) weighed.refuse_end(vertex);
    if (rows.size() != 1) fail(rows.line(), "after the sets, each line is one vertex's weight");
    check_weight(rows);
  }
  if (rows.next()) (weights >= 10 ? weighed : promise).refuse_extra(rows);
  return {.size = size, .sets = sets.finish(size, promise.line)};
}

bool has_problem_line(std::string_view text) {
  Rows rows(text);
  return skip_to_problem_line(rows) && !has_edge_heading(text);
}

Board read_pace(std::string_view text, Elements elements) {
  Rows rows(text);
  if (!skip_to_problem_line(rows) || rows.size() != 4) {
    fail(rows.line(),
         "a PACE file starts with 'p', its problem, and its numbers of vertices and of edges, as "
         "in 'p hs 6 4'");
  }
  const std::vector<std::string> graph_problems = {"tw",  "ds",   "td",    "tdp", "cep",
                                                   "tww", "edge", "edges", "col"};
  const std::string problem = lower_case(rows[1]);
  const bool is_graph = problem != "hs";
  if (is_graph && std::ranges::count(graph_problems, problem) == 0) {
    fail(rows.line(), fmt::format("the problem {} is not hs, nor one of {}", shown(rows[1]),
                                  fmt::join(graph_problems, ", ")));
  }
  const auto order = static_cast<int>(rows.whole(2, "the number of vertices", 1, max_vertices));
  const Promise promise =
      is_graph ? Promise{rows.whole(3, "the number of edges", 0, max_edges), "edges", rows.line()}
               : Promise{rows.whole(3, "the number of sets", 1, max_sets), "sets", rows.line()};

  SetList sets;
  EdgeList edges;
  std::int64_t found = 0;
  while (rows.next()) {
    if (rows[0][0] == 'c' || rows[0][0] == 'C') continue;
    if (++found > promise.count) promise.refuse_extra(rows);
    if (!is_graph) {
      sets.add(set_from(rows, 0, order), rows.line());
      continue;
    }
    const std::vector<Element> ends = set_from(rows, starts_with_letter(rows, "e") ? 1 : 0, order);
    if (ends.size() != 2)
      fail(rows.line(), fmt::format("an edge has two ends, not {}", ends.size()));
    edges.add(ends[0], ends[1], rows.line());
  }
  if (found < promise.count) promise.refuse_end(found);
  if (!is_graph) return {.size = order, .sets = sets.finish(order, promise.line)};
  edges.merge_directions();
  return board_of_graph(std::move(edges).finish(order), elements);
}

}  // namespace mblab::board::files
