// A graph as one edge a line. Nothing in such a file checks the rest, so a first row that may not
// be an edge is either plainly a heading, or refused.
#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "board/boardfiles/collectors.hpp"
#include "board/boardfiles/forms.hpp"
#include "board/boardfiles/rows.hpp"
#include "board/boards/limits.hpp"
#include "core/words.hpp"

namespace mblab::board::files {
namespace {

struct EdgeRow {
  std::size_t line;
  std::string_view u;
  std::string_view v;  // empty if the row has a vertex alone
};

bool is_number(std::string_view field) { return whole_in(field).has_value(); }

// What stands above the edges.
struct Heading {
  std::size_t line = 0;  // its last, or 0
  bool names_the_ends = false;
  std::size_t columns = 2;
  std::size_t u = 0;  // the columns of the two ends
  std::size_t v = 1;
};

// Such as "source, target" or "id, Node 1, Node 2".
std::optional<Heading> as_named_columns(Rows rows) {
  rows.follow_columns();
  std::vector<std::string> names;
  for (const std::string_view field : rows.fields()) {
    std::erase_if(names.emplace_back(lower_case(field)),
                  [](char c) { return c == ' ' || c == '_'; });
  }
  const auto column_of = [&names](std::string_view name) -> std::size_t {
    return std::ranges::find(names, name) - names.begin();
  };
  for (const auto& [one, other] : {std::pair{"source", "target"},
                                   {"from", "to"},
                                   {"src", "dst"},
                                   {"source", "destination"},
                                   {"node1", "node2"},
                                   {"vertex1", "vertex2"}}) {
    const auto [u, v] = std::minmax({column_of(one), column_of(other)});
    // "Roads from Rome to Paris" is a title.
    if (v == names.size() || (rows.is_parted_by_spaces() && v != u + 1)) continue;
    return Heading{rows.line(), true, rows.size(), u, v};
  }
  return std::nullopt;
}

Heading heading_of(std::string_view text) {
  Heading words;  // the rows before the first that starts with a number
  Rows rows(text, "%#", true);
  for (int seen = 0; rows.next() && !is_number(rows[0]); ++seen) {
    if (seen == 5) return {};
    if (const std::optional<Heading> named = as_named_columns(rows)) return *named;
    if (rows.size() == 2 && is_number(rows[1])) return {};  // "s 1" may be an edge
    words.line = rows.line();
  }
  return is_number(rows[1]) ? words : Heading{};
}

EdgeRow edge_row_of(const Rows& rows, const Heading& heading) {
  if (rows.size() > heading.columns) {
    fail(rows.line(),
         fmt::format("an edge has two ends, but this row has {} fields. Further columns need a "
                     "heading such as 'source target weight', and a title needs a # before it",
                     rows.size()));
  }
  EdgeRow row = {rows.line(), rows[heading.u], rows[heading.v]};
  if (row.u.empty()) std::swap(row.u, row.v);
  if (row.u.empty()) fail(row.line, "both ends of this edge are missing");
  return row;
}

std::vector<EdgeRow> edge_rows_of(std::string_view text, const Heading& heading) {
  std::vector<EdgeRow> found;
  std::size_t spaced_name = 0;
  std::size_t spaced_row = 0;
  for (Rows rows(text, "%#{", true); rows.next();) {  // NetworkX writes an edge's data in braces
    if (rows.line() == heading.line && heading.names_the_ends) rows.follow_columns();
    if (rows.line() <= heading.line) continue;
    const EdgeRow row = edge_row_of(rows, heading);
    if (rows.is_parted_by_spaces()) {
      if (rows.size() > 1) spaced_row = row.line;
    } else if (is_among(' ', row.u) || is_among(' ', row.v)) {
      spaced_name = row.line;
    }
    if (spaced_name != 0 && spaced_row != 0) {
      fail(row.line, fmt::format("a space parts two vertices on line {}, but is inside a name on "
                                 "line {}: put such names in quotes",
                                 spaced_row, spaced_name));
    }
    check_room(std::ssize(found), max_edges + max_vertices, "rows", row.line);
    found.push_back(row);
  }
  return found;
}

// Refuses a first row that may count the vertices and edges, or be a title.
void check_first_row(const std::vector<EdgeRow>& rows, int order) {
  const EdgeRow& first = rows[0];
  const std::span<const EdgeRow> rest(rows.begin() + 1, rows.end());
  const std::int64_t edges = std::ssize(rest);
  if (is_number(first.u) && is_number(first.v)) {
    std::int64_t largest = 0;
    for (const EdgeRow& row : rest) {
      largest = std::max({largest, whole_in(row.u).value_or(0), whole_in(row.v).value_or(0)});
    }
    const std::int64_t a = whole_in(first.u).value_or(0);
    const std::int64_t b = whole_in(first.v).value_or(0);
    if (edges == 0 || !((a == edges && b >= largest) || (b == edges && a >= largest))) return;
    fail(first.line,
         "this row may count the vertices and edges. If it is an edge, start the file with '# edge "
         "list'; if not, put # before it, or name an hMETIS file .hgr");
  }
  const bool is_met_again = std::ranges::any_of(rest, [&first](const EdgeRow& row) {
    return row.u == first.u || row.v == first.u || row.u == first.v || row.v == first.v;
  });
  const bool is_a_matching = order == 2 * edges + 2;
  if (is_met_again || is_a_matching) return;
  fail(first.line,
       "this row meets no other, so it may be a title. If it is an edge, start the file with '# "
       "edge list'; if not, put # before it");
}

}  // namespace

bool has_edge_heading(std::string_view text) { return heading_of(text).columns > 2; }

bool says_edge_list(std::string_view text) {
  return lower_case(trimmed(text).substr(0, 11)) == "# edge list";
}

Board read_edge_list(std::string_view text, Elements elements) {
  const Heading heading = heading_of(text);
  const std::vector<EdgeRow> rows = edge_rows_of(text, heading);
  if (rows.empty()) fail(1, "there is no edge: write two vertices on each line");
  const bool is_literal = says_edge_list(text);
  const bool doubts_first_row = !is_literal && !heading.names_the_ends;
  Labels labels;
  EdgeList edges;
  for (const auto& [line, u, v] : rows) {
    const Vertex from = labels.add(u, line);
    if (!v.empty()) {
      const Vertex to = labels.add(v, line);
      // "3 3" may count the rows of a triangle.
      if (from == to && line == rows[0].line && doubts_first_row) check_first_row(rows, 0);
      edges.add(from, to, line);
    } else if (!is_literal) {
      fail(line,
           fmt::format(
               "{} stands alone. If it is a vertex with no edge, start the file with '# edge list'",
               shown(u)));
    }
  }
  if (doubts_first_row) check_first_row(rows, labels.count());
  if (!is_literal) labels.check_spellings("start the file with '# edge list'");
  auto [numbers, names] =
      labels.settle("start the file with '# edge list' and give it a line of its own");
  edges.renumber(numbers);
  edges.merge_directions();
  return named_graph_board(std::move(edges).finish(labels.count()), elements, std::move(names));
}

}  // namespace mblab::board::files
