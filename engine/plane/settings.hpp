// The settings of the Erdős–Szekeres game, and reading each so that an error names it.
#pragma once

#include "core/errors.hpp"
#include "core/family.hpp"

namespace mblab::plane {

inline constexpr std::int64_t max_k = 30;
inline constexpr std::int64_t default_max_rounds = 1000;

std::vector<SettingInfo> known_settings();
std::string default_of(const std::string& key);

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

std::int64_t whole_setting(const Settings& settings, const std::string& key, std::int64_t least,
                           std::int64_t most);
std::size_t choice_setting(const Settings& settings, const std::string& key,
                           const std::vector<std::string>& choices);

// A cell's name. Defaults are left out, so that a setting added later changes no old game.
std::string key_of(const std::vector<Field>& settings);

}  // namespace mblab::plane
