// The O(n) check for general position. Two points on one line with p have the same slope from p,
// and so the same slope mod the prime. Hashing those slopes leaves a few suspect pairs, which the
// exact predicate settles.
#include "geometry/point_set.hpp"

#include <tuple>

#include "core/vector_versions.hpp"
#include "geometry/predicates.hpp"

namespace mblab {
namespace {

using parabola::Residue;

// Residues are signed here, since that is what vector code converts to and from doubles.
using Signed = std::int32_t;
constexpr Signed no_residue = parabola::prime;
constexpr Signed vertical = parabola::prime;
// A slope is undefined if a residue is, or if the two points coincide mod the prime.
constexpr Signed no_slope = vertical + 1;
// So many running products are interleaved, because each product waits for the one before it.
constexpr std::size_t slope_lanes = 32;

std::pair<Signed, Signed> residues_of(const Point& p) {
  const Residue x = parabola::residue(p.x);
  const Residue y = parabola::residue(p.y);
  if (x == parabola::undefined || y == parabola::undefined) return {no_residue, no_residue};
  return {x, y};
}

// Returns the one number in (-p/2, p/2) that is congruent to a · b. For |a| < p/2 and |b| < p the
// product is exact. Its quotient by p is off by at most 2^-28, and is at least 2^-26 from a half,
// so adding the large constant rounds it to the right integer.
inline double times_mod_prime(double a, double b) {
  constexpr double prime = parabola::prime;
  const double quotient = (a * b * (1 / prime) + 0x1.8p52) - 0x1.8p52;
  return a * b - quotient * prime;
}

// Finds the slopes from (x, y) to `size` points, a multiple of the lanes. One inversion in each
// lane serves all of its points, at three products each (Montgomery's trick).
MBLAB_VECTOR_VERSIONS
void find_slopes(Signed x, Signed y, const Signed* xs, const Signed* ys, std::size_t size,
                 Signed* __restrict slopes) {
  // These are written without branches, which would keep the loops from being vectorised.
  const auto is_sloped = [x](Signed to_x) {
    return static_cast<Signed>(to_x != x) & static_cast<Signed>(to_x != no_residue);
  };
  const auto run = [&](Signed to_x) { return 1 + ((to_x - x - 1) & -is_sloped(to_x)); };
  std::array<double, slope_lanes> product;
  product.fill(1);
  for (std::size_t start = 0; start < size; start += slope_lanes) {
    for (std::size_t lane = 0; lane < slope_lanes; ++lane) {
      const std::size_t i = start + lane;
      slopes[i] = static_cast<Signed>(times_mod_prime(product[lane], ys[i] - y));
      product[lane] = times_mod_prime(product[lane], run(xs[i]));
    }
  }
  std::array<double, slope_lanes> inverse = product;  // this becomes the power p - 2
  for (int bit = parabola::prime_bits - 2; bit >= 0; --bit) {
    for (double& power : inverse) power = times_mod_prime(power, power);
    if (((parabola::prime - 2) >> bit) % 2 == 0) continue;
    for (std::size_t lane = 0; lane < slope_lanes; ++lane) {
      inverse[lane] = times_mod_prime(inverse[lane], product[lane]);
    }
  }
  for (std::size_t end = size; end > 0; end -= slope_lanes) {
    for (std::size_t lane = 0; lane < slope_lanes; ++lane) {
      const std::size_t i = end - slope_lanes + lane;
      slopes[i] = static_cast<Signed>(times_mod_prime(inverse[lane], slopes[i]));
      inverse[lane] = times_mod_prime(inverse[lane], run(xs[i]));
    }
  }
  for (std::size_t i = 0; i < size; ++i) {
    const Signed otherwise = ys[i] == no_residue || ys[i] == y ? no_slope : vertical;
    const Signed slope = slopes[i];
    slopes[i] = is_sloped(xs[i]) != 0 ? slope : otherwise;
  }
}

MBLAB_VECTOR_VERSIONS
bool has_undefined(std::span<const Signed> slopes) {
  Signed greatest = 0;
  for (const Signed slope : slopes) greatest = std::max(greatest, slope);
  return greatest == no_slope;
}

// A hash table of slopes, in which each bucket is a linked list of points. A link is the point's
// index plus `base_`. That grows with every use, so old links are told apart and need no clearing.
class SlopeTable {
 public:
  // Returns the first pair with equal slopes that is also `collinear`.
  template <class Collinear>
  std::optional<Conflict> first_conflict(std::span<const Signed> slopes, Collinear collinear) {
    const auto size = static_cast<Index>(slopes.size());
    const int bits = static_cast<int>(std::bit_width(4 * size + 1));
    if (heads_.size() < std::size_t{1} << bits || base_ > Index{1} << 31) {
      heads_.assign(std::size_t{1} << bits, 0);
      base_ = 1;
    }
    const Index base = std::exchange(base_, base_ + size);
    next_.resize(size);
    crowded_.resize(size);
    std::size_t count = 0;
    for (Index i = 0; i < size; ++i) {
      Index& head = heads_[static_cast<Index>(slopes[i]) * 0x9e3779b1U >> (32 - bits)];
      const Index link = next_[i] = std::exchange(head, base + i);
      crowded_[count] = i;  // it is counted without a branch, which would be unpredictable
      count += static_cast<std::size_t>(link >= base);
    }
    for (const Index i : std::span(crowded_).first(count)) {
      for (Index link = next_[i]; link >= base; link = next_[link - base]) {
        const Index j = link - base;
        if (slopes[j] == slopes[i] && collinear(j, i)) return Conflict{j, i};
      }
    }
    return std::nullopt;
  }

 private:
  std::vector<Index> heads_;
  std::vector<Index> next_;
  std::vector<Index> crowded_;  // the points that were not the first in their buckets
  Index base_ = 1;
};

// With few points, the floating-point filter on every pair is quicker than one modular inversion.
bool is_plainly_legal(Points points, const Point& p) {
  if (points.size() < 2 || points.size() > 16) return false;
  for (std::size_t j = 1; j < points.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      if (!AreaEstimate(p, points[j], points[i]).sign_is_certain()) return false;
    }
  }
  return true;
}

}  // namespace

std::optional<Conflict> PointSet::conflict_with(const Point& p) const {
  const Residue x = parabola::residue(p.x);
  if (on_parabola_ && lies_on_parabola(x, p) && !used_x_.contains(x)) return std::nullopt;
  if (known_legal_at_size_ == size() && known_legal_ == p) return std::nullopt;
  const auto conflict = is_plainly_legal(points_, p) ? std::nullopt : conflict_by_slopes(p);
  if (!conflict) {
    known_legal_ = p;
    known_legal_at_size_ = size();
  }
  return conflict;
}

std::optional<Conflict> PointSet::conflict_by_slopes(const Point& p) const {
  const std::size_t padded = (size() + slope_lanes - 1) / slope_lanes * slope_lanes;
  x_residues_.resize(padded);
  y_residues_.resize(padded);
  for (Index& i = known_residues_; i < size(); ++i) {
    std::tie(x_residues_[i], y_residues_[i]) = residues_of(points_[i]);
  }
  thread_local std::vector<Signed> slopes;
  slopes.resize(padded);
  if (const auto [x, y] = residues_of(p); x == no_residue) {
    std::ranges::fill(slopes, no_slope);
  } else {
    find_slopes(x, y, x_residues_.data(), y_residues_.data(), padded, slopes.data());
  }
  slopes.resize(size());

  const auto collinear = [&](Index i, Index j) {
    return orientation(p, points_[i], points_[j]) == 0;
  };
  if (has_undefined(slopes)) {
    for (Index i = 0; i < size(); ++i) {
      if (slopes[i] == no_slope && points_[i] == p) return Conflict{i, i};
    }
    for (Index i = 0; i < size(); ++i) {
      for (Index j = 0; j < size() && slopes[i] == no_slope; ++j) {
        if (j != i && collinear(i, j)) return Conflict{std::min(i, j), std::max(i, j)};
      }
    }
  }
  thread_local SlopeTable table;
  return table.first_conflict(slopes, collinear);
}

}  // namespace mblab
