#include "plane/makers/stairs.hpp"

#include <optional>

namespace mblab::plane {
namespace {

// Of the 2g runs of g tips, ⌊⌈sg⌉/m⌋ can die. That leaves N if g >= (m(N - 1) + 1)/(2m - s).
Step twins_step(std::size_t size, std::int64_t needed, std::int64_t m, Speed s) {
  const Count stabs = capped(Count{m} * (needed - 1) + 1);
  return {Step::twins, size, m, divided_up(stabs * s.q, 2 * m * s.q - s.p), needed};
}

// Of the g - 1 runs of g tips, ⌊⌈sg⌉/m⌋ can die. That leaves N if g >= (mN + 1)/(m - s). The best m
// is near 2s. Strips of one point cannot be stabbed.
Step arches_step(std::size_t size, std::int64_t needed, Speed s) {
  if (size == 1) return {Step::arches, size, 1, needed + 1, needed};
  std::optional<Step> best;
  for (std::int64_t m = 2 * s.rounded_up() + 2; m >= 2 * s.rounded_up() - 1 && m * s.q > s.p; --m) {
    const Count stabs = capped(Count{m} * needed + 1);
    const Step step{Step::arches, size, m, divided_up(stabs * s.q, m * s.q - s.p), needed};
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
      rounds(ends_with_hole(rules) ? 1 : 0) {
  const Speed s(rules, round);
  is_proved = s.is_true;
  const bool two_colours = rules.has_two_colours();
  while (base_size > (two_colours ? 1 : 2)) {
    const Step step = kind == Step::arches ? arches_step(base_size - 2, base_strips, s)
                                           : twins_step(base_size - 1, base_strips,
                                                        two_colours ? 1 : s.rounded_up(), s);
    steps.insert(steps.begin(), step);
    base_size = step.size;
    base_strips = capped(step.strips_for(step.tips));
    rounds = capped(Count{rounds} + step.tips);
    margin = kind == Step::arches ? 1 : 0;
  }
  base_points = 1 + 2 * margin + base_strips + static_cast<std::int64_t>(base_size) - 1;
  const Count base = two_colours ? base_points : s.rounds_for(base_points);
  rounds = base_strips == too_many ? too_many : capped(rounds + base);
}

}  // namespace mblab::plane
