#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/cell_json.hpp"
#include "cli/command.hpp"
#include "cli/installation.hpp"

namespace mblab::cli {
namespace {

std::string range_of(const Parameter& parameter) {
  if (parameter.choices.empty()) return fmt::format("{}..{}", parameter.least, parameter.most);
  return fmt::format("{}", fmt::join(parameter.choices, "|"));
}

void print_list_as_text(const Family& family) {
  fmt::print("Settings\n");
  for (const SettingInfo& setting : family.settings()) {
    fmt::print("  {:<12} {}\n", setting.name, setting.help);
    if (!setting.default_value.empty()) fmt::print("{:15}default: {}\n", "", setting.default_value);
  }
  for (const std::string side : {"maker", "breaker"}) {
    fmt::print("\nStrategies for {}\n", side);
    for (const StrategyInfo& strategy : family.strategies()) {
      if (strategy.side != side) continue;
      fmt::print("  {:<12} {} (version {})\n", strategy.name, strategy.summary, strategy.version);
      fmt::print("{:15}games: {}\n", "", fmt::join(strategy.games, ", "));
      if (!strategy.fingerprint.empty()) {
        fmt::print("{:15}fingerprint: {}\n", "", strategy.fingerprint);
      }
      if (!strategy.proved_bound.empty()) {
        fmt::print("{:15}proved bound: {}\n", "", strategy.proved_bound);
      }
      for (const Parameter& p : strategy.parameters) {
        fmt::print("{:15}{}={}, default {}\n{:17}{}\n", "", p.name, range_of(p),
                   p.text_of(p.default_value), "", p.help);
      }
    }
  }
  fmt::print("\nBundled experiments, in {}\n", experiments_folder().string());
  for (const std::string& name : bundled_experiments()) fmt::print("  {}\n", name);
}

void print_list_as_json(const Family& family) {
  Json json;
  for (const SettingInfo& s : family.settings()) {
    json["settings"].push_back({{"name", s.name}, {"default", s.default_value}, {"help", s.help}});
  }
  for (const StrategyInfo& strategy : family.strategies()) {
    Json parameters = Json::array();
    for (const Parameter& p : strategy.parameters) {
      parameters.push_back({{"name", p.name},
                            {"values", range_of(p)},
                            {"default", p.text_of(p.default_value)},
                            {"help", p.help}});
    }
    json["strategies"].push_back({{"name", strategy.name},
                                  {"side", strategy.side},
                                  {"version", strategy.version},
                                  {"fingerprint", strategy.fingerprint},
                                  {"summary", strategy.summary},
                                  {"games", strategy.games},
                                  {"proved_bound", strategy.proved_bound},
                                  {"parameters", parameters}});
  }
  json["experiments"] = bundled_experiments();
  json["experiments_folder"] = experiments_folder().string();
  print_json(json);
}

}  // namespace

Command list_command(const Family& family) {
  return {"list",
          "List the settings, the strategies with their parameters, and the bundled experiments",
          "mblab list",
          {json_option()},
          [&family](const Given& given) {
            (given.has("json") ? print_list_as_json : print_list_as_text)(family);
            return done;
          }};
}

}  // namespace mblab::cli
