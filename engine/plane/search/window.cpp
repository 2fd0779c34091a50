#include "plane/search/window.hpp"

#include <map>

#include "geometry/predicates.hpp"

namespace mblab::plane::search {
namespace {

constexpr int sizes_listed = 4;
// Only this many of the newest holes are considered, for each size but the largest.
constexpr std::size_t holes_considered = 1024;

HoleRange newest(const LargeHoles& holes, int size) {
  const HoleRange all = holes.of_size(size);
  if (size == static_cast<int>(holes.largest_size())) return all;
  return all.last(holes_considered);
}

// Holes come in clusters, and the cluster with the most large holes matters most. So each hole adds
// heat to its vertices, and within each size the holes with the most heat come first.
std::vector<std::span<const Index>> most_urgent_first(const LargeHoles& holes, Index points) {
  const int largest = static_cast<int>(holes.largest_size());
  const int smallest = std::max(3, largest - sizes_listed + 1);
  std::vector<std::int64_t> heat(points);
  for (int size = smallest; size <= largest; ++size) {
    for (const auto hole : newest(holes, size)) {
      for (const Index v : hole) heat[v] += 1 << 2 * (size - smallest);
    }
  }
  std::vector<std::span<const Index>> order;
  std::vector<std::pair<std::int64_t, const Index*>> ranked;
  for (int size = largest; size >= smallest; --size) {
    ranked.clear();
    for (const auto hole : newest(holes, size)) {
      std::int64_t sum = 0;
      for (const Index v : hole) sum += heat[v];
      ranked.emplace_back(sum, hole.data());
    }
    std::ranges::sort(ranked, std::greater());
    for (const auto& [sum, hole] : ranked) order.emplace_back(hole, size);
  }
  return order;
}

// Tests what one point does to each hole that it is given.
class Probe {
 public:
  enum class Result : std::uint8_t { nothing, pierces, extends };

  Probe(Points points, const Point& p, bool usable) : points_(points), p_(p), usable_(usable) {}

  Result operator()(std::span<const Index> hole) {
    std::optional<Edge> crossed;
    Index from = hole.back();
    for (const Index to : hole) {
      if (orientation(points_[from], points_[to], p_) < 0) {
        if (crossed || !usable_) return Result::nothing;
        crossed = {from, to};
      }
      from = to;
    }
    if (!crossed) return Result::pierces;
    const auto [entry, is_new] = seen_.try_emplace(*crossed);
    if (is_new)
      entry->second =
          is_empty_triangle(points_, points_[crossed->second], points_[crossed->first], p_);
    return entry->second ? Result::extends : Result::nothing;
  }

 private:
  using Edge = std::pair<Index, Index>;

  Points points_;
  const Point& p_;
  bool usable_;
  std::map<Edge, bool> seen_;  // whether the point makes an empty triangle with the edge
};

}  // namespace

Window::Window(const Position& position, const LargeHoles& holes, int room)
    : position_(position), numbers_(position.size(), -1) {
  const int largest = static_cast<int>(holes.largest_size());
  room = std::clamp(largest + 4, room, max_points);
  const auto is_outside = [this](Index v) { return numbers_[v] < 0; };
  for (const auto hole : most_urgent_first(holes, position.size())) {
    if (polygons_.size() == HoleSet::capacity ||
        std::ssize(points_) + std::ranges::count_if(hole, is_outside) > room) {
      outside_.push_back(hole);
      continue;
    }
    inside_.emplace_back(hole.begin(), hole.end());
    Polygon& polygon = polygons_.emplace_back();
    for (const Index v : hole) polygon.vertices[polygon.size++] = admit(v);
  }
  for (Index v = position.size(); v-- > 0 && std::ssize(points_) < room;) admit(v);
  if (largest < 2 + sizes_listed) add_pairs();
}

std::uint8_t Window::admit(Index point) {
  if (numbers_[point] < 0) {
    numbers_[point] = static_cast<int>(points_.size());
    points_.push_back(point);
  }
  return numbers_[point];
}

void Window::add_pairs() {
  for (std::size_t b = 0; b < points_.size(); ++b) {
    for (std::size_t a = 0; a < b && polygons_.size() < HoleSet::capacity; ++a) {
      if (!position_.is_usable(points_[a]) || !position_.is_usable(points_[b])) continue;
      inside_.push_back({points_[a], points_[b]});
      polygons_.push_back({2, {admit(points_[a]), admit(points_[b])}});
    }
  }
}

Appraisal Window::appraise(Point p, bool usable) const {
  Appraisal appraisal{std::move(p), {}, {}, 0};
  Probe probe(position_.points(), appraisal.point, usable);
  const auto count = [&](std::span<const Index> hole) {
    const Probe::Result result = probe(hole);
    int size = static_cast<int>(hole.size());
    if (result == Probe::Result::pierces) {
      --appraisal.change[size];
    } else {
      if (result == Probe::Result::extends) ++appraisal.change[++size];
      appraisal.largest = std::max(appraisal.largest, size);
    }
    return result;
  };
  for (int h = 0; h < std::ssize(inside_); ++h) {
    const Probe::Result result = count(inside_[h]);
    if (result == Probe::Result::pierces) appraisal.effect.pierced.insert(h);
    if (result == Probe::Result::extends) appraisal.effect.extended.insert(h);
  }
  for (const auto hole : outside_) count(hole);
  return appraisal;
}

}  // namespace mblab::plane::search
