// Lengths of time and amounts of memory, as people write them.
#pragma once

#include <string>
#include <string_view>

namespace mblab {

// Seconds, from "90", "90s", "1.5h", "1h30m", "2d", or Slurm's "MM:SS", "HH:MM:SS" and
// "D-HH:MM:SS". Throws InputError; `what` names the thing being read.
double read_duration(std::string_view what, std::string_view text);

std::string duration_text(double seconds);
std::string bytes_text(double bytes);

}  // namespace mblab
