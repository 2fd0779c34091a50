#include "support/oracle.hpp"

#include <algorithm>
#include <functional>
#include <tuple>

namespace mblab::oracle {
namespace {

// Counterclockwise, by Andrew's monotone chain. Points on its edges are left out.
Subset hull_of(const Set& set, Subset subset) {
  std::sort(subset.begin(), subset.end(), [&set](Index a, Index b) {
    return std::tie(set[a].x, set[a].y) < std::tie(set[b].x, set[b].y);
  });
  Subset hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = hull.size();
    for (const Index i : subset) {
      while (hull.size() >= start + 2 &&
             orientation(set[hull[hull.size() - 2]], set[hull.back()], set[i]) <= 0) {
        hull.pop_back();
      }
      hull.push_back(i);
    }
    hull.pop_back();
    std::reverse(subset.begin(), subset.end());
  }
  return hull;
}

// Adds `more` points of [from, to) in every way, until `found` says so.
bool any_subset(Subset& subset, Index from, Index to, int more,
                const std::function<bool(const Subset&)>& found) {
  if (more == 0) return found(subset);
  for (Index i = from; i + more <= to; ++i) {
    subset.push_back(i);
    if (any_subset(subset, i + 1, to, more - 1, found)) return true;
    subset.pop_back();
  }
  return false;
}

}  // namespace

Exact exact(const Point& p) { return {p.x.exact(), p.y.exact()}; }

Set exact(Points points) {
  Set set;
  for (const Point& p : points) set.push_back(exact(p));
  return set;
}

int orientation(const Exact& a, const Exact& b, const Exact& c) {
  return sgn(mpq_class((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)));
}

bool is_legal(const Set& set, const Exact& p) {
  for (std::size_t i = 0; i < set.size(); ++i) {
    if (set[i].x == p.x && set[i].y == p.y) return false;
    for (std::size_t j = 0; j < i; ++j) {
      if (orientation(set[i], set[j], p) == 0) return false;
    }
  }
  return true;
}

bool is_hole(const Set& set, Subset subset) {
  const std::size_t size = subset.size();
  const Subset hull = hull_of(set, std::move(subset));
  if (hull.size() != size) return false;
  for (Index i = 0; i < set.size(); ++i) {
    bool inside = std::find(hull.begin(), hull.end(), i) == hull.end();
    for (std::size_t v = 0; v < size && inside; ++v) {
      inside = orientation(set[hull[v]], set[hull[(v + 1) % size]], set[i]) >= 0;
    }
    if (inside) return false;
  }
  return true;
}

std::set<Subset> holes(const Set& set, int k) {
  std::set<Subset> all;
  Subset subset;
  any_subset(subset, 0, set.size(), k, [&](const Subset& candidate) {
    if (is_hole(set, candidate)) all.insert(candidate);
    return false;
  });
  return all;
}

bool has_hole_at_last_point(const Set& set, int k) {
  const auto last = static_cast<Index>(set.size() - 1);
  Subset subset{last};
  return any_subset(subset, 0, last, k - 1,
                    [&set](const Subset& candidate) { return is_hole(set, candidate); });
}

bool is_strip(const Set& set, const mpq_class& shear, std::span<const Index> chain) {
  const auto across = [&](Index i) { return mpq_class(set[i].x + shear * set[i].y); };
  const auto height_over = [&](Index a, Index b, Index i) {
    const mpq_class part = (across(i) - across(a)) / (across(b) - across(a));
    return mpq_class(set[a].y + part * (set[b].y - set[a].y));
  };
  for (std::size_t v = 1; v < chain.size(); ++v) {
    if (across(chain[v - 1]) >= across(chain[v])) return false;
    if (v >= 2 && set[chain[v - 1]].y <= height_over(chain[v - 2], chain[v], chain[v - 1])) {
      return false;
    }
  }
  for (Index i = 0; i < set.size(); ++i) {
    if (std::find(chain.begin(), chain.end(), i) != chain.end()) continue;
    if (across(i) == across(chain[0]) && set[i].y <= set[chain[0]].y) return false;
    for (std::size_t v = 1; v < chain.size(); ++v) {
      if (across(chain[v - 1]) <= across(i) && across(i) <= across(chain[v]) &&
          set[i].y <= height_over(chain[v - 1], chain[v], i)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace mblab::oracle
