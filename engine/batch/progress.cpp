#include "batch/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "core/units.hpp"

namespace mblab {

Progress::Progress(std::int64_t games, double cost)
    : games_(games),
      cost_(cost),
      on_terminal_(isatty(STDERR_FILENO) != 0),
      ticker_([this](const std::stop_token& stop) { tick(stop); }) {}

Progress::~Progress() {
  ticker_.request_stop();
  ticker_.join();
  show(on_terminal_ ? "\n" : "");
}

void Progress::advance(std::int64_t games, double cost) {
  const std::scoped_lock lock(mutex_);
  games_done_ += games;
  cost_done_ += cost;
}

void Progress::tick(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  for (;;) {
    // A log gets fewer and fewer lines.
    const double pause = on_terminal_ ? 0.2 : std::clamp(started_.seconds() / 4, 2.0, 600.0);
    wake_.wait_for(lock, stop, std::chrono::duration<double>(pause), [] { return false; });
    if (stop.stop_requested()) return;
    const double left = started_.seconds() * std::max(cost_ - cost_done_, 0.0);
    show(cost_done_ > 0 ? ", ETA " + duration_text(left / cost_done_) : ", no ETA yet");
  }
}

void Progress::show(const std::string& remark) const {
  const std::string line =
      fmt::format("{}{} of {} games, {:.0f}% of the work, in {}{}{}",
                  on_terminal_ ? "\r\033[K" : "", games_done_, games_, 100 * cost_done_ / cost_,
                  duration_text(started_.seconds()), remark, on_terminal_ ? "" : "\n");
  // Unlike fmt::print, this cannot throw: a closed log must not end the run.
  std::fputs(line.c_str(), stderr);
}

}  // namespace mblab
