#include "plane/search/strategies.hpp"

namespace mblab::plane {

// Each is defined in the file of its name, but twins and arches share makers/climber.cpp.
Strategy random_player(Side side);
Strategy strips_maker();
Strategy twins();
Strategy arches();
Strategy adaptive();
Strategy infiltrator();
Strategy hales_jewett();
Strategy stabber();
Strategy spoiler();
Strategy piercer();
Strategy flanker();
Strategy blocker();
Strategy fence();
Strategy hunter();

std::vector<Strategy> built_in_strategies() {
  return {
      strips_maker(),
      twins(),
      arches(),
      adaptive(),
      infiltrator(),
      hales_jewett(),
      greedy(Side::maker),
      lookahead(Side::maker),
      random_player(Side::maker),
      random_player(Side::breaker),
      stabber(),
      spoiler(),
      piercer(),
      flanker(),
      blocker(),
      fence(),
      greedy(Side::breaker),
      potential(),
      lookahead(Side::breaker),
      hunter(),
  };
}

}  // namespace mblab::plane
