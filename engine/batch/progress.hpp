// Progress on standard error: one line that is rewritten on a terminal, plain lines in a log.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <string>
#include <thread>

#include "core/stopwatch.hpp"

namespace mblab {

class Progress {
 public:
  // The time left is judged by estimated cost, since games differ a million-fold in length.
  Progress(std::int64_t games, double cost);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void advance(std::int64_t games, double cost);

 private:
  void tick(const std::stop_token& stop);
  void show(const std::string& remark) const;

  std::int64_t games_;
  double cost_;
  bool on_terminal_;
  Stopwatch started_;
  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::int64_t games_done_ = 0;
  double cost_done_ = 0;
  // Its own thread, so that the clock runs on through a long game.
  std::jthread ticker_;
};

}  // namespace mblab
