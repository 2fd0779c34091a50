// What the strategies of all families have in common, and how a setting picks one from a registry.
#pragma once

#include "core/parameters.hpp"
#include "core/settings.hpp"
#include "core/side.hpp"

namespace mblab {

// The common part of a strategy. A family's own `Strategy` adds the means to make a player, and
// usually derives from this. Those of the plane and the boards only have members of the same names,
// because users write them with designated initialisers, which cannot name a base class's members.
struct StrategyInfo {
  std::string name;
  Side side;
  int version = 1;  // raise it whenever the moves change: stored games are checked against it
  std::string summary = {};
  std::vector<Parameter> parameters = {};
  std::vector<std::string> games = {};  // the values of `game` that it plays
  std::string bound_text = {};          // its proved bound in words, if it has one
  // Only an outside player has a fingerprint, or may play one seed in several ways.
  std::string fingerprint = {};
  bool is_repeatable = true;
  bool knows_maker = false;  // whether it is a Breaker who knows Maker's moves in advance
};

template <class Strategy>
StrategyInfo info_of(const Strategy& s) {
  if constexpr (std::is_base_of_v<StrategyInfo, Strategy>) {
    return static_cast<const StrategyInfo&>(s);
  } else {
    StrategyInfo info{s.name,         s.side,       s.version,     s.summary,      s.parameters,
                      s.game_names(), s.bound_text, s.fingerprint, s.is_repeatable};
    if constexpr (requires { s.knows_maker(); }) info.knows_maker = s.knows_maker();
    return info;
  }
}

// A strategy with values for its parameters, as one side of a match.
struct Seat {
  bool is_outside() const { return !fingerprint.empty(); }
  // Throws SettingError with this reason why it cannot play the game, unless the reason is empty.
  void refuse_if(const std::string& refusal) const;

  Arguments arguments;
  Side side;
  int version;
  std::string fingerprint;
  bool is_repeatable;
};

template <class Strategy>
struct Entrant : Seat {
  const Strategy* strategy;
};

// The place in `known` of the strategy of this name and side. Throws InputError.
std::size_t find_strategy(const std::vector<std::pair<std::string_view, Side>>& known,
                          const std::string& name, Side side);

// Reads the setting `key`, such as maker = "spoiler(bits=8)". Throws SettingError. The result
// points into the registry.
template <class Strategy>
Entrant<Strategy> read_entrant(const SettingReader& settings, const std::string& key, Side side,
                               const std::vector<Strategy>& registry) {
  return settings.read(key, [&](const std::string& text) {
    const Call call = Call::parse(text);
    std::vector<std::pair<std::string_view, Side>> known;
    known.reserve(registry.size());
    for (const Strategy& strategy : registry) known.emplace_back(strategy.name, strategy.side);
    const Strategy& found = registry[find_strategy(known, call.name, side)];
    return Entrant<Strategy>{{Arguments(call, found.parameters), side, found.version,
                              found.fingerprint, found.is_repeatable},
                             &found};
  });
}

}  // namespace mblab
