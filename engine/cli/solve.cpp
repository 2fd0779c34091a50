#include "cli/solve.hpp"

#include <fmt/format.h>

#include "batch/machine.hpp"
#include "batch/signals.hpp"
#include "board/setup.hpp"
#include "cli/settings_options.hpp"
#include "core/stopwatch.hpp"
#include "core/words.hpp"

namespace mblab::cli {
namespace {

void refuse_options(const std::vector<Option>& options, const Given& given, const char* where) {
  for (const Option& option : options) {
    if (!given.has(option.name)) continue;
    throw InputError(fmt::format("{} is for games {}: leave it out", option.flags, where));
  }
}

int solve(const Families& families, const Given& given) {
  const Family& family = given_family(families, given);
  if (!given.has("board")) {
    refuse_options(board_solver_options(), given, "on a board");
    if (given.has("n"))
      throw InputError("-n is the size of a board: give --board, or leave it out");
    if (!given.has("k"))
      throw InputError("give the size of a hole with -k, or a finite board with --board");
    return solve_plane(given);
  }
  refuse_options(plane_solver_options(), given, "in the plane");
  const auto game =
      board::read_game(given_settings(family, given), given.whole("seed", default_seed));
  return (game->rules.pairing ? solve_pairing : solve_board)(*game, given);
}

}  // namespace

std::function<bool()> stop_condition(const Given& given) {
  const double seconds = given.seconds_allowed();
  catch_stop_signals();
  return
      [seconds, watch = Stopwatch()] { return caught_signal() != 0 || watch.seconds() > seconds; };
}

double table_memory(const Given& given) {
  if (!given.has("memory")) return memory_budget() / 2;
  return 0x1p20 * static_cast<double>(read_whole("--memory", given.text("memory"), 1, 1 << 30));
}

Command solve_command(const Families& families) {
  std::vector<Option> options{
      {"k", "-k,--k", Option::optional, "in the plane, the size of the hole, from 4"},
      {"game", "--game", Option::optional,
       "monochromatic (the default) or bichromatic; on a board, any game that `list` names"},
      {"bias", "--bias", Option::optional, "a constant bias (default: 1:1)"},
      {"max_rounds", "--max-rounds", Option::optional, "look no further than this round"}};
  std::set<std::string> of_boards = board::game_settings();
  for (const Option& shared : options) of_boards.erase(shared.name);
  for (const std::vector<Option>& more : {settings_options(families.named("board"), of_boards),
                                          board_solver_options(), plane_solver_options()}) {
    options.insert(options.end(), more.begin(), more.end());
  }
  options.insert(options.end(),
                 {{"time-limit", "--time-limit", Option::optional,
                   "stop after this long, with the bounds proved so far, and exit with 75"},
                  {"memory", "--memory", Option::optional,
                   "MiB for the table of positions (default: half of what there is)"},
                  threads_option(),
                  json_option()});
  return {"solve", "Find what optimal play gives: the rounds of a k-hole, or the value of a board",
          "mblab solve -k 7 --certificate k7.json && mblab verify k7.json\n"
          "  mblab solve --board square-torus -n 4 --game s-of-k -s 3",
          std::move(options), [&families](const Given& given) { return solve(families, given); }};
}

}  // namespace mblab::cli
