#include "plane/settings.hpp"

#include <fmt/format.h>

#include "core/random.hpp"
#include "core/words.hpp"
#include "plane/rules.hpp"

namespace mblab::plane {

std::vector<SettingInfo> known_settings() {
  return {
      {"game", "monochromatic",
       "monochromatic: a hole may use the points of both players; bichromatic: only Maker's; "
       "one-round: bichromatic, but Maker plays all of her points first"},
      {"k", "", fmt::format("the size of the hole or strip that Maker wants, up to {}", max_k)},
      {"t", "1", "the number of parallel strips that Maker builds"},
      {"bias", "1:1", "Maker's speed to Breaker's, such as 1:2, 1:3/2 or, in round i, 1:i^2",
       SettingInfo::formula},
      {"until", "first-hole",
       "first-hole: the game ends the moment a k-hole exists; claim: it goes on until Maker shows "
       "her strips"},
      {"maker", "strips",
       "Maker's strategy, with optional parameters; random by default in the one-round game"},
      {"breaker", "random", "Breaker's strategy, with optional parameters"},
      {"n", "", "in the one-round game, how many points Maker has, counting those of the start"},
      {"start", "", "a point file: the position before round 1", SettingInfo::path},
      {"max_rounds", "",
       fmt::format("cut the game off after this round; by default the proved bound, else {}",
                   default_max_rounds)},
      {"max_bits", std::to_string(Rules().max_bits),
       "stop the game, as unfinished, at a coordinate that is longer than this"},
      {"timeout_ms", std::to_string(Rules().timeout_ms),
       "an outside player forfeits if an answer takes more milliseconds than this"},
      {"expect", "", "a conjecture to check on every game, such as rounds <= k^2",
       SettingInfo::formula},
      {"depth", "",
       "make the search exhaustive: for so many moves, one side tries a point in every cell of the "
       "line arrangement, and each leaf of that tree is a game"},
      {"side", "breaker", "with depth: the side that tries every move, to test the other"},
      {"after", "0", "with depth: branch once so many points are on the board, counting the start"},
      {"trunk", "0", "with depth: the index of the ordinary game that is played until then"},
      {"finisher", "",
       "with depth: who plays that side's later moves; by default its own strategy"},
  };
}

std::string default_of(const std::string& key) {
  static const std::vector<SettingInfo> all = known_settings();
  for (const SettingInfo& setting : all) {
    if (setting.name == key) return setting.default_value;
  }
  return "";
}

std::int64_t whole_setting(const Settings& settings, const std::string& key, std::int64_t least,
                           std::int64_t most) {
  return read_setting(settings, key,
                      [&](const std::string& text) { return read_whole(key, text, least, most); });
}

std::size_t choice_setting(const Settings& settings, const std::string& key,
                           const std::vector<std::string>& choices) {
  return read_setting(settings, key,
                      [&](const std::string& text) { return read_choice(key, text, choices); });
}

std::string key_of(const std::vector<Field>& settings) {
  std::string text;
  for (const Field& field : settings) {
    if (field.text() != default_of(field.name)) text += field.name + "=" + field.text() + ";";
  }
  // The letter keeps spreadsheets from seeing a number.
  return fmt::format("c{:016x}", digest(text));
}

}  // namespace mblab::plane
