// A lattice of translations, under which a pattern on a grid repeats.
#pragma once

#include <string_view>

#include "board/boards/grids.hpp"

namespace mblab::board::pairing {

// A vertex of the infinite grid.
using Site = Grid::Member;

inline Site moved(Site site, int dx, int dy) { return {site.dx + dx, site.dy + dy, site.vertex}; }

// The lattice is spanned by (width, 0) and (shift, height), with 0 <= shift < width. Every lattice
// has exactly one such basis, its Hermite normal form. The width by height rectangle of tiles is a
// fundamental domain.
struct Lattice {
  static constexpr int max_vertices = 36;  // in the largest period that is searched

  // Reads "4x2", or "4x2+1" for a shift. Throws InputError.
  static Lattice parse(std::string_view text);
  static Lattice spanned_by(std::array<int, 2> a, std::array<int, 2> b);
  std::string text() const;

  int tiles() const { return width * height; }
  // Returns the site's translate in the rectangle.
  Site reduced(Site site) const;
  // Moves the site by the translation that takes `anchor` into the rectangle.
  Site reduced_with(Site anchor, Site site) const {
    const Site home = reduced(anchor);
    return moved(site, home.dx - anchor.dx, home.dy - anchor.dy);
  }
  bool contains(int dx, int dy) const { return reduced({dx, dy}) == Site{0, 0}; }
  // Lists the sublattices whose rectangles have `index` times as many tiles.
  std::vector<Lattice> sublattices(int index) const;

  // The vertices of the rectangle are numbered as on a board.
  int size(const Grid& grid) const { return tiles() * static_cast<int>(grid.places.size()); }
  Element number(const Grid& grid, Site site) const {
    const auto [x, y, vertex] = reduced(site);
    return grid.element(width, x, y, vertex);
  }
  Site site(const Grid& grid, Element number) const {
    const int per_tile = static_cast<int>(grid.places.size());
    return {number / per_tile % width, number / per_tile / width, number % per_tile};
  }

  friend auto operator<=>(const Lattice&, const Lattice&) = default;

  int width = 1;
  int height = 1;
  int shift = 0;
};

// Lists the lattices with this many tiles, up to the symmetries of the grid.
std::vector<Lattice> lattices_of(const Grid& grid, int tiles);

// The unit is the length of an edge. On all four grids the result is an integer.
int squared_distance(const Grid& grid, Site a, Site b);

}  // namespace mblab::board::pairing
