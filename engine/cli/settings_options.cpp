#include "cli/settings_options.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace mblab::cli {

std::vector<Option> settings_options(const Family& family) {
  std::vector<Option> options;
  for (const SettingInfo& setting : family.settings()) {
    std::string flags = "--" + setting.name;
    std::replace(flags.begin(), flags.end(), '_', '-');
    if (setting.name.size() == 1) flags = fmt::format("-{},{}", setting.name, flags);
    std::string help = setting.help;
    if (!setting.default_value.empty())
      help += fmt::format(" (default: {})", setting.default_value);
    options.push_back({setting.name, flags, Option::optional, help});
  }
  return options;
}

Settings given_settings(const Family& family, const Given& given) {
  Settings settings;
  for (const SettingInfo& setting : family.settings()) {
    if (given.has(setting.name)) settings[setting.name] = given.text(setting.name);
  }
  return settings;
}

}  // namespace mblab::cli
