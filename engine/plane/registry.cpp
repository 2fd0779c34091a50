#include "plane/strategy.hpp"

namespace mblab::plane {

// Each is defined in the file of its name.
Strategy random_player(Side side);
Strategy strips_maker();
Strategy stabber();
Strategy spoiler();
Strategy piercer();

std::vector<Strategy> built_in_strategies() {
  return {
      strips_maker(),
      random_player(Side::maker),
      random_player(Side::breaker),
      stabber(),
      spoiler(),
      piercer(),
  };
}

}  // namespace mblab::plane
