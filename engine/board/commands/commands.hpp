// The commands that belong to boards. Each is defined in the file of its name.
#pragma once

#include "board/rules.hpp"
#include "game/command.hpp"

namespace mblab::board {

Command pairings_command();
Command board_command();
// `pairings --table`.
void print_grid_bounds(bool as_json);
// `solve --pairing`. Returns the exit status.
int solve_pairing(const Game& game, const CommandLine& given);

}  // namespace mblab::board
