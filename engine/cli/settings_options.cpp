#include "cli/settings_options.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mblab::cli {

std::vector<Option> settings_options(const Families& families,
                                     const std::set<std::string>& wanted) {
  std::vector<Option> options;
  for (const Family* family : families.all()) {
    for (const SettingInfo& setting : family->settings()) {
      if (!wanted.empty() && !wanted.contains(setting.name)) continue;
      std::string help = setting.help;
      if (!setting.default_value.empty())
        help += fmt::format(" (default: {})", setting.default_value);
      if (const auto known = std::ranges::find(options, setting.name, &Option::name);
          known != options.end()) {
        if (known->help != help)
          known->help += fmt::format(". With --{}: {}", family->own_key(), help);
        continue;
      }
      std::string flags = flag_of(setting.name);
      if (setting.name.size() == 1) flags += ",--" + setting.name;
      options.push_back(
          {setting.name, flags,
           setting.kind == SettingInfo::yes_or_no ? Option::yes_or_no : Option::optional, help});
    }
  }
  return options;
}

const Family& given_family(const Families& families, const Given& given) {
  std::set<std::string> keys;
  for (const auto& [key, values] : given.values) keys.insert(key);
  const Family& family = families.chosen_by(keys);
  for (const std::string& key : keys) families.check_belongs(key, family);
  return family;
}

Settings given_settings(const Family& family, const Given& given) {
  Settings settings;
  for (const SettingInfo& setting : family.settings()) {
    if (given.has(setting.name)) settings[setting.name] = given.text(setting.name);
  }
  return settings;
}

}  // namespace mblab::cli
