#include "plane/makers/ladder.hpp"

#include <algorithm>

namespace mblab::plane {
namespace {

using Wide = __int128_t;

std::int64_t capped(Wide count) {
  return static_cast<std::int64_t>(std::min<Wide>(count, Ladder::too_many));
}

Wide divided_up(Wide a, Wide b) { return (a + b - 1) / b; }

}  // namespace

Ladder::Ladder(const Rules& rules, std::int64_t round)
    : base_size(rules.has_two_colours() ? 1 : std::min(rules.k, 2)),
      needed(rules.k + 1, rules.t),
      is_proved(rules.bias.is_constant()) {
  // The bias is 1 : p/q.
  Wide p = is_proved ? rules.bias.numerator() : rules.bias.points_in(round);
  Wide q = is_proved ? rules.bias.denominator() : 1;
  if (rules.has_two_colours() && p >= 2 * q) {
    is_proved = false;  // two points kill any pair of twins, so she plays as if it were 1:1
    p = q;
  }
  if (!rules.has_two_colours()) group_size = 2 * capped(std::max<Wide>(divided_up(p, q), 1));

  for (std::size_t size = rules.k; size > base_size; --size) {
    // One colour (Theorems 3 and 4): Breaker's points can kill half of the groups. Two colours
    // (Theorem 5): of g pairs they kill ⌊⌈sg⌉/2⌋, which leaves N if g >= (2N - 1)/(2 - s).
    const Wide wanted = needed[size];
    const Wide groups =
        rules.has_two_colours() ? divided_up((2 * wanted - 1) * q, 2 * q - p) : 2 * wanted;
    needed[size - 1] = capped(capped(groups) * Wide{group_size});
    rounds = capped(rounds + groups);
  }
  // With one colour, the base takes the least m for which m + ⌈ms⌉ points are enough.
  const Wide base = rules.has_two_colours() ? base_points() : (base_points() - 1) * q / (p + q) + 1;
  rounds = needed[base_size] == too_many ? too_many : capped(rounds + base);
}

}  // namespace mblab::plane
