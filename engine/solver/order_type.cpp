#include "solver/order_type.hpp"

#include <cstring>

namespace mblab::solver {

namespace {

// For each set of so many points, a word with a 1 in the lane of each.
template <class Lane>
constexpr auto spread_table() {
  constexpr unsigned lanes = 8 / sizeof(Lane);
  std::array<std::uint64_t, 1U << lanes> table{};
  for (unsigned set = 0; set < table.size(); ++set) {
    std::array<Lane, lanes> word{};
    for (const int lane : Members{set}) word[lane] = 1;
    table[set] = std::bit_cast<std::uint64_t>(word);
  }
  return table;
}
constexpr auto spread = spread_table<std::uint8_t>();
constexpr auto wide_spread = spread_table<Mask>();

void add_to(void* lanes, std::uint64_t more) {
  std::uint64_t word = 0;
  std::memcpy(&word, lanes, sizeof word);
  word += more;
  std::memcpy(lanes, &word, sizeof word);
}

}  // namespace

OrderType OrderType::triangle() {
  OrderType type;
  type.size = 3;
  type.usable = type.all();
  type.set_turn(0, 1, 2);
  return type;
}

Mask OrderType::hull(std::array<int, max_size>& next) const {
  const auto outermost = [this](int a) {
    int b = 0;
    while (b < size && !is_hull_edge(a, b)) ++b;
    return b;
  };
  int vertex = size - 1;
  while (outermost(vertex) == size) --vertex;
  Mask vertices = 0;
  for (; !has(vertices, vertex); vertex = next[vertex]) {
    vertices |= bit(vertex);
    next[vertex] = outermost(vertex);
  }
  return vertices;
}

OrderType OrderType::with(const Sides& sides, bool is_usable) const {
  OrderType larger = *this;
  const int x = larger.size++;
  if (is_usable) larger.usable |= bit(x);
  for (int a = 0; a < x; ++a) {
    // Eight lines at a time.
    for (int half = 0; half < 2; ++half) {
      const std::uint64_t flags = spread[(sides[a] >> (8 * half)) & 255];
      add_to(&larger.count[a][8 * half], flags);
      add_to(&larger.left[a][8 * half], wide_spread[(sides[a] >> (8 * half)) & 15] << x);
      add_to(&larger.left[a][8 * half + 4], wide_spread[(sides[a] >> (8 * half + 4)) & 15] << x);
    }
  }
  for (int a = 0; a < x; ++a) {
    larger.left[x][a] = sides[a];
    larger.left[a][x] = others(a) & ~sides[a];
    larger.count[x][a] = size_of(sides[a]);
    larger.count[a][x] = x - 1 - larger.count[x][a];
  }
  return larger;
}

void OrderType::set_turn(int a, int b, int c) {
  for (const auto [from, to, third] : {std::array{a, b, c}, {b, c, a}, {c, a, b}}) {
    left[from][to] |= bit(third);
    ++count[from][to];
  }
}

}  // namespace mblab::solver
