#include "geometry/chain_counter.hpp"

#include "core/vector_versions.hpp"

namespace mblab {
namespace {

using Lanes = ChainCounter::Lanes;
constexpr int lane_count = 16;

void add_count(HoleCounts& counts, std::size_t size, const auto& count) {
  if (counts.size() <= size) counts.resize(size + 1);
  counts[size] += count;
}

// Counts all sizes at once. Returns false if a count or a size might have overflowed.
//
// Odd and even lengths are in separate vectors, so that making every chain one edge longer takes a
// swap and one shift.
MBLAB_VECTOR_VERSIONS
bool count_in_lanes(std::span<const Fan::Edge> edges, Lanes* sums,
                    std::array<std::uint32_t, lane_count>& totals) {
  using Vector = std::uint32_t __attribute__((vector_size(32), may_alias));
  const auto halves = [sums](Index e) { return reinterpret_cast<Vector*>(sums + e); };
  const Vector ones = Vector{} + 1;
  Vector odd_total{};
  Vector even_total{};
  Vector bits_seen{};
  sums[0] = {};
  for (Index e = 1; e < edges.size(); ++e) {
    const Fan::Edge edge = edges[e];
    const Vector* before = halves(edge.last_before);
    const std::uint32_t mask = edge.usable ? ~0U : 0U;
    const Vector odd = __builtin_shufflevector(before[1], ones, 8, 0, 1, 2, 3, 4, 5, 6) & mask;
    const Vector even = before[0] & mask;
    halves(e)[0] = halves(edge.sibling)[0] + odd;
    halves(e)[1] = halves(edge.sibling)[1] + even;
    odd_total += odd;
    even_total += even;
    // No sum exceeds its total, and two numbers below 2^31 cannot wrap round.
    bits_seen |= odd_total | even_total;
  }
  bool fitted = even_total[7] == 0;
  for (std::size_t i = 0; i < 8; ++i) {
    totals[2 * i] = odd_total[i];
    totals[2 * i + 1] = even_total[i];
    fitted = fitted && bits_seen[i] >> 31 == 0;
  }
  return fitted;
}

// Sets sum to a + b. b may have fewer limbs than a, and the result must fit.
void add_limbs(mp_limb_t* sum, const mp_limb_t* a, std::size_t limbs, const mp_limb_t* b,
               std::size_t b_limbs) {
  __uint128_t carry = 0;
  for (std::size_t i = 0; i < limbs; ++i, carry >>= GMP_LIMB_BITS) {
    carry += a[i];
    if (i < b_limbs) carry += b[i];
    sum[i] = static_cast<mp_limb_t>(carry);
  }
}

}  // namespace

int largest_hole_size(const Fan& fan) {
  const std::span<const Fan::Edge> edges = fan.edges();
  // These are the edges of the longest chain that ends with each edge or an earlier sibling.
  std::vector<int> longest(edges.size());
  int most = 0;
  for (Index e = 1; e < edges.size(); ++e) {
    const Fan::Edge edge = edges[e];
    longest[e] = std::max(edge.usable ? longest[edge.last_before] + 1 : 0, longest[edge.sibling]);
    most = std::max(most, longest[e]);
  }
  return most == 0 ? 0 : most + 2;
}

int ChainCounter::add_holes(const Fan& fan, HoleCounts& counts) {
  const std::span<const Fan::Edge> edges = fan.edges();
  if (lanes_.size() < edges.size()) lanes_.resize(edges.size());
  std::array<std::uint32_t, lane_count> totals{};
  if (!count_in_lanes(edges, lanes_.data(), totals)) return add_size_by_size(edges, counts);
  int largest = 0;
  for (int i = 0; i < lane_count && totals[i] != 0; ++i) {
    largest = i + 3;
    add_count(counts, largest, totals[i]);
  }
  return largest;
}

// Counts one size at a time, in integers as long as that size needs.
int ChainCounter::add_size_by_size(std::span<const Fan::Edge> edges, HoleCounts& counts) {
  // Every edge continues exactly one chain of no edges, even if no edge comes before it.
  shorter_.assign(edges.size(), 1);
  std::size_t shorter_limbs = 1;
  mpz_class total = 1;
  Index first = 1;  // no earlier edge ends a chain that is long enough
  for (int size = 3;; ++size) {
    // Each edge continues at most all of the shorter chains.
    const std::size_t limbs =
        (bit_length(total) + std::bit_width(edges.size())) / GMP_LIMB_BITS + 1;
    longer_.assign(edges.size() * limbs, 0);
    total = 0;
    for (Index e = first; e < edges.size(); ++e) {
      const Fan::Edge edge = edges[e];
      mp_limb_t* sum = &longer_[e * limbs];
      add_limbs(sum, &longer_[edge.sibling * limbs], limbs,
                &shorter_[edge.last_before * shorter_limbs], edge.usable ? shorter_limbs : 0);
      if (e + 1 == edges.size() || edges[e + 1].sibling == 0) {
        mpz_t into_head;
        mpz_add(total.get_mpz_t(), total.get_mpz_t(),
                mpz_roinit_n(into_head, sum, static_cast<mp_size_t>(limbs)));
        if (total == 0) first = e + 1;
      }
    }
    if (total == 0) return size == 3 ? 0 : size - 1;
    add_count(counts, size, total);
    shorter_.swap(longer_);
    shorter_limbs = limbs;
  }
}

}  // namespace mblab
