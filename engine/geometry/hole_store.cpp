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

bool HoleStore::add(std::span<const RoundedBox> points, std::span<const Index> hole) {
  if (size() == capacity) return is_complete_ = false;
  RoundedBox box = points[hole.front()];
  for (const Index vertex : hole) box.include(points[vertex]);
  vertices_.insert(vertices_.end(), hole.begin(), hole.end());
  boxes_.push_back(box);
  return true;
}

// Each test writes a place and counts it only if it passes, since a branch would be unpredictable.
void HoleStore::remove_pierced(Points points, Index point, const LeftMasks& masks) {
  thread_local std::vector<Index> scratch;
  if (scratch.size() <= size()) scratch.resize(2 * size() + 1);
  Index* const places = scratch.data();
  const HoleRange all = holes();
  const RoundedBox around = RoundedBox::of(points[point]);
  std::size_t near = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    places[near] = i;
    near += static_cast<std::size_t>(boxes_[i].contains(around));
  }
  std::size_t pierced = 0;
  for (const Index i : std::span(places, near)) {
    places[pierced] = i;
    pierced += static_cast<std::size_t>(masks.has_given_up()
                                            ? is_inside_or_on(points, all[i], points[point])
                                            : masks.is_inside(all[i], point));
  }
  sorted_ -= std::lower_bound(places, places + pierced, sorted_) - places;

  // The holes between two pierced ones move up together.
  places[pierced] = all.size();
  for (std::size_t gone = 1; gone <= pierced; ++gone) {
    const std::size_t first = places[gone - 1] + 1;
    const std::size_t end = places[gone];
    std::copy(boxes_.data() + first, boxes_.data() + end, boxes_.data() + first - gone);
    std::copy(vertices_.data() + first * sides_, vertices_.data() + end * sides_,
              vertices_.data() + (first - gone) * sides_);
  }
  truncate(all.size() - pierced);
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
  const std::vector<RoundedBox> boxes(boxes_.data() + first, boxes_.data() + size());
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
