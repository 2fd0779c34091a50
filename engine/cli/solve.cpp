#include "batch/machine.hpp"
#include "batch/signals.hpp"
#include "batch/slurm.hpp"
#include "cli/cell_json.hpp"
#include "cli/command.hpp"
#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/stopwatch.hpp"
#include "core/units.hpp"
#include "core/words.hpp"
#include "solver/bounds.hpp"

namespace mblab::cli {
namespace {

solver::Game game_to_solve(const Given& given) {
  const auto text = [&given](const char* name, const char* otherwise) {
    return given.has(name) ? given.text(name) : otherwise;
  };
  solver::Game game{
      read_choice("game", text("game", "monochromatic"), {"monochromatic", "bichromatic"}) == 1,
      static_cast<int>(read_whole("-k", given.text("k"), 4, solver::max_size)),
      plane::Bias(text("bias", "1:1"), 1)};
  if (!game.bias.is_constant()) throw InputError("solve needs a constant bias");
  return game;
}

solver::SolveOptions solve_options(const solver::Game& game, const Given& given) {
  const auto rounds = [&](const char* name) {
    return static_cast<int>(read_whole(
        fmt::format("--{}, with at most {} points on the board,", name, solver::max_size),
        given.text(name), 1, game.last_round()));
  };
  solver::SolveOptions options{.threads = given.threads(),
                               .memory = memory_budget() / 2,
                               .wants_certificate = given.has("certificate"),
                               .show_progress = true};
  if (given.has("memory"))
    options.memory =
        0x1p20 * static_cast<double>(read_whole("--memory", given.text("memory"), 1, 1 << 30));
  if (given.has("max-rounds")) options.max_rounds = rounds("max-rounds");
  if (given.has("maker-by") && given.has("breaker-through"))
    throw InputError("ask one question: --maker-by or --breaker-through");
  if (given.has("maker-by"))
    options.only = {rounds("maker-by"), plane::Side::maker, given.has("regions")};
  if (given.has("breaker-through"))
    options.only = {rounds("breaker-through"), plane::Side::breaker, given.has("regions")};
  if (given.has("checkpoint")) options.checkpoint = given.text("checkpoint");
  for (const std::string& path : given.all("reuse")) options.reuse.emplace_back(path);
  if (given.has("shard")) options.shard = Shard::parse(given.text("shard"));
  if (given.has("shard") &&
      (!options.only || !given.has("checkpoint") || given.has("certificate"))) {
    throw InputError(
        "a shard works on one question, and leaves a checkpoint and no certificate: "
        "give --checkpoint, and --maker-by or --breaker-through");
  }
  return options;
}

void print_bounds(const solver::Bounds& bounds, const Given& given) {
  const auto& [game, lower, upper] = bounds.proved;
  if (given.has("json")) {
    return print_json({{"game", game.name()},
                       {"k", game.k},
                       {"bias", game.bias.text()},
                       {"lower", lower ? Json(lower->bound) : Json()},
                       {"upper", upper ? Json(upper->bound) : Json()},
                       {"stopped", bounds.was_stopped},
                       {"positions", bounds.positions}});
  }
  std::string claim = fmt::format("r({})", game.k);
  if (lower && upper && lower->bound == upper->bound) {
    claim += fmt::format(" = {}", upper->bound);
  } else if (lower || upper) {
    if (lower)
      claim = upper ? fmt::format("{} <= {}", lower->bound, claim)
                    : fmt::format("{} >= {}", claim, lower->bound);
    if (upper) claim += fmt::format(" <= {}", upper->bound);
  } else {
    fmt::print("nothing is proved, after a search of {} positions\n", bounds.positions);
    return;
  }
  fmt::print("{} in the {} game at {}, certified by a search of {} positions\n", claim, game.name(),
             game.bias.text(), bounds.positions);
}

int solve(const Given& given) {
  const solver::Game game = game_to_solve(given);
  solver::SolveOptions options = solve_options(game, given);
  double seconds = seconds_left_in_job().value_or(std::numeric_limits<double>::infinity());
  if (given.has("time-limit"))
    seconds = std::min(seconds, read_duration("--time-limit", given.text("time-limit")));
  if (options.wants_certificate) check_can_replace(given.text("certificate"));
  catch_stop_signals();
  options.should_stop = [seconds, watch = Stopwatch()] {
    return caught_signal() != 0 || watch.seconds() > seconds;
  };

  const solver::Bounds bounds = solver::solve(game, options);
  if (options.wants_certificate && (bounds.proved.lower || bounds.proved.upper)) {
    replace_file(given.text("certificate"), text_of(bounds.proved));
  }
  if (options.shard.count == 1) print_bounds(bounds, given);
  if (!bounds.was_stopped) return done;
  fmt::print(stderr, "mblab: stopped early. {}\n",
             given.has("checkpoint") ? "The same command resumes"
                                     : "With --checkpoint, a search can be resumed");
  return stopped_early;
}

}  // namespace

Command solve_command() {
  return {
      "solve",
      "Prove bounds on the rounds that a k-hole takes under optimal play",
      "mblab solve -k 7 --certificate k7.json && mblab verify k7.json",
      {{"k", "-k,--k", Option::required, "the size of the hole, from 4"},
       {"game", "--game", Option::optional, "monochromatic (the default) or bichromatic"},
       {"bias", "--bias", Option::optional, "a constant bias (default: 1:1)"},
       {"certificate", "--certificate", Option::optional, "write the proofs to this file"},
       {"max-rounds", "--max-rounds", Option::optional, "look no further than this round"},
       {"time-limit", "--time-limit", Option::optional,
        "stop after this long, with the bounds proved so far, and exit with 75"},
       {"maker-by", "--maker-by", Option::optional,
        "only try to prove that Maker wins by this round"},
       {"breaker-through", "--breaker-through", Option::optional,
        "only try to prove that Breaker lasts through this round"},
       {"regions", "--regions", Option::flag, "in that one question, allow region moves"},
       {"checkpoint", "--checkpoint", Option::optional,
        "a file to resume from, and to save solved positions in"},
       {"shard", "--shard", Option::optional,
        "I/N: solve a share of that one question, into the checkpoint"},
       {"reuse", "--reuse", Option::repeated, "a further checkpoint to read, such as a shard's"},
       {"memory", "--memory", Option::optional,
        "MiB for the table of positions (default: half of what there is)"},
       threads_option(),
       json_option()},
      solve};
}

}  // namespace mblab::cli
