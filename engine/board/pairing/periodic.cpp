#include "board/pairing/periodic.hpp"

#include <algorithm>

namespace mblab::board::pairing {

std::optional<Site> PeriodicPairing::partner(Site site) const {
  const Site home = period.reduced(site);
  const auto& known = partners[period.number(*grid, home)];
  if (!known) return {};
  return moved(*known, site.dx - home.dx, site.dy - home.dy);
}

void PeriodicPairing::link(Site a, Site b) {
  partners[period.number(*grid, a)] = period.reduced_with(a, b);
  partners[period.number(*grid, b)] = period.reduced_with(b, a);
}

std::vector<std::array<Site, 2>> PeriodicPairing::pairs() const {
  std::vector<std::array<Site, 2>> all;
  for (Element number = 0; number < std::ssize(partners); ++number) {
    const Site site = period.site(*grid, number);
    const std::optional<Site>& other = partners[number];
    if (other && site < *other) all.push_back({site, *other});
  }
  return all;
}

std::vector<std::vector<Site>> PeriodicPairing::sets() const {
  std::vector<std::vector<Site>> all;
  for (int tile = 0; tile < period.tiles(); ++tile) {
    for (std::vector<Site> set : grid->sets) {
      for (Site& site : set) site = moved(site, tile % period.width, tile / period.width);
      std::ranges::sort(set);
      all.push_back(std::move(set));
    }
  }
  return all;
}

Pairing PeriodicPairing::on(const Lattice& cut, bool wraps) const {
  Pairing pairing(cut.size(*grid), no_element);
  for (Element element = 0; element < std::ssize(pairing); ++element) {
    const std::optional<Site> other = partner(cut.site(*grid, element));
    if (other && (wraps || cut.reduced(*other) == *other))
      pairing[element] = cut.number(*grid, *other);
  }
  return pairing;
}

Choices PeriodicPairing::choices(const Lattice& torus) const {
  const Pairing pairing = on(torus, true);
  const std::vector<End> ends = ends_of(pairing);
  std::vector<Threshold> thresholds;
  thresholds.reserve(torus.tiles() * grid->sets.size());
  std::vector<End> members;
  for (int tile = 0; tile < torus.tiles(); ++tile) {
    for (const std::vector<Site>& set : grid->sets) {
      members.clear();
      for (const Site& site : set) {
        const Site member = moved(site, tile % torus.width, tile / torus.width);
        members.push_back(ends[torus.number(*grid, member)]);
      }
      thresholds.emplace_back(members, s);
    }
  }
  return {pair_count(pairing), std::move(thresholds)};
}

PeriodicReply best_periodic_reply(const PeriodicPairing& pairing, int max_pairs,
                                  const mpq_class& enough) {
  constexpr int max_width = 20;
  constexpr int max_index = 16;
  PeriodicReply best{pairing.period, 2};
  const int pairs = std::max(1, pairing.period.size(*pairing.grid) / 2);
  for (int index = 1; index <= std::clamp(max_pairs / pairs, 1, max_index); ++index) {
    for (const Lattice& torus : pairing.period.sublattices(index)) {
      const Choices choices = pairing.choices(torus);
      if (!choices.fits(max_width)) continue;
      const mpq_class score =
          fraction(choices.least(), torus.tiles() * std::ssize(pairing.grid->sets));
      if (score < best.score) best = {torus, score};
      if (score <= enough) return best;
    }
  }
  return best;
}

std::vector<Site> left_by(const PeriodicPairing& pairing, const PeriodicReply& reply) {
  const std::vector<bool> chosen = pairing.choices(reply.period).lightest().choices;
  std::vector<Site> left;
  for (const Element end : chosen_ends(pairing.on(reply.period, true), chosen)) {
    left.push_back(reply.period.site(*pairing.grid, end));
  }
  return left;
}

mpq_class fraction(std::int64_t numerator, std::int64_t denominator) {
  return mpq_class(numerator) / denominator;
}

}  // namespace mblab::board::pairing
