// A family of boards that has a name. To add one, add it to a list below.
#pragma once

#include "board/boards/limits.hpp"
#include "board/boards/source.hpp"

namespace mblab::board {

// What the user asked of a generator.
struct Recipe {
  // The parameter of this name, or n if it was not given.
  int or_n(std::string_view name) const {
    return arguments[name] > 0 ? static_cast<int>(arguments[name]) : n;
  }

  int n;
  Arguments arguments;
  Elements elements;
  mpq_class p;
};

using DrawGraph = std::function<Graph(Random&)>;

struct Generator {
  Described described;
  // Just one of these is set. Each throws InputError before it allocates much.
  std::function<Board(const Recipe&)> fixed = {};
  std::function<DrawGraph(const Recipe&)> random = {};  // these use p
};

inline Parameter rows_parameter() {
  return Parameter::whole("m", 0, 1, max_vertices, "rows, if not n");
}

std::vector<Generator> lattice_generators();
std::vector<Generator> set_generators();
std::vector<Generator> graph_generators();
std::vector<Generator> random_graph_generators();

}  // namespace mblab::board
