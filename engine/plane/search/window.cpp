#include "plane/search/window.hpp"

namespace mblab::plane::search {
namespace {

// Holes of more sizes than this would be too light to matter.
constexpr int sizes_listed = 4;
// Only this many of the newest holes of a size are considered.
constexpr std::size_t holes_considered = 1024;

}  // namespace

// Holes come in clusters, and the cluster with the most large holes matters most. So each hole adds
// heat to its vertices, and of a size that does not fit, the holes with the most heat come first.
void Window::choose(const Position& position, const LargeHoles& holes, int most_holes, int room) {
  const int largest = static_cast<int>(holes.largest_size());
  room_ = std::clamp(largest + 4, room, max_points);
  holes_.clear();
  heat_.assign(position.size(), 0);
  is_inside_.assign(position.size(), 0);
  const auto has_room = [&] { return std::ssize(holes_) < most_holes; };

  thread_local std::vector<std::int64_t> sums;
  thread_local std::vector<std::int64_t> sorted;
  for (int size = largest; size >= 3 && size > largest - sizes_listed && has_room(); --size) {
    const HoleRange all = holes.of_size(size).last(holes_considered);
    for (std::int64_t& heat : heat_) heat *= 4;
    for (const auto hole : all) {
      for (const Index v : hole) ++heat_[v];
    }
    const std::size_t wanted = most_holes - holes_.size();
    sums.assign(all.size(), 0);
    std::int64_t least = 0;
    if (all.size() > wanted) {
      for (std::size_t h = 0; h < all.size(); ++h) {
        for (const Index v : all[h]) sums[h] += heat_[v];
      }
      sorted = sums;
      std::ranges::nth_element(sorted, sorted.end() - wanted);
      least = sorted.end()[-wanted];
    }
    for (std::size_t h = all.size(); h-- > 0 && has_room();) {
      if (sums[h] >= least) take(all[h]);
    }
  }

  if (largest >= 2 + sizes_listed) return;
  pairs_.clear();
  pairs_.reserve(most_holes);
  std::vector<Index> newer;
  for (Index b = position.size(); b-- > 0 && has_room() && std::ssize(newer) < room;) {
    if (!position.is_usable(b)) continue;
    for (const Index a : newer) {
      if (has_room() && std::ssize(pairs_) < most_holes)
        take(pairs_.emplace_back(std::array{a, b}));
    }
    newer.push_back(b);
  }
}

void Window::take(std::span<const Index> hole) {
  const auto outside = std::ranges::count_if(hole, [&](Index v) { return is_inside_[v] == 0; });
  if (outside > room_) return;
  room_ -= static_cast<int>(outside);
  for (const Index v : hole) is_inside_[v] = 1;
  holes_.push_back(hole);
}

}  // namespace mblab::plane::search
