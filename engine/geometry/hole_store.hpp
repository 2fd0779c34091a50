// The standing holes of one size, stored without an allocation for each.
#pragma once

#include "geometry/hole_range.hpp"
#include "geometry/left_masks.hpp"

namespace mblab {

class HoleStore {
 public:
  // A set can have exponentially many holes of one size, so further ones are left out.
  static constexpr std::size_t capacity = 50'000;

  explicit HoleStore(std::size_t sides) : sides_(sides) {}

  HoleRange holes() const { return {vertices_.data(), sides_, size()}; }
  std::size_t size() const { return boxes_.size(); }
  bool is_complete() const { return is_complete_; }

  // Stores the hole so that it starts at its newest vertex. Returns false if it was left out.
  bool add(Points points, std::span<const Index> hole);
  // The masks must have taken in the point, or have given up.
  void remove_pierced(Points points, Index point, const LeftMasks& masks);
  // Removes the holes that were added last, for as long as they start at this vertex.
  void remove_last_at(Index vertex);
  // Puts the holes in lexicographic order. Those added since the last call must come after the
  // rest.
  void sort();
  void clear();

 private:
  // Rounding never reverses an order, so a point outside a hole's box is outside the hole.
  struct Box {
    float left;
    float right;
    float bottom;
    float top;
  };

  void truncate(std::size_t count);

  std::size_t sides_;
  std::vector<Index> vertices_;
  std::vector<Box> boxes_;
  std::size_t sorted_ = 0;  // so many holes at the front are in order
  bool is_complete_ = true;
};

}  // namespace mblab
