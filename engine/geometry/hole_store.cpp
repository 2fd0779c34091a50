#include "geometry/hole_store.hpp"

#include "geometry/predicates.hpp"

namespace mblab {
namespace {

// As for the fan, a hole's boundary must be empty too.
bool is_inside_or_on(Points points, std::span<const Index> hole, const Point& p) {
  Index previous = hole.back();
  for (const Index vertex : hole) {
    if (orientation(points[std::exchange(previous, vertex)], points[vertex], p) < 0) return false;
  }
  return true;
}

}  // namespace

bool HoleStore::add(Points points, std::span<const Index> hole) {
  if (size() == capacity) return is_complete_ = false;
  Box box{HUGE_VALF, -HUGE_VALF, HUGE_VALF, -HUGE_VALF};
  std::size_t at = std::ranges::max_element(hole) - hole.begin();
  for (std::size_t i = 0; i < sides_; ++i, at = at + 1 == sides_ ? 0 : at + 1) {
    const auto x = static_cast<float>(points[hole[at]].x.approx());
    const auto y = static_cast<float>(points[hole[at]].y.approx());
    box = {std::min(box.left, x), std::max(box.right, x), std::min(box.bottom, y),
           std::max(box.top, y)};
    vertices_.push_back(hole[at]);
  }
  boxes_.push_back(box);
  return true;
}

void HoleStore::remove_pierced(Points points, Index point, const LeftMasks& masks) {
  const auto x = static_cast<float>(points[point].x.approx());
  const auto y = static_cast<float>(points[point].y.approx());
  const HoleRange all = holes();
  const auto next_pierced = [&](std::size_t from) {
    for (std::size_t i = from; i < all.size(); ++i) {
      const Box& box = boxes_[i];
      // Clamping leaves one branch to predict, where comparing would leave four.
      const bool misses_x = std::min(std::max(x, box.left), box.right) != x;
      const bool misses_y = std::min(std::max(y, box.bottom), box.top) != y;
      if (static_cast<int>(misses_x) + static_cast<int>(misses_y) > 0) continue;
      if (masks.has_given_up() ? is_inside_or_on(points, all[i], points[point])
                               : masks.is_inside(all[i], point)) {
        return i;
      }
    }
    return all.size();
  };
  const std::size_t were_sorted = sorted_;
  std::size_t kept = next_pierced(0);
  for (std::size_t pierced = kept; pierced < all.size();) {
    if (pierced < were_sorted) --sorted_;
    const std::size_t first = pierced + 1;
    pierced = next_pierced(first);
    std::copy(boxes_.data() + first, boxes_.data() + pierced, boxes_.data() + kept);
    std::copy(vertices_.data() + first * sides_, vertices_.data() + pierced * sides_,
              vertices_.data() + kept * sides_);
    kept += pierced - first;
  }
  truncate(kept);
}

void HoleStore::remove_last_at(Index vertex) {
  while (size() > 0 && holes().back().front() == vertex) truncate(size() - 1);
}

void HoleStore::sort() {
  const std::size_t first = std::exchange(sorted_, size());
  const HoleRange fresh = holes().last(size() - first);
  if (fresh.size() < 2) return;
  // A key is as many of a hole's first vertices as fit one word, which settles most comparisons.
  Index newest = 0;
  for (const std::span<const Index> hole : fresh) newest = std::max(newest, hole.front());
  const std::size_t bits = std::bit_width(newest);
  const std::size_t in_key = std::min(sides_, 64 / bits);
  struct Entry {
    std::uint64_t key;
    std::size_t place;
  };
  std::vector<Entry> order(fresh.size());
  for (std::size_t i = 0; i < fresh.size(); ++i) {
    order[i].place = i;
    for (const Index v : fresh[i].first(in_key)) order[i].key = order[i].key << bits | v;
  }
  const auto precedes = [&fresh](const Entry& a, const Entry& b) {
    if (a.key != b.key) return a.key < b.key;
    return std::ranges::lexicographical_compare(fresh[a.place], fresh[b.place]);
  };
  if (std::ranges::is_sorted(order, precedes)) return;
  std::ranges::sort(order, precedes);
  const std::vector<Index> vertices(vertices_.data() + first * sides_,
                                    vertices_.data() + vertices_.size());
  const std::vector<Box> boxes(boxes_.data() + first, boxes_.data() + size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    boxes_[first + i] = boxes[order[i].place];
    std::copy_n(&vertices[order[i].place * sides_], sides_, &vertices_[(first + i) * sides_]);
  }
}

void HoleStore::clear() {
  truncate(0);
  is_complete_ = true;
}

void HoleStore::truncate(std::size_t count) {
  vertices_.resize(count * sides_);
  boxes_.resize(count);
  sorted_ = std::min(sorted_, count);
}

}  // namespace mblab
