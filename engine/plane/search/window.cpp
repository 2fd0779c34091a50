#include "plane/search/window.hpp"

#include <ranges>

namespace mblab::plane::search {
namespace {

constexpr int sizes_listed = 4;
// Of each size, only the newest are considered.
constexpr std::size_t holes_considered = 1024;

std::span<const Hole> newest(const LargestHoles& holes, int size) {
  const std::span<const Hole> all = holes.of_size(size);
  return all.last(std::min(all.size(), holes_considered));
}

// Holes come in clusters, and the one with the most large holes matters most. So each hole warms
// its vertices, and the warmest holes of a size come first.
std::vector<const Hole*> most_urgent_first(const LargestHoles& holes, Index points) {
  const int largest = static_cast<int>(holes.largest_kept());
  const int smallest = std::max(3, largest - sizes_listed + 1);
  std::vector<std::int64_t> heat(points);
  for (int size = smallest; size <= largest; ++size) {
    for (const Hole& hole : newest(holes, size)) {
      for (const Index v : hole) heat[v] += 1 << 2 * (size - smallest);
    }
  }
  std::vector<const Hole*> order;
  std::vector<std::pair<std::int64_t, const Hole*>> ranked;
  for (int size = largest; size >= smallest; --size) {
    ranked.clear();
    for (const Hole& hole : newest(holes, size)) {
      std::int64_t sum = 0;
      for (const Index v : hole) sum += heat[v];
      ranked.emplace_back(sum, &hole);
    }
    std::ranges::sort(ranked, std::greater());
    for (const auto& [sum, hole] : ranked) order.push_back(hole);
  }
  return order;
}

}  // namespace

Window::Window(const Position& position, const LargestHoles& holes, int room) {
  const int largest = static_cast<int>(holes.largest_kept());
  if (largest > max_points) return;
  room = std::clamp(largest + 4, room, max_points);

  std::vector<int> number(position.size(), -1);
  const auto is_outside = [&number](Index v) { return number[v] < 0; };
  const auto admit = [&](Index v) {
    if (is_outside(v)) {
      number[v] = static_cast<int>(points.size());
      points.push_back(v);
    }
    return static_cast<std::uint8_t>(number[v]);
  };
  for (const Hole* hole : most_urgent_first(holes, position.size())) {
    if (polygons.size() == HoleSet::capacity) break;
    if (std::ssize(points) + std::ranges::count_if(*hole, is_outside) > room) continue;
    Polygon& polygon = polygons.emplace_back();
    for (const Index v : *hole) polygon.vertices[polygon.size++] = admit(v);
  }
  if (largest - sizes_listed >= 2 && std::ssize(position.points()) > room) return;

  // Where holes are small, any point may become part of a larger one.
  for (Index v = position.size(); v-- > 0 && std::ssize(points) < room;) admit(v);
  if (largest - sizes_listed >= 2) return;
  for (std::size_t b = 0; b < points.size(); ++b) {
    for (std::size_t a = 0; a < b; ++a) {
      if (!position.is_usable(points[a]) || !position.is_usable(points[b])) continue;
      polygons.push_back({2, {admit(points[a]), admit(points[b])}});
    }
  }
}

}  // namespace mblab::plane::search
