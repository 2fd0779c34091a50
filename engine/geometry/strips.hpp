// Strips (Definition 2 of the paper). In a frame, a k-strip is a concave chain of k points with no
// other point on it or straight below it. For k >= 3 it is a k-hole. Round an apex it must also
// span less than a half-turn.
#pragma once

#include <optional>
#include <vector>

#include "geometry/columns.hpp"

namespace mblab {

// Its vertices from left to right.
using Strip = std::span<const Index>;

// A row of strips of one size, from left to right.
struct Strips {
  std::size_t size = 1;  // vertices in each
  std::vector<Index> vertices;

  std::size_t count() const { return vertices.size() / size; }
  Strip operator[](std::size_t i) const { return Strip(vertices).subspan(i * size, size); }
  void add(Strip strip) { vertices.insert(vertices.end(), strip.begin(), strip.end()); }
  void keep_first(std::size_t wanted) { vertices.resize(std::min(wanted, count()) * size); }
};

// Points are stored in the order of play, so a pass along a long row would wait for memory at each
// vertex. Called at each strip, this fetches a later one. GCC would drop it if it were a call.
[[gnu::always_inline]] inline void prefetch_ahead(Points points, const Columns& columns,
                                                  const Strips& row, std::size_t i) {
  constexpr std::size_t ahead = 8;
  constexpr std::size_t cached_points = 4096;
  if (points.size() <= cached_points || (i + ahead + 1) * row.size > row.vertices.size()) return;
  for (const Index vertex : row[i + ahead]) {
    if (vertex >= points.size()) continue;
    __builtin_prefetch(&points[vertex].x);
    __builtin_prefetch(&points[vertex].y);
    columns.prefetch_rank(vertex);
  }
}

// Looks only at the points between the strip's ends. The columns must be up to date.
bool is_strip(Points points, const Columns& columns, Strip strip);

// The first of the row that is no strip, or is not strictly to the right of the one before it.
// Round an apex, it may begin where that one ends. Any indices are safe to pass. With no such
// fault, the strips are parallel.
std::optional<std::size_t> first_faulty_strip(Points points, const Columns& columns,
                                              const Strips& strips);

}  // namespace mblab
