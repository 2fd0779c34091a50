#include "cli/cell_json.hpp"
#include "cli/solve.hpp"
#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/words.hpp"
#include "solver/bounds.hpp"

namespace mblab::cli {
namespace {

solver::Game game_to_solve(const Given& given) {
  solver::Game game{read_choice("game", given.text_or("game", "monochromatic"),
                                {"monochromatic", "bichromatic"}) == 1,
                    static_cast<int>(read_whole("-k", given.text("k"), 4, solver::max_size)),
                    plane::Bias(given.text_or("bias", "1:1"), 1)};
  if (!game.bias.is_constant()) throw InputError("solve needs a constant bias");
  return game;
}

solver::SolveOptions solve_options(const solver::Game& game, const Given& given) {
  const auto rounds = [&](const std::string& name) {
    return static_cast<int>(read_whole(
        fmt::format("{}, with at most {} points on the board,", flag_of(name), solver::max_size),
        given.text(name), 1, game.last_round()));
  };
  solver::SolveOptions options{.threads = given.threads(),
                               .memory = table_memory(given),
                               .wants_certificate = given.has("certificate"),
                               .show_progress = true};
  if (given.has("max_rounds")) options.max_rounds = rounds("max_rounds");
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

}  // namespace

int solve_plane(const Given& given) {
  const solver::Game game = game_to_solve(given);
  solver::SolveOptions options = solve_options(game, given);
  if (options.wants_certificate) check_can_replace(given.text("certificate"));
  options.should_stop = stop_condition(given);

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

std::vector<Option> plane_solver_options() {
  return {
      {"certificate", "--certificate", Option::optional, "write the proofs to this file"},
      {"maker-by", "--maker-by", Option::optional,
       "only try to prove that Maker wins by this round"},
      {"breaker-through", "--breaker-through", Option::optional,
       "only try to prove that Breaker lasts through this round"},
      {"regions", "--regions", Option::flag, "in that one question, allow region moves"},
      {"checkpoint", "--checkpoint", Option::optional,
       "a file to resume from, and to save solved positions in"},
      {"shard", "--shard", Option::optional,
       "I/N: solve a share of that one question, into the checkpoint"},
      {"reuse", "--reuse", Option::repeated, "a further checkpoint to read, such as a shard's"}};
}

}  // namespace mblab::cli
