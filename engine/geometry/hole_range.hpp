// A view of holes of one size that lie back to back in memory. Each is a span of its vertices,
// counterclockwise.
#pragma once

#include <utility>

#include "geometry/fan.hpp"

namespace mblab {

class HoleRange {
 public:
  struct Iterator {
    using value_type = std::span<const Index>;
    using difference_type = std::ptrdiff_t;

    value_type operator*() const { return {first, sides}; }
    Iterator& operator++() { return *this = {first + sides, sides}; }
    Iterator operator++(int) { return {std::exchange(first, first + sides), sides}; }
    bool operator==(const Iterator& other) const { return first == other.first; }

    const Index* first = nullptr;
    std::size_t sides = 0;
  };

  HoleRange() = default;
  HoleRange(const Index* vertices, std::size_t sides, std::size_t count)
      : vertices_(vertices), sides_(sides), count_(count) {}

  // The number of holes, and the number of vertices of each.
  std::size_t size() const { return count_; }
  std::size_t sides() const { return sides_; }
  bool empty() const { return count_ == 0; }

  std::span<const Index> operator[](std::size_t i) const { return {start_of(i), sides_}; }
  std::span<const Index> front() const { return (*this)[0]; }
  std::span<const Index> back() const { return (*this)[count_ - 1]; }
  Iterator begin() const { return {vertices_, sides_}; }
  Iterator end() const { return {start_of(count_), sides_}; }

  // The last so many holes, or all if there are fewer.
  HoleRange last(std::size_t most) const {
    return most < count_ ? HoleRange(start_of(count_ - most), sides_, most) : *this;
  }

  std::vector<Hole> copied() const {
    std::vector<Hole> holes;
    holes.reserve(count_);
    for (const std::span<const Index> hole : *this) holes.emplace_back(hole.begin(), hole.end());
    return holes;
  }

 private:
  const Index* start_of(std::size_t i) const { return vertices_ + i * sides_; }

  const Index* vertices_ = nullptr;
  std::size_t sides_ = 0;
  std::size_t count_ = 0;
};

}  // namespace mblab
