#include "core/units.hpp"

#include <fmt/format.h>

#include <map>
#include <optional>

#include "core/errors.hpp"
#include "core/words.hpp"

namespace mblab {
namespace {

constexpr double minute = 60;
constexpr double hour = 60 * minute;
constexpr double day = 24 * hour;

// Cuts the text into numbers and the marks that follow them, which give each its unit.
std::optional<double> seconds_in(std::string_view text) {
  std::vector<double> numbers;
  std::vector<std::string> marks;
  while (!text.empty()) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
    const std::optional<double> number = number_in<double>(text.substr(0, digits));
    if (!number) return std::nullopt;
    numbers.push_back(*number);
    const std::size_t next = std::min(text.find_first_of("0123456789.", digits), text.size());
    marks.emplace_back(trimmed(text.substr(digits, next - digits)));
    text.remove_prefix(next);
  }
  static const std::map<std::vector<std::string>, std::vector<double>> clocks{
      {{""}, {1}},
      {{":", ""}, {minute, 1}},
      {{":", ":", ""}, {hour, minute, 1}},
      {{"-", ""}, {day, hour}},
      {{"-", ":", ""}, {day, hour, minute}},
      {{"-", ":", ":", ""}, {day, hour, minute, 1}}};
  static const std::map<std::string, double> units{{"ms", 1e-3},    {"s", 1},    {"m", minute},
                                                   {"min", minute}, {"h", hour}, {"d", day}};
  const auto clock = clocks.find(marks);
  double seconds = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (clock == clocks.end() && !units.contains(marks[i])) return std::nullopt;
    seconds += numbers[i] * (clock == clocks.end() ? units.at(marks[i]) : clock->second[i]);
  }
  return seconds;
}

}  // namespace

double read_duration(std::string_view what, std::string_view text) {
  const std::optional<double> seconds = seconds_in(lower_case(trimmed(text)));
  if (seconds && *seconds > 0 && *seconds <= 10'000 * day) return *seconds;
  throw InputError(fmt::format(
      "{} must be a length of time, such as 90s, 30m, 1.5h, 2d or 1:30:00, and not '{}'", what,
      text));
}

std::string duration_text(double seconds) {
  if (seconds > 0 && seconds < 1e-3) return fmt::format("{:.0f} us", seconds * 1e6);
  if (seconds > 0 && seconds < 1) return fmt::format("{:.0f} ms", seconds * 1e3);
  if (seconds < 100) return fmt::format("{:.1f} s", seconds);
  if (seconds < 100 * minute) return fmt::format("{:.0f} min", seconds / minute);
  if (seconds < 100 * hour) return fmt::format("{:.1f} h", seconds / hour);
  return fmt::format("{:.1f} days", seconds / day);
}

std::string bytes_text(double bytes) {
  if (bytes < 0x1p29) return fmt::format("{:.0f} MiB", bytes / 0x1p20);
  return fmt::format("{:.2f} GiB", bytes / 0x1p30);
}

}  // namespace mblab
