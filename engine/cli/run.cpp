#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "batch/machine.hpp"
#include "batch/runner.hpp"
#include "cli/command.hpp"
#include "core/words.hpp"

namespace mblab::cli {
namespace {

using Json = nlohmann::ordered_json;

Json cell_json(const CellRecord& cell, const Tally& tally) {
  Json json{{"cell", cell.key}};
  for (const Field& field : cell.fields) {
    if (field.name == "start_points") continue;
    json[field.name] = nullptr;
    if (!field.text().empty()) std::visit([&](auto& v) { json[field.name] = v; }, field.value);
  }
  const auto if_won = [&tally](auto figure) { return tally.wins > 0 ? Json(figure) : Json(); };
  json.update({{"games", tally.games},
               {"wins", tally.wins},
               {"unfinished", tally.unfinished},
               {"forfeits", tally.forfeits},
               {"failures", tally.failures},
               {"min_rounds", if_won(tally.least_rounds)},
               {"mean_rounds", if_won(tally.mean_rounds())},
               {"max_rounds_won", if_won(tally.most_rounds)}});
  return json;
}

int report_failures(const Header& header, const std::vector<Tally>& tallies,
                    const std::string& output) {
  int status = done;
  for (std::size_t c = 0; c < tallies.size(); ++c) {
    const Tally& tally = tallies[c];
    if (tally.failures == 0) continue;
    status = failed;
    fmt::print(stderr,
               "mblab: FAILURE in {} of {} games of a cell. In the first, {}. To see it:\n"
               "  mblab replay {} --cell {} --index {}\n",
               tally.failures, tally.games, tally.first_failure, shell_quoted(output),
               header.cells[c].key, tally.first_failure_index);
  }
  return status;
}

void report_doubts(const std::vector<Tally>& tallies) {
  std::map<std::string_view, std::int64_t> doubts;
  for (const Tally& tally : tallies) {
    for (const auto& [doubt, games] : tally.doubts) doubts[doubt] += games;
  }
  for (const auto& [doubt, games] : doubts)
    fmt::print(stderr, "mblab: warning: {} games {}\n", games, doubt);
}

int run(const Family& family, const Given& given) {
  const Experiment experiment = read_experiment(given.text("experiment"), given.all("set"), family);
  const std::vector<Tally> tallies =
      run_experiment(experiment, {.output = given.text("output"),
                                  .threads = given.threads(),
                                  .memory = memory_budget(),
                                  .show_progress = true,
                                  .stop_on_failure = given.has("stop-on-failure")});
  if (given.has("json")) {
    Json cells = Json::array();
    for (std::size_t c = 0; c < tallies.size(); ++c) {
      cells.push_back(cell_json(experiment.header.cells[c], tallies[c]));
    }
    fmt::print("{}\n", Json{{"cells", cells}}.dump(-1, ' ', false, Json::error_handler_t::replace));
  } else {
    fmt::print("{}", summary_table(experiment.header, tallies));
  }
  std::fflush(stdout);
  report_doubts(tallies);
  return report_failures(experiment.header, tallies, given.text("output"));
}

}  // namespace

Command run_command(const Family& family) {
  return {
      "run",
      "Play an experiment's games; the same command resumes an interrupted run",
      "mblab run experiments/demo.toml -o demo.h5 --set games=10",
      {{"experiment", "EXPERIMENT", Option::required, "the experiment's TOML file"},
       {"output", "-o,--output", Option::required, "the HDF5 file to write"},
       {"set", "--set", Option::repeated,
        "KEY=VALUE, which replaces that key throughout the file; may be repeated"},
       {"stop-on-failure", "--stop-on-failure", Option::flag,
        "stop at the first game that breaks a proved bound or `expect`, and keep what was played"},
       threads_option(),
       json_option()},
      [&family](const Given& given) { return run(family, given); }};
}

}  // namespace mblab::cli
