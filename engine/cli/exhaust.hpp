#pragma once

#include "cli/command.hpp"

namespace mblab::cli {

Command exhaust_command(const Family& family);

}  // namespace mblab::cli
