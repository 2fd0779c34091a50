// Every way to add one point to an order type.
//
// The lines through a point a cut its surroundings into sectors. By a theorem of Las Vergnas, sides
// for a new point make an order type exactly if, seen from every a, they are those of one sector.
// So this picks a sector at each point in turn, and strikes out those of later points that
// disagree.
#pragma once

#include <cstring>

#include "solver/order_type.hpp"

namespace mblab::solver {

// Row a of the sides of a point in the sector that follows, counterclockwise, the ray from a
// towards b, or the opposite ray.
inline Mask sector(const OrderType& type, int a, int b, bool towards) {
  const Mask row = type.left[b][a] | bit(b);
  return row ^ (type.others(a) * (towards ? 0 : 1));
}

class Extensions {
 public:
  explicit Extensions(const OrderType& type);

  // Calls `visit` with the sides of each new point in the region, until it returns false, in which
  // case so does this.
  template <class Visit>
  bool each(const Sides& region, Visit visit) const {
    Choices choices = choices_in(region);
    if (is_stuck(choices)) return true;
    if (!each_outside(choices, visit)) return false;
    for (const int a : Members{hull_}) keep_left(choices, a, next_[a]);
    return descend(0, choices, visit);
  }

  // The same for the points that see just the hull's edges from one vertex on to another.
  template <class Visit>
  bool each_seeing(int first, int last, Visit visit) const {
    Choices choices = choices_in({});
    for (int a = first; a != last; a = next_[a]) keep_left(choices, next_[a], a);
    for (int a = last; a != first; a = next_[a]) keep_left(choices, a, next_[a]);
    return descend(0, choices, visit);
  }

 private:
  // For each point, a set of its sectors: bit b is "towards b", and bit 16 + b is "away from b".
  using Choices = std::array<std::uint32_t, max_size>;

  Choices choices_in(const Sides& region) const;
  void keep_left(Choices& choices, int a, int b) const {
    choices[a] &= left_of_[b][a];
    choices[b] &= ~left_of_[a][b];
  }
  static bool is_stuck(const Choices& choices) {
    std::uint32_t stuck = 0;
    for (const std::uint32_t set : choices) stuck |= set == 0 ? 1 : 0;
    return stuck != 0;
  }

  // Such a point sees an arc of the hull's edges, and never all of them. Each arc has one first
  // edge.
  template <class Visit>
  bool each_outside(const Choices& all, Visit& visit) const {
    for (const int a : Members{hull_}) {
      Choices choices = all;
      keep_left(choices, a, next_[a]);
      keep_left(choices, next_[next_[a]], next_[a]);
      if (!descend(0, choices, visit)) return false;
    }
    return true;
  }

  // Keeps the sectors of later points that agree with this row of a's. False if one has none left.
  bool strike_out(int a, std::uint32_t row, const Choices& choices, Choices& rest) const {
    using Four = std::int32_t __attribute__((vector_size(16)));
    const auto four = [](const Choices& sets, int first) {
      Four lanes;
      std::memcpy(&lanes, &sets[first], sizeof lanes);
      return lanes;
    };
    Four stuck{};
    for (int b = 0; b < max_size; b += 4) {
      const Four is_left = (Four{1, 2, 4, 8} & static_cast<std::int32_t>(row >> b)) != 0;
      const Four kept =
          four(choices, b) & ((four(left_of_[a], b) ^ is_left) | four(settled_[a], b));
      stuck |= kept == 0;
      std::memcpy(&rest[b], &kept, sizeof kept);
    }
    return (stuck[0] | stuck[1] | stuck[2] | stuck[3]) == 0;
  }

  template <class Visit>
  bool descend(int a, const Choices& choices, Visit& visit) const {
    const auto choose = [this](int point, int choice) {
      return sides_[point] = sector(type_, point, choice % 16, choice < 16);
    };
    for (const int choice : Members{choices[a]}) {
      Choices rest;
      if (!strike_out(a, choose(a, choice), choices, rest)) continue;
      if (a + 2 < type_.size) {
        if (!descend(a + 1, rest, visit)) return false;
        continue;
      }
      // All sides are known now, so the last point has one sector left.
      choose(a + 1, *Members{rest[a + 1]});
      if (!visit(sides_)) return false;
    }
    return true;
  }

  const OrderType& type_;
  std::array<int, max_size> next_{};
  Mask hull_;
  std::array<Choices, max_size> left_of_;  // [a][b]: the sectors at b that are left of b to a
  std::array<Choices, max_size> settled_;  // [a][b]: all ones, unless b is a point after a
  mutable Sides sides_{};
};

}  // namespace mblab::solver
