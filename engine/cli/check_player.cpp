#include "batch/trial.hpp"
#include "board/family.hpp"
#include "board/players/outside_player.hpp"
#include "cli/cell_json.hpp"
#include "cli/players.hpp"
#include "core/errors.hpp"
#include "plane/family.hpp"
#include "plane/protocol/outside_player.hpp"

namespace mblab::cli {
namespace {

int check_players(const Given& given) {
  if (!given.has("player")) throw InputError("name the program with --player NAME=COMMAND");
  const std::string timeout_ms = given.text_or("timeout_ms", "");
  Json trials = Json::array();
  bool has_passed = true;
  for (const auto& program : given_players(given)) {
    const auto report = [&](const Trial& trial) {
      const bool is_ok = trial.fault.empty();
      has_passed = has_passed && is_ok;
      trials.push_back({{"player", program->name()},
                        {"settings", trial.settings},
                        {"passed", is_ok},
                        {"fault", trial.fault}});
      if (given.has("json")) return;
      fmt::print("{:<8}{}\n", is_ok ? "ok" : "FAILED", trial.settings);
      if (!is_ok) fmt::print("{:8}{}\n", "", trial.fault);
      std::fflush(stdout);
    };
    plane::PlaneFamily in_the_plane;
    in_the_plane.add(plane::strategies_of(program));
    const auto plane_trials = [&program](const StrategyInfo& strategy) {
      return plane::trials_of(strategy, program->greeting().claims);
    };
    try_player(*program, in_the_plane, plane_trials, timeout_ms, report);
    board::BoardFamily on_boards;
    on_boards.add(board::strategies_of(program));
    try_player(*program, on_boards, board::trials_of, timeout_ms, report);
  }
  if (given.has("json")) {
    print_json({{"passed", has_passed}, {"trials", trials}});
  } else {
    fmt::print("{}\n", has_passed ? "passed"
                                  : "failed: `mblab play --trace` with those arguments shows "
                                    "every line");
  }
  return has_passed ? done : failed;
}

}  // namespace

Command check_player_command() {
  return with_players(
      {"check-player",
       "Check an outside player against the protocol, in a few short games of each kind",
       "mblab check-player --player 'mine=python3 mine.py'",
       {{"timeout_ms", "--timeout-ms", Option::optional, "as for `play`"}, json_option()},
       check_players});
}

}  // namespace mblab::cli
