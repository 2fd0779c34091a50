#include "solver/canonical.hpp"

namespace mblab::solver {
namespace {

Labelling labelling_from(const OrderType& type, int start, bool is_mirrored) {
  Labelling labelling{{}, is_mirrored};
  for (int p = 0; p < type.size; ++p) {
    const int before = is_mirrored ? type.count[start][p] : type.count[p][start];
    labelling.point[p == start ? 0 : 1 + before] = p;
  }
  return labelling;
}

int count_left(const OrderType& type, const Labelling& labelling, int i, int j) {
  const int count = type.count[labelling.point[i]][labelling.point[j]];
  return labelling.is_mirrored ? type.size - 2 - count : count;
}

Mask usable_labels(const OrderType& type, const Labelling& labelling) {
  if (type.usable == type.all()) return type.usable;
  Mask usable = 0;
  for (int i = 0; i < type.size; ++i) usable |= has(type.usable, labelling.point[i]) ? bit(i) : 0;
  return usable;
}

// Negative if a is the better.
int compare(const OrderType& type, const Labelling& a, const Labelling& b) {
  for (int i = 1; i < type.size; ++i) {
    for (int j = type.size - 1; j > i; --j) {
      if (const int less = count_left(type, b, i, j) - count_left(type, a, i, j)) return less;
    }
  }
  return usable_labels(type, a) - usable_labels(type, b);
}

}  // namespace

Canonical canonical(const OrderType& type) {
  std::array<int, max_size> next{};
  Canonical best{{}, 0, 0};
  for (const int start : Members{type.hull(next)}) {
    for (const bool is_mirrored : {false, true}) {
      const Labelling labelling = labelling_from(type, start, is_mirrored);
      const int order = best.symmetries == 0 ? -1 : compare(type, labelling, best.labelling);
      if (order < 0) best = {labelling, 0, 0};
      if (order > 0) continue;
      ++best.symmetries;
      best.starts |= bit(start);
    }
  }
  return best;
}

bool is_canonical_start(const OrderType& type, int point) {
  const Labelling plain = labelling_from(type, point, false);
  const Labelling mirrored = labelling_from(type, point, true);
  const Labelling& own = compare(type, plain, mirrored) <= 0 ? plain : mirrored;
  // Label 1 is the next vertex of the hull.
  for (int start = plain.point[1]; start != point;) {
    const Labelling other = labelling_from(type, start, false);
    if (compare(type, other, own) < 0 ||
        compare(type, labelling_from(type, start, true), own) < 0) {
      return false;
    }
    start = other.point[1];
  }
  return true;
}

OrderType relabelled(const OrderType& type, const Labelling& labelling) {
  // Sets are relabelled four points at a time.
  std::array<std::array<Mask, 16>, 4> image{};
  for (int i = 0; i < type.size; ++i) {
    const int p = labelling.point[i];
    for (unsigned set = 0; set < 16; ++set) image[p / 4][set] |= has(set, p % 4) ? bit(i) : 0;
  }
  OrderType copy;
  copy.size = type.size;
  copy.usable = usable_labels(type, labelling);
  for (int i = 0; i < type.size; ++i) {
    for (int j = 0; j < type.size; ++j) {
      const int a = labelling.point[labelling.is_mirrored ? j : i];
      const int b = labelling.point[labelling.is_mirrored ? i : j];
      const Mask set = type.left[a][b];
      copy.left[i][j] = image[0][set & 15] | image[1][set >> 4 & 15] | image[2][set >> 8 & 15] |
                        image[3][set >> 12];
      copy.count[i][j] = type.count[a][b];
    }
  }
  return copy;
}

Key key_of(const OrderType& type, const Labelling& labelling) {
  Key key{static_cast<std::uint64_t>(type.size | usable_labels(type, labelling) << 8)};
  int at = 24;  // a count takes four bits, and there are at most 105
  for (int i = 1; i < type.size; ++i) {
    for (int j = i + 1; j < type.size; ++j, at += 4) {
      key[at / 64] |= static_cast<std::uint64_t>(count_left(type, labelling, i, j)) << (at % 64);
    }
  }
  return key;
}

}  // namespace mblab::solver
