#include "board/expectation.hpp"

#include <fmt/format.h>

namespace mblab::board {

Expectation::Expectation(std::string_view text, const Setup& setup, std::int64_t bound)
    : formula_(text, {"n", "p", "a", "b", "bound", "size", "sets", "won", "rounds", "score"}),
      settings_{setup.source->n, setup.density, setup.sample->rules.bias[0],
                setup.sample->rules.bias[1], bound} {
  // As the bias is written: 1:q with offers, also where Waiter has Maker's seat.
  if (setup.sample->rules.variant == Variant::waiter_client) std::swap(settings_[2], settings_[3]);
  formula_.require_condition();
  formula_.require("p", setup.source->uses_p, "on a random graph");
  formula_.require("bound", bound != empty, "for a Maker with a proved bound");
  formula_.require("sets", setup.sample->target().sets() != nullptr, "where the sets are listed");
  formula_.require("score", setup.sample->rules.is_scored(), "in an s-of-k game");
}

Truth Expectation::decide(const Play& play) const {
  const bool was_cut_off = play.reason == Reason::max_rounds;
  if (play.reason != Reason::none && !was_cut_off) return Truth::undecided;
  if (play.undecided_tests > 0 && formula_.uses("rounds")) return Truth::undecided;
  const SetSystem* listed = play.position.game().target().sets();
  const int sets = listed != nullptr ? listed->count() : 0;
  const auto with = [&](std::int64_t rounds, std::int64_t score) {
    std::vector<mpq_class> values = settings_;
    values.insert(values.end(), {play.position.board().size, sets,
                                 play.outcome == Outcome::maker ? 1 : 0, rounds, score});
    return values;
  };
  try {
    // A game that was cut off would have lasted longer, and its score might have grown.
    return was_cut_off
               ? formula_.decide(with(play.rounds + 1, play.score), with(INT64_MAX, sets))
               : formula_.decide(with(play.rounds, play.score), with(play.rounds, play.score));
  } catch (const InputError&) {
    return Truth::undecided;
  }
}

}  // namespace mblab::board
