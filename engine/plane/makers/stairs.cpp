#include "plane/makers/stairs.hpp"

#include <algorithm>
#include <optional>

namespace mblab::plane {
namespace {

using Count = __int128_t;

std::int64_t at_most_too_many(Count count) {
  return static_cast<std::int64_t>(std::min<Count>(count, Stairs::too_many));
}

// Breaker has s = p/q points a round, and so at most ⌈sr⌉ in any r rounds.
struct Speed {
  Count p;
  Count q;

  std::int64_t rounded_up() const { return at_most_too_many(std::max<Count>((p + q - 1) / q, 1)); }
};

std::int64_t least_above(Count numerator, Count denominator) {
  return at_most_too_many((numerator + denominator - 1) / denominator);
}

// Of the 2g runs of g tips, ⌊⌈sg⌉/m⌋ can die. That leaves N if g >= (m(N - 1) + 1)/(2m - s).
Step twins_step(std::size_t size, std::int64_t needed, std::int64_t m, Speed s) {
  const Count stabs = at_most_too_many(Count{m} * (needed - 1) + 1);
  return {Step::twins, size, m, least_above(stabs * s.q, 2 * m * s.q - s.p), needed};
}

// Of the g - 1 runs of g tips, ⌊⌈sg⌉/m⌋ can die. That leaves N if g >= (mN + 1)/(m - s). The best m
// is near 2s. Strips of one point cannot be stabbed.
Step arches_step(std::size_t size, std::int64_t needed, Speed s) {
  if (size == 1) return {Step::arches, size, 1, needed + 1, needed};
  std::optional<Step> best;
  for (std::int64_t m = 2 * s.rounded_up() + 2; m >= 2 * s.rounded_up() - 1 && m * s.q > s.p; --m) {
    const Count stabs = at_most_too_many(Count{m} * needed + 1);
    const Step step{Step::arches, size, m, least_above(stabs * s.q, m * s.q - s.p), needed};
    if (!best || step.strips_for(step.tips) < best->strips_for(best->tips)) best = step;
  }
  return best.value();
}

}  // namespace

Count Step::strips_for(std::int64_t count) const {
  if (kind == twins) return Count{count} * (2 * run + given_up());
  return Count{count - 1} * (run + given_up()) - given_up();
}

Stairs::Stairs(const Rules& rules, Step::Kind kind, std::int64_t round)
    : base_size(ends_with_hole(rules) ? rules.k - 2 : rules.k),
      base_strips(rules.t),
      is_proved(rules.bias.is_constant()),
      rounds(ends_with_hole(rules) ? 1 : 0) {
  Speed s{is_proved ? rules.bias.numerator() : rules.bias.points_in(round),
          is_proved ? rules.bias.denominator() : 1};
  const bool two_colours = rules.has_two_colours();
  if (two_colours && s.p >= 2 * s.q) {
    is_proved = false;  // two points kill any pair of twins, so she plays as if it were 1:1
    s.p = s.q;
  }
  while (base_size > (two_colours ? 1 : 2)) {
    const Step step = kind == Step::arches ? arches_step(base_size - 2, base_strips, s)
                                           : twins_step(base_size - 1, base_strips,
                                                        two_colours ? 1 : s.rounded_up(), s);
    steps.insert(steps.begin(), step);
    base_size = step.size;
    base_strips = at_most_too_many(step.strips_for(step.tips));
    rounds = at_most_too_many(Count{rounds} + step.tips);
    margin = kind == Step::arches ? 1 : 0;
  }
  base_points = 1 + 2 * margin + base_strips + static_cast<std::int64_t>(base_size) - 1;
  // With one colour, the base takes the least r for which r + ⌈rs⌉ points are enough.
  const Count base = two_colours ? base_points : (base_points - 1) * s.q / (s.p + s.q) + 1;
  rounds = base_strips == too_many ? too_many : at_most_too_many(rounds + base);
}

}  // namespace mblab::plane
