// The standing holes of one size, stored without an allocation for each.
#pragma once

#include <array>

#include "geometry/hole_range.hpp"
#include "geometry/left_masks.hpp"

namespace mblab {

// A bounding box, as its least x, -x, y and -y. Rounding never reverses an order, so a point
// outside a hole's rounded box is outside the hole.
struct RoundedBox {
  using Sides = float __attribute__((vector_size(16)));

  static RoundedBox of(const Point& p) {
    const auto x = static_cast<float>(p.x.approx());
    const auto y = static_cast<float>(p.y.approx());
    return {Sides{x, -x, y, -y}};
  }
  void include(RoundedBox other) { least = other.least < least ? other.least : least; }
  bool contains(RoundedBox other) const {
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(other.least < least);
    return (halves[0] | halves[1]) == 0;
  }

  Sides least;
};

class HoleStore {
 public:
  // A set can have exponentially many holes of one size, so further ones are left out.
  static constexpr std::size_t capacity = 50'000;

  explicit HoleStore(std::size_t sides) : sides_(sides) {}

  HoleRange holes() const { return {vertices_.data(), sides_, size()}; }
  std::size_t size() const { return boxes_.size(); }
  bool is_complete() const { return is_complete_; }

  // `points` has the box of each point. Returns false if the hole was left out.
  bool add(std::span<const RoundedBox> points, std::span<const Index> hole);
  // The masks must have taken in the point, or have given up.
  void remove_pierced(Points points, Index point, const LeftMasks& masks);
  // Removes the holes that were added last, for as long as they start at this vertex.
  void remove_last_at(Index vertex);
  // Puts the holes in lexicographic order. Those added since the last call must come after the
  // rest.
  void sort();
  void clear();

 private:
  void truncate(std::size_t count);

  std::size_t sides_;
  std::vector<Index> vertices_;
  std::vector<RoundedBox> boxes_;
  std::size_t sorted_ = 0;  // so many holes at the front are in order
  bool is_complete_ = true;
};

}  // namespace mblab
