#include "batch/status.hpp"

#include <algorithm>

#include "batch/experiment.hpp"
#include "store/merge.hpp"
#include "store/output_lock.hpp"
#include "store/stored_games.hpp"

namespace mblab {
namespace {

// A cell that has no games yet is taken to be as far from its expected time as the others are.
void count_games(Status& status, const std::vector<IndexSet>& held) {
  const Header& header = status.header;
  double spent = 0;
  double expected = 0;
  for (const Timing& timing : header.timings) {
    spent += timing.seconds;
    expected += timing.expected * static_cast<double>(timing.games);
  }
  for (std::size_t c = 0; c < held.size(); ++c) {
    Status::OfCell& cell = status.cells.emplace_back();
    for (const IndexRange range : header.shard.share(header.cells[c].key, header.cells[c].games)) {
      cell.done += total_size(held[c].present(range));
      cell.left += total_size(held[c].absent(range));
    }
    Timing timing = header.timings[c];
    timing.expected *= expected > 0 ? spent / expected : 0;
    cell.seconds_left = seconds_a_game(timing) * static_cast<double>(cell.left);
    status.total = {status.total.done + cell.done, status.total.left + cell.left,
                    status.total.seconds_left + cell.seconds_left};
  }
}

void count_threads(Status& status, const Survey& survey, const std::vector<IndexSet>& held) {
  const Survey::Run& latest = *std::ranges::max_element(survey.runs, {}, &Survey::Run::written);
  if (status.header.shard.count == 1 && survey.shards() > 1) {
    status.shards = survey.shards();
    status.unfinished_shards = unfinished_shards(survey.header, held, status.shards);
  }
  for (const Survey::Run& run : survey.runs) {
    if (!OutputLock::is_held(run.output)) continue;
    ++status.running_processes;
    status.threads += run.threads;
  }
  if (status.running_processes > 0) return;
  status.threads = latest.threads * std::max<std::int64_t>(1, std::ssize(status.unfinished_shards));
}

}  // namespace

std::optional<double> Status::eta() const {
  if (total.left == 0) return 0;
  if (threads == 0 || total.seconds_left == 0) return std::nullopt;
  return total.seconds_left / static_cast<double>(std::min(threads, total.left));
}

Status status_of(const std::filesystem::path& output) {
  Status status;
  const auto measure = [&](const Survey& survey) {
    status = {};
    status.header = survey.header;
    if (survey.runs.size() == 1 && survey.runs[0].output == output) {
      status.header.shard = survey.runs[0].shard;
    }
    const Holdings holdings = holdings_of(survey);
    count_games(status, holdings.held);
    count_threads(status, survey, holdings.held);
    status.cell_incidents = holdings.incidents;
    for (const Incidents& incidents : holdings.incidents) status.incidents += incidents;
    status.is_joined =
        status.total.left == 0 &&
        (exists(output) ? StoredGames(output, survey.header).count() : 0) >= status.total.done;
  };
  with_survey([&output] { return runs_named({output}); }, measure);
  return status;
}

}  // namespace mblab
