#include "plane/setup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/errors.hpp"
#include "core/words.hpp"
#include "plane/start.hpp"

namespace mblab::plane {
namespace {

constexpr std::int64_t max_k = 30;
constexpr std::int64_t default_max_rounds = 1000;
constexpr std::int64_t max_points = PointSet::max_size;

std::vector<std::string> ending_names() { return {"first-hole", "claim"}; }

std::string default_of(const std::string& key) {
  for (const SettingInfo& setting : known_settings()) {
    if (setting.name == key) return setting.default_value;
  }
  return "";
}

// Passes a setting's text, or its default, to `read`, and blames that setting for any error.
template <class Read>
auto read_setting(const Settings& settings, const std::string& key, Read read) {
  const auto given = settings.find(key);
  try {
    return read(given == settings.end() ? default_of(key) : given->second);
  } catch (const InputError& error) {
    throw SettingError(key, error.what());
  }
}

std::int64_t whole_setting(const Settings& settings, const std::string& key, std::int64_t most) {
  return read_setting(settings, key,
                      [&](const std::string& text) { return read_whole(key, text, 1, most); });
}

std::size_t choice_setting(const Settings& settings, const std::string& key,
                           const std::vector<std::string>& choices) {
  return read_setting(settings, key,
                      [&](const std::string& text) { return read_choice(key, text, choices); });
}

Contestant read_contestant(const Settings& settings, Side side,
                           const std::vector<Strategy>& registry) {
  return read_setting(settings, name_of(side), [&](const std::string& text) {
    const Call call = Call::parse(text);
    std::vector<const Strategy*> candidates;
    std::vector<std::string> names;
    bool plays_other_side = false;
    for (const Strategy& strategy : registry) {
      if (strategy.side == side) {
        candidates.push_back(&strategy);
        names.push_back(strategy.name);
      } else if (strategy.name == call.name) {
        plays_other_side = true;
      }
    }
    if (plays_other_side && std::count(names.begin(), names.end(), call.name) == 0) {
      throw InputError(
          fmt::format("'{}' cannot play as {}: it is a strategy for the other side. "
                      "The choices are: {}",
                      call.name, name_of(side), fmt::join(names, ", ")));
    }
    const Strategy* strategy = candidates[read_choice(name_of(side), call.name, names)];
    return Contestant{strategy, Arguments(call, strategy->parameters)};
  });
}

std::shared_ptr<const Start> read_start(const Settings& settings, StartFiles& starts) {
  if (const auto stored = settings.find("start_points"); stored != settings.end()) {
    return std::make_shared<Start>(Start::from_text(stored->second));
  }
  if (!settings.contains("start")) return nullptr;
  return read_setting(settings, "start", [&starts](const std::string& path) {
    if (starts[path]) return starts[path];
    PointFile file;
    try {
      file = read_point_file(path);
      if (file.sets.size() > 1) throw InputError(path + " holds many sets: choose one with --nth");
    } catch (const InputError& error) {
      if (std::string_view(error.what()).find(" --") == std::string_view::npos) throw;
      throw InputError(fmt::format(
          "{} (an option of `mblab convert`, whose output can be the start)", error.what()));
    }
    for (const std::string& warning : file.warnings)
      fmt::print(stderr, "mblab: warning: {}\n", warning);
    return starts[path] = std::make_shared<Start>(file.sets[0], path);
  });
}

void check_can_play(const Rules& rules, const Contestant& contestant) {
  const Strategy& strategy = *contestant.strategy;
  std::string refusal = strategy.refusal ? strategy.refusal(rules, contestant.arguments) : "";
  if (strategy.side == Side::maker && !strategy.builds_strips && rules.t > 1) {
    refusal = fmt::format("she builds no strips, and t = {}: give her a sweep with t = 1", rules.t);
  }
  if (refusal.empty()) return;
  throw SettingError(name_of(strategy.side),
                     fmt::format("{} '{}' cannot play this game: {}", name_of(strategy.side),
                                 contestant.arguments.normalised(), refusal));
}

std::int64_t read_max_rounds(const Settings& settings, const Rules& rules, std::int64_t bound) {
  const bool given = settings.contains("max_rounds");
  std::int64_t rounds = bound == empty ? default_max_rounds : bound;
  if (given) rounds = whole_setting(settings, "max_rounds", max_points);
  const std::int64_t longest = bound == empty ? rounds : std::min(rounds, bound);
  const std::int64_t room = max_points - (rules.start ? rules.start->position.size() : 0);
  if (longest <= room && Rules::points_after(longest) <= room) return rounds;
  throw SettingError(
      given ? "max_rounds" : "k",
      fmt::format("k = {} is out of range here: a game could last {} rounds, and the memory for "
                  "one game is limited to {} points. Lower k or t, or set a smaller max_rounds",
                  rules.k, longest, max_points));
}

// Defaults are left out, so that a setting added later changes no old game. So is the limit on
// rounds: raising it continues the same games.
std::string key_of(const std::vector<Field>& settings) {
  std::string text;
  for (const Field& field : settings) {
    if (field.text() != default_of(field.name)) text += field.name + "=" + field.text() + ";";
  }
  return fmt::format("c{:016x}",
                     digest(text));  // the letter keeps spreadsheets from seeing a number
}

}  // namespace

std::vector<SettingInfo> known_settings() {
  return {
      {"game", "monochromatic", "monochromatic: a hole may use the points of both players"},
      {"k", "", fmt::format("the size of the hole or strip that Maker wants, up to {}", max_k)},
      {"t", "1", "the number of parallel strips that Maker builds"},
      {"bias", "1:1", "Maker's points to Breaker's"},
      {"until", "first-hole",
       "first-hole: the game ends the moment a k-hole exists; claim: it goes on until Maker shows "
       "her strips"},
      {"maker", "strips", "Maker's strategy, with optional parameters"},
      {"breaker", "random", "Breaker's strategy, with optional parameters"},
      {"max_rounds", "",
       fmt::format("cut the game off after this round; by default the proved bound, else {}",
                   default_max_rounds)},
      {"start", "", "a point file: the position before round 1", true},
  };
}

Setup read_setup(const Settings& settings, const std::vector<Strategy>& registry,
                 StartFiles& starts) {
  choice_setting(settings, "game", {"monochromatic"});
  choice_setting(settings, "bias", {"1:1"});
  const std::size_t until = choice_setting(settings, "until", ending_names());
  Contestant maker = read_contestant(settings, Side::maker, registry);
  Contestant breaker = read_contestant(settings, Side::breaker, registry);

  Rules rules;
  rules.ending = maker.strategy->builds_strips ? static_cast<Ending>(until) : Ending::first_hole;
  if (!settings.contains("k")) throw SettingError("k", "k is missing: give the size of the hole");
  rules.k = static_cast<int>(read_setting(settings, "k", [&rules](const std::string& text) {
    return read_whole("k", text, rules.ending == Ending::claim ? 1 : 3, max_k);
  }));
  rules.t = whole_setting(settings, "t", max_points);
  rules.start = read_start(settings, starts);
  check_can_play(rules, maker);
  check_can_play(rules, breaker);
  const std::int64_t bound = maker.strategy->bound ? maker.strategy->bound(rules) : empty;
  rules.max_rounds = read_max_rounds(settings, rules, bound);

  CellRecord record;
  record.fields = {{"game", "monochromatic"},
                   {"k", rules.k},
                   {"t", rules.t},
                   {"bias", "1:1"},
                   {"until", ending_names()[until]},
                   {"maker", maker.arguments.normalised()},
                   {"breaker", breaker.arguments.normalised()},
                   {"start_points", rules.start ? rules.start->text : ""}};
  record.key = key_of(record.fields);
  record.fields.insert(
      record.fields.end(),
      {{"max_rounds", rules.max_rounds},
       {"start",
        rules.start ? std::filesystem::path(settings.at("start")).filename().string() : ""},
       {"ending", ending_names()[static_cast<int>(rules.ending)]},
       {"bound", bound},
       {"maker_version", maker.strategy->version},
       {"breaker_version", breaker.strategy->version}});
  // A game that outlasts its proved bound has failed, and there may be no room to go on.
  if (bound != empty) rules.max_rounds = std::min(rules.max_rounds, bound);
  return {rules, std::move(maker), std::move(breaker), bound, std::move(record)};
}

}  // namespace mblab::plane
