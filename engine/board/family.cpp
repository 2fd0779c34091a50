#include "board/family.hpp"

namespace mblab::board {

std::vector<StrategyInfo> BoardFamily::strategies() const {
  return infos_of(registry_, game_names);
}

std::unique_ptr<Cell> BoardFamily::make_cell(const Settings& settings) const {
  SettingReader given(settings, known_settings());
  Setup setup = read_setup(given, boards_);
  if (setup.sample->rules.pairing) given.set_default("maker", "pairing");
  Contestants contestants{read_entrant(given, "maker", Side::maker, registry_),
                          read_entrant(given, "breaker", Side::breaker, registry_)};
  return board::make_cell(std::move(setup), std::move(contestants), given, *preparations_);
}

}  // namespace mblab::board
