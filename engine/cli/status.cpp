#include "batch/status.hpp"

#include <fmt/format.h>

#include "batch/summary.hpp"
#include "cli/commands.hpp"
#include "cli/incidents.hpp"
#include "core/units.hpp"
#include "game/cell_json.hpp"

namespace mblab::cli {
namespace {

const char* state_of(const Status& status) {
  if (status.running_processes > 0) return "running";
  if (status.total.left > 0) return "stopped";
  return status.is_joined ? "finished" : "unmerged";
}

void print_as_json(const Status& status) {
  Json cells = Json::array();
  for (std::size_t c = 0; c < status.cells.size(); ++c) {
    const Status::OfCell& cell = status.cells[c];
    Json figures{{"games", cell.done + cell.left}, {"done", cell.done}, {"left", cell.left}};
    figures["failures"] = status.cell_incidents[c].failures.games;
    figures["forfeits"] = status.cell_incidents[c].forfeits.games;
    cells.push_back(cell_json(status.header.cells[c], status.header.schema, figures));
  }
  const std::optional<double> eta = status.eta();
  Json json{{"state", state_of(status)},
            {"games", status.total.done + status.total.left},
            {"done", status.total.done},
            {"left", status.total.left},
            {"eta_seconds", eta ? Json(*eta) : Json()},
            {"threads", status.threads},
            {"running_processes", status.running_processes},
            {"shard", shard_json(status.header.shard)},
            {"shards", status.shards},
            {"unfinished_shards", status.unfinished_shards}};
  json.update(incidents_json(status.incidents));
  json["cells"] = cells;
  print_json(json);
}

std::string outlook(const Status& status, const std::string& output) {
  const bool is_shard = status.header.shard.count > 1;
  if (status.is_joined) {
    const char* but = "";
    if (status.incidents.forfeits.games > 0) but = ", with forfeits";
    if (status.incidents.failures.games > 0) but = ", with failures";
    return fmt::format("{}{}.", is_shard ? "This shard is finished" : "Finished", but);
  }
  if (status.total.left == 0) {
    if (status.running_processes > 0)
      return "Every game is played, and the files are being joined.";
    if (is_shard) return "Every game is played. To join the files, give the same `run` again.";
    return "Every game is played. To join the files: " +
           shell_command({"mblab", "merge", "-o", output});
  }
  const std::optional<double> eta = status.eta();
  const std::string time = eta ? fmt::format("ETA {} on {} thread{}", duration_text(*eta),
                                             status.threads, status.threads == 1 ? "" : "s")
                               : "no ETA yet";
  if (status.running_processes == 0) {
    return fmt::format(
        "Not running; once it is, {}.\nUnless jobs are still queued, give the same `run` or "
        "`submit` again. It plays only what is left.",
        time);
  }
  return fmt::format("Running in {} process{}; {}.", status.running_processes,
                     status.running_processes == 1 ? "" : "es", time);
}

void print_as_text(const Status& status, const std::string& output) {
  const Incidents& incidents = status.incidents;
  TextRow titles{"done", "left", "CPU time left"};
  if (incidents.failures.games > 0) titles.emplace_back("failures");
  if (incidents.forfeits.games > 0) titles.emplace_back("forfeits");
  const auto figures = [&](std::size_t c) {
    const Status::OfCell& cell = status.cells[c];
    TextRow row{std::to_string(cell.done), std::to_string(cell.left),
                cell.seconds_left > 0 ? duration_text(cell.seconds_left) : "-"};
    const Incidents& own = status.cell_incidents[c];
    if (incidents.failures.games > 0) row.push_back(std::to_string(own.failures.games));
    if (incidents.forfeits.games > 0) row.push_back(std::to_string(own.forfeits.games));
    return row;
  };
  fmt::print("{}", cell_table(status.header, shard_remark(status.header.shard), titles, figures));
  if (!status.unfinished_shards.empty()) {
    fmt::print("Unfinished shards of {}: {}\n", status.shards, as_ranges(status.unfinished_shards));
  }
  fmt::print("{} of {} games done, {} left. {}\n", status.total.done,
             status.total.done + status.total.left, status.total.left, outlook(status, output));
  for (const std::string& note : incident_notes(incidents, status.header, output)) {
    fmt::print("{}\n", note);
  }
}

}  // namespace

Command status_command() {
  return {
      "status",
      "Show the games done and left in each cell, and the time to go, also during a run",
      "mblab status big.h5",
      {{"results", "RESULTS", Option::required, "the run's output; its shards are found by name"},
       json_option()},
      [](const CommandLine& given) {
        std::filesystem::path output = given.text("results");
        if (output.extension() == ".parts") output.replace_extension();
        const Status status = status_of(output);
        given.has("json") ? print_as_json(status) : print_as_text(status, output);
        return exit_done;
      }};
}

}  // namespace mblab::cli
