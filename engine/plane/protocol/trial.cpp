#include "plane/protocol/trial.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/words.hpp"
#include "plane/family.hpp"
#include "plane/protocol/outside_player.hpp"

namespace mblab::plane {
namespace {

constexpr std::int64_t trial_games = 3;

std::vector<Settings> trials_of(const Strategy& strategy) {
  const bool is_maker = strategy.side == Side::maker;
  std::vector<Settings> trials;
  for (const std::string& game : strategy.game_names()) {
    const auto add = [&](const std::string& opponent, Settings settings) {
      settings.insert({{"game", game},
                       {"k", "5"},
                       {"max_rounds", "6"},
                       {"maker", is_maker ? strategy.name : opponent},
                       {"breaker", is_maker ? opponent : strategy.name}});
      trials.push_back(std::move(settings));
    };
    if (game == "one-round") {
      add("random", {{"n", "6"}, {"k", "4"}});
      continue;
    }
    add("random", {});
    add("random", {{"bias", "1:3/2"}});  // several points in a turn
    add("random", {{"bias", "2:1"}});    // and none
    if (is_maker) add("spoiler", {});    // long coordinates, and two points in one column
    if (strategy.builds_strips) add("stabber", {{"until", "claim"}, {"k", "4"}});
    if (!is_maker) add("strips", {{"until", "claim"}, {"k", "3"}});  // a plan of each kind
    if (!is_maker) add("twins", {{"until", "claim"}, {"k", "6"}});
  }
  return trials;
}

std::string fault_in_trial(const Cell& cell, const Schema& schema, const Strategy& strategy,
                           outside::Program& program) {
  const auto play = [&](std::int64_t index) {
    Block block(schema, 0, index);
    std::string transcript;
    cell.play(1, index, block, &transcript);
    return transcript;
  };
  std::string last;
  for (std::int64_t index = 0; index < trial_games; ++index) {
    last = play(index);
    const auto game = nlohmann::json::parse(last);
    if (game["outcome"] != fmt::format("{}-forfeit", name_of(strategy.side))) continue;
    return fmt::format("with --index {} she forfeits in round {} ({}): {}", index,
                       game["rounds"].get<int>(), game.value("reason", ""),
                       game.value("detail", ""));
  }
  if (!strategy.is_repeatable) return "";
  program.dismiss_idle_processes();
  if (play(trial_games - 1) == last) return "";
  return "a new process played the same game differently. Draw all chance from the seed and "
         "remember nothing of earlier games, or say 'unrepeatable' in the greeting";
}

std::string as_arguments(const Settings& settings) {
  std::vector<std::string> words;
  for (const auto& [key, value] : settings) {
    words.push_back((key.size() == 1 ? "-" : "--") + key);
    std::ranges::replace(words.back(), '_', '-');
    words.push_back(value);
  }
  return shell_command(words);
}

}  // namespace

void try_player(const std::shared_ptr<outside::Program>& program, const std::string& timeout_ms,
                const std::function<void(const Trial&)>& report) {
  const std::vector<Strategy> strategies = strategies_of(program);
  PlaneFamily family;
  family.add(strategies);
  for (const Strategy& strategy : strategies) {
    for (Settings& settings : trials_of(strategy)) {
      if (!timeout_ms.empty()) settings["timeout_ms"] = timeout_ms;
      const std::string fault =
          fault_in_trial(*family.make_cell(settings), family.schema(), strategy, *program);
      report({as_arguments(settings), fault});
      if (!fault.empty()) break;  // The rest would mostly say the same, perhaps a timeout each.
    }
  }
}

}  // namespace mblab::plane
