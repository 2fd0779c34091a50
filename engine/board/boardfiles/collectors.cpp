#include "board/boardfiles/collectors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "board/boardfiles/rows.hpp"
#include "board/boards/limits.hpp"
#include "core/words.hpp"

namespace mblab::board::files {
namespace {

// Each edge with its lower end first, and its place in the list; sorted.
std::vector<std::pair<Edge, int>> sorted_mentions(const std::vector<Edge>& edges) {
  std::vector<std::pair<Edge, int>> mentions;
  mentions.reserve(edges.size());
  for (const auto& [u, v] : edges) {
    mentions.emplace_back(Edge{std::min(u, v), std::max(u, v)}, static_cast<int>(mentions.size()));
  }
  if (!std::ranges::is_sorted(mentions)) std::ranges::sort(mentions);
  return mentions;
}

// Equal numbers are one label, however they are written.
std::string spelling_of(std::string_view label) {
  const std::optional<std::int64_t> number = whole_in(label);
  return number ? std::to_string(*number) : std::string(label);
}

void drop_plain_numbers(std::vector<std::string>& names) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] != std::to_string(i + 1)) return;
  }
  names.clear();
}

}  // namespace

void SetList::add(std::vector<Element> set, std::size_t line) {
  if (set.empty()) fail(line, "a winning set is empty");
  check_room(count() + 1, max_sets, "sets", line);
  check_room(members_ += std::ssize(set), max_members, "members of sets", line);
  sorted_ = set;
  std::ranges::sort(sorted_);
  if (const auto twice = std::ranges::adjacent_find(sorted_); twice != sorted_.end()) {
    const auto first = std::ranges::find(set, *twice);
    fail(line, fmt::format("a set has the same element twice, as its members {} and {}",
                           first - set.begin() + 1,
                           std::find(first + 1, set.end(), *twice) - set.begin() + 1));
  }
  sets_.push_back(std::move(set));
}

void SetList::renumber(const std::vector<Vertex>& numbers) {
  for (std::vector<Element>& set : sets_) {
    for (Element& element : set) element = numbers[element];
  }
}

std::shared_ptr<const SetSystem> SetList::finish(int size, std::size_t line) const {
  if (sets_.empty()) fail(line, "the board has no winning set");
  return std::make_shared<SetSystem>(size, sets_);
}

void EdgeList::add(Vertex u, Vertex v, std::size_t line) {
  if (u == v) fail(line, "an edge joins a vertex to itself, and a board can have no loops");
  check_room(count() + 1, max_edges, "edges", line);
  edges_.push_back({u, v});
  lines_.push_back(static_cast<std::uint32_t>(line));
}

void EdgeList::renumber(const std::vector<Vertex>& numbers) {
  for (Edge& edge : edges_) edge = {numbers[edge.u], numbers[edge.v]};
}

void EdgeList::merge_directions() {
  if (edges_.size() % 2 != 0) return;
  const std::vector<std::pair<Edge, int>> mentions = sorted_mentions(edges_);
  std::vector<bool> is_second(edges_.size());
  for (std::size_t i = 0; i < mentions.size(); i += 2) {
    const Edge first = edges_[mentions[i].second];
    if (edges_[mentions[i + 1].second] != Edge{first.v, first.u}) return;
    is_second[mentions[i + 1].second] = true;
  }
  std::size_t kept = 0;
  for (std::size_t i = 0; i < edges_.size(); ++i) {
    if (is_second[i]) continue;
    edges_[kept] = edges_[i];
    lines_[kept++] = lines_[i];
  }
  edges_.resize(kept);
}

Graph EdgeList::finish(int order) && {
  const std::vector<std::pair<Edge, int>> mentions = sorted_mentions(edges_);
  for (std::size_t i = 1; i < mentions.size(); ++i) {
    if (mentions[i].first != mentions[i - 1].first) continue;
    fail(lines_[mentions[i].second],
         fmt::format("an edge repeats one on line {}, and a board can have no parallel edges",
                     lines_[mentions[i - 1].second]));
  }
  return {order, std::move(edges_)};
}

Vertex Labels::add(std::string_view label, std::size_t line) {
  const auto [entry, is_new] = known_.try_emplace(spelling_of(label), count());
  if (is_new) {
    if (!whole_in(label)) check_name(label, line, max_label_length);
    check_room(count() + 1, max_vertices, "vertices", line);
    labels_.push_back(entry->first);
    lines_.push_back(line);
  }
  return entry->second;
}

void Labels::declare(std::string_view label, std::size_t line) {
  const int before = count();
  if (add(label, line) != before) fail(line, fmt::format("{} is listed twice", shown(label)));
}

Vertex Labels::find(std::string_view label, std::size_t line, std::string_view list) const {
  const auto entry = known_.find(spelling_of(label));
  if (entry == known_.end()) fail(line, fmt::format("{} is not listed in {}", shown(label), list));
  return entry->second;
}

void Labels::check_spellings(std::string_view cure) const {
  std::unordered_map<std::string, Vertex> seen;
  for (Vertex i = 0; i < count(); ++i) {
    // In mathematics, a and A are two names.
    if (labels_[i].size() == 1 || whole_in(labels_[i])) continue;
    std::string plain = lower_case(labels_[i]);
    if (plain.ends_with('.')) plain.pop_back();
    const auto [other, is_new] = seen.try_emplace(plain, i);
    if (is_new) continue;
    fail(
        lines_[i],
        fmt::format("{} may be {} of line {}. Spell them alike; or if they are two vertices, {}",
                    shown(labels_[i]), shown(labels_[other->second]), lines_[other->second], cure));
  }
}

Labels::Numbering Labels::as_declared() const {
  Numbering result = {std::vector<Vertex>(count()), labels_};
  std::iota(result.numbers.begin(), result.numbers.end(), 0);
  drop_plain_numbers(result.names);
  return result;
}

Labels::Numbering Labels::settle(std::string_view cure) const {
  std::vector<std::pair<std::int64_t, Vertex>> numbered;
  std::vector<Vertex> named;
  for (Vertex i = 0; i < count(); ++i) {
    if (const std::optional<std::int64_t> number = whole_in(labels_[i])) {
      numbered.emplace_back(*number, i);
    } else {
      named.push_back(i);
    }
  }
  if (numbered.empty()) return as_declared();
  if (!named.empty()) {
    const Vertex odd = named.size() <= numbered.size() ? named[0] : numbered[0].second;
    fail(lines_[odd], fmt::format("at {}, the vertices mix numbers and names: use one kind",
                                  shown(labels_[odd])));
  }
  std::ranges::sort(numbered);
  const std::int64_t least = numbered[0].first;
  if (least < 0) fail(lines_[numbered[0].second], fmt::format("the vertex {} is negative", least));
  const bool is_a_run = numbered.back().first <= std::int64_t{2} * count();

  Numbering result = {std::vector<Vertex>(count()), {}};
  std::int64_t expected = std::min<std::int64_t>(least, 1);
  for (const auto& [number, label] : numbered) {
    if (is_a_run && number != expected++) {
      fail(lines_[label], fmt::format("there is a vertex {} but no {}. If that is one too, {}; if "
                                      "not, number the vertices without gaps",
                                      number, expected - 1, cure));
    }
    result.numbers[label] = static_cast<Vertex>(result.names.size());
    result.names.push_back(labels_[label]);
  }
  drop_plain_numbers(result.names);
  return result;
}

void check_name(std::string_view name, std::size_t line, std::size_t longest) {
  if (name.empty() || name.size() > longest || !is_printable(name)) {
    fail(line,
         fmt::format("the name {} is not 1 to {} bytes of printable UTF-8", shown(name), longest));
  }
}

Board named_graph_board(Graph graph, Elements elements, std::vector<std::string> vertex_names) {
  Board board = board_of_graph(std::move(graph), elements);
  if (elements == Elements::vertices || vertex_names.empty()) {
    board.names = std::move(vertex_names);
    return board;
  }
  for (Element element = 0; element < board.size; ++element) {
    const auto [u, v] = board.graph->edge(element);
    board.names.push_back(vertex_names[u] + "-" + vertex_names[v]);
  }
  return board;
}

}  // namespace mblab::board::files
