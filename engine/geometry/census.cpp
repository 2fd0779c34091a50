#include "geometry/census.hpp"

#include <exception>
#include <numeric>

namespace mblab {
namespace {

// Translating and stretching an axis changes no hole. So decimals, and long numbers that lie close
// together, can often be replaced by integers that fit a double.
void shorten_axis(std::vector<Point>& points, Rational Point::*axis) {
  const auto is_short = [axis](const Point& p) { return (p.*axis).is_double(); };
  if (std::all_of(points.begin(), points.end(), is_short)) return;
  std::vector<Rational> moved;
  mpz_class denominator = 1;
  for (const Point& p : points) {
    denominator = lcm(denominator, moved.emplace_back(p.*axis - points[0].*axis).exact().get_den());
    if (bit_length(denominator) > 1000) return;
  }
  const Rational factor{mpq_class(denominator)};
  for (std::size_t i = 0; i < points.size(); ++i) points[i].*axis = moved[i] * factor;
}

// The set in lexicographic order, so that the points after a centre are the rest of the array.
struct SortedSet {
  SortedSet(Points given, Colours given_colours) : original(given.size()) {
    std::iota(original.begin(), original.end(), 0);
    std::sort(original.begin(), original.end(),
              [&given](Index a, Index b) { return given[a] < given[b]; });
    for (const Index i : original) {
      points.push_back(given[i]);
      if (!given_colours.empty()) colours.push_back(given_colours[i]);
    }
    shorten_axis(points, &Point::x);
    shorten_axis(points, &Point::y);
  }

  Index size() const { return static_cast<Index>(points.size()); }

  void build_fan(Fan& fan, Index centre) const {
    fan.build_after(Points(points).subspan(centre), 0,
                    colours.empty() ? Colours() : Colours(colours).subspan(centre));
  }

  // This is for a centre whose fan is not needed.
  std::int64_t collinear_triples_from(Index centre) const {
    thread_local RadialOrder order;
    order.sort(Points(points).subspan(centre), 0, false);
    return order.pairs_on_one_ray;
  }

  Hole in_original_order(Hole hole, Index centre) const {
    for (Index& vertex : hole) vertex = original[centre + vertex];
    return hole;
  }

  std::vector<Index> original;
  std::vector<Point> points;
  std::vector<std::uint8_t> colours;
};

// One thread's part of a search.
struct Share {
  void count_fan(const Fan& fan, Index centre) {
    thread_local ChainCounter counter;
    note_largest(counter.add_holes(fan, counts), centre);
  }

  void note_largest(int size, Index centre) {
    if (size < largest || (size == largest && centre > largest_centre)) return;
    largest = size;
    largest_centre = centre;
  }

  Hole largest_hole(const SortedSet& set) const {
    if (largest == 0) return {};
    Fan fan;
    set.build_fan(fan, largest_centre);
    return set.in_original_order(fan.find_hole(largest), largest_centre);
  }

  HoleCounts counts;
  std::int64_t collinear_triples = 0;
  int largest = 0;
  Index largest_centre = 0;
};

// Shares out the points as centres, and adds up what the threads find.
Share at_each_centre(const SortedSet& set, int threads,
                     const std::function<void(Index, Fan&, Share&)>& work) {
  Share all;
  std::exception_ptr failure;  // an exception may not leave a parallel region
#pragma omp parallel num_threads(threads) if (threads > 1 && set.size() > 100)
  {
    thread_local Fan fan;
    Share share;
    std::exception_ptr own_failure;
    // The largest fans come first, which balances the threads.
#pragma omp for schedule(dynamic) nowait
    for (Index centre = 0; centre < set.size(); ++centre) {
      try {
        if (!own_failure) work(centre, fan, share);
      } catch (...) {
        own_failure = std::current_exception();
      }
    }
#pragma omp critical
    {
      add_counts(all.counts, share.counts);
      all.collinear_triples += share.collinear_triples;
      all.note_largest(share.largest, share.largest_centre);
      if (own_failure) failure = own_failure;
    }
  }
  if (failure) std::rethrow_exception(failure);
  return all;
}

// For each point before the vertex, this lists the later points that make an empty triangle with
// the two. A hole with both has no other vertices, and if it is not empty, one of these is in it.
std::vector<std::vector<Index>> partners_at(Points sorted, Index vertex) {
  std::vector<std::vector<Index>> partners(vertex);
  Fan fan;
  fan.build_around(sorted, vertex);
  fan.for_each_hole(3, [&](const Hole& triangle) {
    const auto [first, second] = std::minmax(triangle[1], triangle[2]);
    if (first < vertex) partners[first].push_back(second);
    return true;
  });
  return partners;
}

}  // namespace

void add_counts(HoleCounts& sum, const HoleCounts& counts, int factor) {
  sum.resize(std::max(sum.size(), counts.size()));
  for (std::size_t size = 0; size < counts.size(); ++size) sum[size] += factor * counts[size];
  while (!sum.empty() && sum.back() == 0) sum.pop_back();
}

Census take_census(Points points, Colours colours, int threads) {
  const SortedSet set(points, colours);
  const Share all = at_each_centre(set, threads, [&](Index centre, Fan& fan, Share& share) {
    set.build_fan(fan, centre);
    share.collinear_triples += fan.pairs_on_one_ray();
    share.count_fan(fan, centre);
  });
  return {all.counts, all.largest_hole(set), all.collinear_triples};
}

Census take_census_without_counts(Points points, Colours colours, int threads) {
  const SortedSet set(points, colours);
  const Share all = at_each_centre(set, threads, [&](Index centre, Fan& fan, Share& share) {
    const bool is_obstacle = !set.colours.empty() && set.colours[centre] == 0;
    if (is_obstacle || centre + share.largest >= set.size()) {
      share.collinear_triples += set.collinear_triples_from(centre);
      return;
    }
    set.build_fan(fan, centre);
    share.collinear_triples += fan.pairs_on_one_ray();
    share.note_largest(largest_hole_size(fan), centre);
  });
  return {{}, all.largest_hole(set), all.collinear_triples};
}

// Of the holes that begin at an earlier point, those with the vertex are all of them, less those
// that remain when the vertex is only an obstacle.
Census take_census_at(Points points, Index vertex, Colours colours, int threads) {
  const SortedSet set(points, colours);
  const auto at =
      static_cast<Index>(std::ranges::find(set.original, vertex) - set.original.begin());
  const std::vector<std::vector<Index>> partners = partners_at(set.points, at);
  const Share all = at_each_centre(set, threads, [&](Index centre, Fan& fan, Share& share) {
    share.collinear_triples += set.collinear_triples_from(centre);
    if (centre > at) return;
    if (centre == at) {
      set.build_fan(fan, centre);
      return share.count_fan(fan, centre);
    }
    std::vector<Index> chosen{centre, at};
    chosen.insert(chosen.end(), partners[centre].begin(), partners[centre].end());
    std::vector<Point> few;
    std::vector<std::uint8_t> their_colours;
    for (const Index i : chosen) {
      few.push_back(set.points[i]);
      their_colours.push_back(set.colours.empty() ? 1 : set.colours[i]);
    }
    fan.build_after(few, 0, their_colours);
    share.count_fan(fan, centre);
    their_colours[1] = 0;
    fan.build_after(few, 0, their_colours);
    Share without;
    without.count_fan(fan, centre);
    add_counts(share.counts, without.counts, -1);
  });
  Census census{all.counts, {}, all.collinear_triples};
  if (!census.counts.empty()) {
    Fan fan;
    fan.build_around(points, vertex, colours);
    census.largest = fan.find_hole(static_cast<int>(census.counts.size()) - 1);
  }
  return census;
}

void list_holes(Points points, int size, Colours colours,
                const std::function<void(const Hole&)>& visit) {
  const SortedSet set(points, colours);
  Fan fan;
  for (Index centre = 0; centre < points.size(); ++centre) {
    set.build_fan(fan, centre);
    fan.for_each_hole(size, [&](const Hole& hole) {
      visit(set.in_original_order(hole, centre));
      return true;
    });
  }
}

}  // namespace mblab
