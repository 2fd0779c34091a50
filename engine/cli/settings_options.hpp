// A family's settings as flags: k is -k, and max_rounds is --max-rounds.
#pragma once

#include "cli/command.hpp"

namespace mblab::cli {

std::vector<Option> settings_options(const Family& family);
Settings given_settings(const Family& family, const Given& given);

}  // namespace mblab::cli
