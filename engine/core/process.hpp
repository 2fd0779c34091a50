// Running another program. Each argument reaches it as it is.
#pragma once

#include <string>
#include <vector>

namespace mblab {

// What it prints on standard output. Its messages go to ours. Throws unless it exits with 0.
std::string output_of(const std::vector<std::string>& command);

}  // namespace mblab
