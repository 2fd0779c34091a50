#include "board/pairing/windows.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

namespace mblab::board::pairing {
namespace {

// Numbers the pairs as they are met. A pair is identified by its lesser end, which is its end 1.
class PairNumbers {
 public:
  explicit PairNumbers(const PeriodicPairing& pairing) : pairing_(pairing) {}

  Threshold threshold(const Term& term) {
    std::vector<End> members;
    for (const Site& site : term.vertices) {
      const std::optional<Site> other = pairing_.partner(site);
      if (!other) continue;
      const auto [entry, is_new] =
          numbers_.try_emplace(std::min(site, *other), static_cast<int>(lesser_ends.size()));
      if (is_new) lesser_ends.push_back(entry->first);
      members.push_back(2 * entry->second + (site < *other ? 1 : 0));
    }
    return {members, term.need};
  }

  std::vector<Site> lesser_ends;

 private:
  const PeriodicPairing& pairing_;
  std::map<Site, int> numbers_;
};

// Lists the pairs whose choices decide whether the set scores.
std::vector<Site> deciding_pairs(const PeriodicPairing& pairing, const std::vector<Site>& set) {
  PairNumbers numbers(pairing);
  std::vector<Site> pairs;
  for (const auto& factor : numbers.threshold({set, pairing.s}).factors) {
    pairs.push_back(numbers.lesser_ends[factor.pair]);
  }
  std::ranges::sort(pairs);
  return pairs;
}

Window window_of(const PeriodicPairing& pairing, const std::vector<std::vector<Site>>& sets,
                 int degree) {
  std::vector<Term> terms;
  std::set<Term> transfers;
  for (const std::vector<Site>& set : sets) {
    terms.push_back({set, pairing.s});
    const std::vector<Site> pairs = deciding_pairs(pairing, set);
    for (unsigned subset = 1; subset < 1U << pairs.size(); ++subset) {
      Term transfer{{}, std::popcount(subset)};
      for (std::size_t i = 0; i < pairs.size(); ++i) {
        if ((subset >> i & 1) != 0) transfer.vertices.push_back(pairs[i]);
      }
      if (transfer.need <= degree && transfer != terms.back()) transfers.insert(transfer);
    }
  }
  terms.insert(terms.end(), transfers.begin(), transfers.end());

  PairNumbers numbers(pairing);
  std::vector<Threshold> thresholds;
  thresholds.reserve(terms.size());
  for (const Term& term : terms) thresholds.push_back(numbers.threshold(term));
  return {std::move(terms),
          static_cast<int>(sets.size()),
          {static_cast<int>(numbers.lesser_ends.size()), std::move(thresholds)}};
}

// Collects sets round two vertices, until they have `size` pairs. The next set is always the one
// with the least product of new pairs and distance.
std::vector<std::vector<Site>> sets_round(const PeriodicPairing& pairing, Site a, Site b,
                                          int size) {
  constexpr int reach = 6;
  struct Candidate {
    std::vector<Site> set;
    std::vector<Site> pairs;
    int distance = 0;
  };
  std::vector<Candidate> candidates;
  for (int dy = -reach; dy <= reach; ++dy) {
    for (int dx = -reach; dx <= reach; ++dx) {
      for (const std::vector<Site>& shape : pairing.grid->sets) {
        Candidate candidate;
        for (const Site& member : shape) {
          const Site site = candidate.set.emplace_back(moved(member, a.dx + dx, a.dy + dy));
          for (const Site& end : {a, b}) {
            candidate.distance += squared_distance(*pairing.grid, site, end);
          }
        }
        std::ranges::sort(candidate.set);
        candidate.pairs = deciding_pairs(pairing, candidate.set);
        if (!candidate.pairs.empty()) candidates.push_back(std::move(candidate));
      }
    }
  }
  std::ranges::stable_sort(candidates, {}, &Candidate::distance);

  std::set<Site> pairs{std::min(a, b)};
  std::vector<std::vector<Site>> sets;
  for (;;) {
    auto best = candidates.end();
    std::int64_t least = 0;
    for (auto candidate = candidates.begin(); candidate != candidates.end(); ++candidate) {
      const auto added = std::ranges::count_if(
          candidate->pairs, [&pairs](const Site& pair) { return !pairs.contains(pair); });
      if (added == std::ssize(candidate->pairs) || std::ssize(pairs) + added > size) continue;
      if (best == candidates.end() || added * candidate->distance < least) {
        best = candidate;
        least = added * candidate->distance;
      }
    }
    if (best == candidates.end()) break;
    pairs.insert(best->pairs.begin(), best->pairs.end());
    sets.push_back(std::move(best->set));
    candidates.erase(best);
  }
  std::ranges::sort(sets);
  return sets;
}

}  // namespace

Term class_of(Term term, const Lattice& period) {
  const Site first = term.vertices.front();
  for (Site& site : term.vertices) site = period.reduced_with(first, site);
  return term;
}

std::vector<Window> windows_of(const PeriodicPairing& pairing, WindowShape shape) {
  std::vector<Window> windows;
  std::set<std::vector<std::vector<Site>>> seen;
  std::set<Term> covered;
  for (const auto& [a, b] : pairing.pairs()) {
    std::vector<std::vector<Site>> sets = sets_round(pairing, a, b, shape.pairs);
    if (sets.empty()) continue;
    const Site first = sets[0][0];
    for (std::vector<Site>& set : sets) {
      for (Site& site : set) site = pairing.period.reduced_with(first, site);
      covered.insert(class_of({set, pairing.s}, pairing.period));
    }
    if (seen.insert(sets).second) windows.push_back(window_of(pairing, sets, shape.degree));
    if (shape.is_one) break;
  }
  for (const std::vector<Site>& set : pairing.sets()) {
    if (covered.contains(class_of({set, pairing.s}, pairing.period))) continue;
    windows.push_back(window_of(pairing, {set}, shape.degree));
  }
  return windows;
}

}  // namespace mblab::board::pairing
