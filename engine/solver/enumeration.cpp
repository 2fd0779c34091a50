// Each order type has one parent: what is left without the vertex that its canonical labelling
// starts at. So a walk that adds points outside the hull, and keeps only the children whose new
// point is that vertex, meets every type once (McKay's canonical augmentation).
#include "solver/enumeration.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for_each.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <climits>
#include <set>

#include "solver/canonical.hpp"
#include "solver/extensions.hpp"
#include "solver/holes.hpp"

namespace mblab::solver {
namespace {

using HoleCounts = std::array<int, max_size + 1>;

struct Counted {
  OrderType type;
  HoleCounts holes;
};

// The new point must have the largest ear. That rules out most children before they are made, and
// if no other ear is as large, it is all there is to check.
template <class Visit>
void each_child(const OrderType& parent, Visit visit) {
  // Only a symmetry of the parent can make two children the same.
  const bool is_symmetric = canonical(parent).symmetries > 1;
  std::set<Key> seen;
  const Extensions extensions(parent);
  std::array<int, max_size> next{};
  std::array<int, max_size> previous{};
  const Mask hull = parent.hull(next);
  for (const int a : Members{hull}) previous[next[a]] = a;

  for (const int first : Members{hull}) {
    for (int last = next[first]; last != first; last = next[last]) {
      const int ear = parent.count[last][first] + 1;
      int far_ears = 0;  // the new point is on the other side of their lines
      for (int a = next[last]; a != first; a = next[a]) {
        far_ears = std::max<int>(far_ears, parent.count[next[a]][previous[a]]);
      }
      if (far_ears > ear) continue;
      extensions.each_seeing(first, last, [&](const Sides& sides) {
        const int rival = std::max({far_ears, size_of(sides[previous[first]]),
                                    parent.size - 1 - size_of(sides[next[last]])});
        if (rival > ear) return true;
        if (rival == ear && !is_canonical_start(parent.with(sides), parent.size)) return true;
        if (!is_symmetric || seen.insert(key_of(parent.with(sides))).second) visit(sides);
        return true;
      });
    }
  }
}

// A point outside the hull stabs no hole.
HoleCounts holes_with(const Counted& parent, const Sides& point) {
  HoleCounts holes = parent.holes;
  const auto add = [&holes](Polygon hole) { return ++holes[hole.size()] > 0; };
  HoleWalk(parent.type, 3, max_size, add).at_new(point);
  return holes;
}

Counted child_of(const Counted& parent, const Sides& point) {
  return {parent.type.with(point), holes_with(parent, point)};
}

struct Walker {
  Walker() { fewest.fill(INT_MAX); }

  void walk(const Counted& parent, int size) {
    if (parent.type.size == size) {
      note(parent.holes);
    } else if (parent.type.size + 1 < size) {
      each_child(parent.type, [&](const Sides& point) { walk(child_of(parent, point), size); });
    } else if (may_set_record(parent)) {
      each_child(parent.type, [&](const Sides& point) { note(holes_with(parent, point)); });
    } else {
      each_child(parent.type, [this](const Sides&) { ++count; });
    }
  }

  // The new point makes an empty triangle with each two neighbours in its order by angle.
  bool may_set_record(const Counted& parent) const {
    HoleCounts least = parent.holes;
    least[3] += parent.type.size - 1;
    return !std::ranges::equal(least, fewest, std::greater_equal());
  }

  void note(const HoleCounts& holes) {
    ++count;
    for (std::size_t k = 0; k < holes.size(); ++k) fewest[k] = std::min(fewest[k], holes[k]);
  }

  std::int64_t count = 0;
  HoleCounts fewest;
};

}  // namespace

TypeCensus count_order_types(int size, int threads) {
  // The threads share out the 3,315 types of eight points.
  std::vector<Counted> roots{{OrderType::triangle(), {0, 0, 0, 1}}};
  while (roots[0].type.size < std::min(size, 8)) {
    std::vector<Counted> children;
    for (const Counted& root : roots) {
      each_child(root.type, [&](const Sides& point) { children.push_back(child_of(root, point)); });
    }
    roots = std::move(children);
  }
  // Early records save counting holes.
  std::ranges::sort(roots, {}, &Counted::holes);
  tbb::enumerable_thread_specific<Walker> walkers;
  tbb::task_arena(threads).execute([&] {
    tbb::parallel_for_each(roots, [&](const Counted& root) { walkers.local().walk(root, size); });
  });
  TypeCensus census{0, std::vector<int>(size + 1, INT_MAX)};
  for (const Walker& walker : walkers) {
    census.count += walker.count;
    for (int k = 0; k <= size; ++k)
      census.fewest_holes[k] = std::min(census.fewest_holes[k], walker.fewest[k]);
  }
  return census;
}

}  // namespace mblab::solver
