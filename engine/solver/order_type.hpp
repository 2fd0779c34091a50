// An abstract order type: which way each triple of points turns, with no coordinates. Formally it
// is an acyclic uniform chirotope of rank 3. Every real point set has one, but not the reverse.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace mblab::solver {

inline constexpr int max_size = 16;

// A set of points.
using Mask = std::uint16_t;

inline constexpr Mask bit(int point) { return static_cast<Mask>(1U << point); }
inline constexpr bool has(unsigned set, int point) { return ((set >> point) & 1) != 0; }

// The portable build has no instruction for this.
inline int size_of(Mask set) {
  static constexpr auto sizes = [] {
    std::array<std::uint8_t, 256> table{};
    for (unsigned byte = 0; byte < 256; ++byte) table[byte] = std::popcount(byte);
    return table;
  }();
  return sizes[set & 255] + sizes[set >> 8];
}

// For `for (const int point : Members{set})`.
struct Members {
  constexpr Members begin() const { return *this; }
  static constexpr Members end() { return {0}; }
  constexpr bool operator!=(Members other) const { return rest != other.rest; }
  constexpr int operator*() const { return std::countr_zero(rest); }
  constexpr void operator++() { rest &= rest - 1; }

  unsigned rest;
};

// Where a new point is: row a has b if the point is left of the line from a to b. For a region,
// just the sides that are known.
using Sides = std::array<Mask, max_size>;

struct OrderType {
  static OrderType triangle();

  Mask all() const { return static_cast<Mask>((1U << size) - 1); }
  Mask others(int a) const { return all() & ~bit(a); }
  bool is_hull_edge(int a, int b) const { return count[a][b] == size - 2; }
  // The next vertex counterclockwise, for each vertex of the hull; and the set of those vertices.
  Mask hull(std::array<int, max_size>& next) const;

  // With one more point, all of whose sides are given.
  OrderType with(const Sides& sides, bool is_usable = true) const;
  // For building one from its triples: a, b, c turn counterclockwise.
  void set_turn(int a, int b, int c);

  // The points left of the line from a to b, and their number.
  alignas(32) std::array<std::array<Mask, max_size>, max_size> left{};
  std::array<std::array<std::uint8_t, max_size>, max_size> count{};
  int size = 0;
  Mask usable = 0;  // as vertices of holes
};

}  // namespace mblab::solver
