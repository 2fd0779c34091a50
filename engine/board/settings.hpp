// The settings of games on boards.
#pragma once

#include <set>

#include "core/settings.hpp"

namespace mblab::board {

const std::vector<SettingInfo>& known_settings();
// Those that say what the game is, and not who plays it or how it is checked.
std::set<std::string> game_settings();

}  // namespace mblab::board
