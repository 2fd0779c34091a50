// The registry of strategies. Help, validation, `mblab list` and the conformance test read it.
// To add a strategy, write a file that returns its `Strategy`, and list it in registry.cpp.
#pragma once

#include <functional>
#include <memory>

#include "core/random.hpp"
#include "game/strategy.hpp"
#include "plane/player.hpp"

namespace mblab::plane {

// Rough figures for one game, which steer scheduling.
struct Effort {
  double points;
  double nanoseconds;
  double bytes;
};

struct Strategy {
  template <class Result>
  using Rule = std::function<Result(const Rules&, const Arguments&)>;

  std::string name;
  Side side;
  int version = 1;  // raise it whenever the moves change: stored games are checked against it
  std::string summary;
  std::vector<Parameter> parameters = {};

  // For a Maker: whether the strategy builds strips, and so can claim them.
  bool builds_strips = false;
  std::vector<Variant> variants = {Variant::monochromatic, Variant::bichromatic,
                                   Variant::one_round};
  // For a Maker of the one-round game whose set has a size of its own.
  Rule<std::int64_t> one_round_points = {};
  // Why the strategy cannot play by these rules, with the cure; empty if it can.
  Rule<std::string> refusal = {};
  // The result of the paper that it plays by these rules, or empty.
  Rule<std::string> theorem = {};
  // What is proved, or `empty`. For Maker it is the round of the win. For Breaker it is the largest
  // hole of Maker's that can survive Breaker's turn. `bound_text` says the same in words.
  Rule<std::int64_t> bound = {};
  std::string bound_text = {};
  // A move's rough cost for each point on the board, if it grows with them.
  double nanoseconds_per_point = 0;
  // Whether it looks for holes all over the board. Such a Maker's games tend to end early.
  bool seeks_holes = false;

  // For a Breaker who plays ahead against the actual Maker, and so knows Maker's moves in advance:
  // what that adds to the effort of a game. It is more if Maker must be replayed from the start.
  std::function<Effort(const Rules&, const Arguments&, Effort game, bool replays)> rehearsals = {};

  // For one whose moves also depend on a file: its digest, which stored games are checked against.
  Rule<std::string> source = {};

  // Only an outside player has a fingerprint, or may play one seed in several ways.
  std::string fingerprint = {};
  bool is_repeatable = true;

  std::function<std::unique_ptr<Player>(const Rules&, const Arguments&, Random)> make = {};

  bool knows_maker() const { return rehearsals != nullptr; }

  // For a strategy that lets another play some of its moves.
  std::unique_ptr<Player> make_with_defaults(const Rules& rules, Random random) const {
    return make(rules, Arguments({name, {}}, parameters), random);
  }

  std::vector<std::string> game_names() const {
    std::vector<std::string> names;
    names.reserve(variants.size());
    for (const Variant v : variants) names.push_back(name_of(v));
    return names;
  }
};

std::vector<Strategy> built_in_strategies();

}  // namespace mblab::plane
