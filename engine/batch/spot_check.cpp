#include "batch/spot_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "batch/replay.hpp"

namespace mblab {
namespace {

constexpr std::size_t games_a_cell = 8;
constexpr std::size_t max_cells_checked = 2000;
constexpr double total_seconds = 0.3;
constexpr double longest_game = 0.1;

}  // namespace

void SpotCheck::offer(const Block& block) {
  if (games_.size() == max_cells_checked) return;
  std::vector<Block>& kept = games_[block.cell];
  const IndexRange all = block.indices();
  for (std::int64_t i = all.begin; i < all.end && kept.size() < games_a_cell; ++i) {
    kept.push_back(block.slice({i, i + 1}));
    kept.back().kept.clear();  // transcripts may be long
  }
}

void SpotCheck::check(const Experiment& experiment,
                      const std::vector<std::vector<IndexRange>>& missing,
                      const std::vector<Timing>& timings,
                      const std::filesystem::path& output) const {
  const Header& header = experiment.header;
  std::vector<std::int64_t> cells;
  for (const auto& [cell, kept] : games_) cells.push_back(cell);
  std::ranges::stable_sort(cells, {}, [&missing](std::int64_t c) { return missing[c].empty(); });
  // By the stored times and not by the clock, so that a busy machine checks the same games.
  double spent = 0;
  for (std::size_t i = 0; i < games_a_cell; ++i) {
    for (const std::int64_t cell : cells) {
      const std::vector<Block>& kept = games_.at(cell);
      const double seconds = seconds_a_game(timings[cell]);
      if (i >= kept.size() || seconds > longest_game) continue;
      if (spent > total_seconds) return;
      spent += seconds;
      const Cell& players = *experiment.cells[cell];
      if (!players.is_repeatable(kept[i].games[0])) continue;
      const Block played = played_again(players, header, kept[i]);
      const std::string change = change_in(header.schema, kept[i], played);
      if (change.empty() || !players.is_repeatable(played.games[0])) continue;
      throw InputError(
          fmt::format("{} was played by players whose moves differ from this build's: in game {} "
                      "of the cell {}, {}. {}, or choose another output with -o",
                      output.string(), kept[i].first_index,
                      described(header.cells[cell], header.schema), change,
                      players.has_outside_player ? "See whether `mblab check-player` passes"
                                                 : "Use the build that wrote it"));
    }
  }
}

}  // namespace mblab
