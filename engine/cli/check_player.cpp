#include "cli/cell_json.hpp"
#include "cli/players.hpp"
#include "core/errors.hpp"
#include "plane/protocol/trial.hpp"

namespace mblab::cli {
namespace {

int check_players(const Given& given) {
  if (!given.has("player")) throw InputError("name the program with --player NAME=COMMAND");
  const std::string timeout_ms = given.has("timeout_ms") ? given.text("timeout_ms") : "";
  Json trials = Json::array();
  bool has_passed = true;
  for (const auto& program : given_players(given)) {
    plane::try_player(program, timeout_ms, [&](const plane::Trial& trial) {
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
    });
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
