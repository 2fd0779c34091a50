#include "plane/makers/ladder.hpp"

namespace mblab::plane {

Ladder::Ladder(const Rules& rules, std::int64_t round)
    : base_size(rules.has_two_colours() ? 1 : std::min(rules.k, 2)), needed(rules.k + 1, rules.t) {
  const Speed s(rules, round);
  is_proved = s.is_true;
  if (!rules.has_two_colours()) group_size = 2 * s.rounded_up();

  for (std::size_t size = rules.k; size > base_size; --size) {
    // One colour (Theorems 3 and 4): Breaker's points can kill half of the groups. Two colours
    // (Theorem 5): of g pairs they kill ⌊⌈sg⌉/2⌋, which leaves N if g >= (2N - 1)/(2 - s).
    const Count wanted = needed[size];
    const Count groups =
        rules.has_two_colours() ? divided_up((2 * wanted - 1) * s.q, 2 * s.q - s.p) : 2 * wanted;
    needed[size - 1] = capped(groups * group_size);
    rounds = capped(rounds + groups);
  }
  const Count base = rules.has_two_colours() ? base_points() : s.rounds_for(base_points());
  rounds = needed[base_size] == too_many ? too_many : capped(rounds + base);
}

}  // namespace mblab::plane
