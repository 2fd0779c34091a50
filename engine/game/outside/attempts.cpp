#include "game/outside/attempts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <utility>

namespace mblab::outside {
namespace {

constexpr std::int64_t max_attempts = 3;
constexpr int max_mishaps_shown = 5;

thread_local Attempts* current_attempts = nullptr;
std::atomic<int> mishaps_shown = 0;

}  // namespace

Attempts::Attempts() : outer_(std::exchange(current_attempts, this)) {}

Attempts::~Attempts() { current_attempts = outer_; }

void Attempts::confirm(const std::string& player, const Fault& fault, std::int64_t question) {
  if (current_attempts == nullptr) throw std::logic_error("a game began outside `undisturbed`");
  // A signal is the program's own doing only if it comes at the same question in every attempt. Any
  // other fault needs to come twice, anywhere: a slow program need not run out of time at one move.
  const bool is_kill = fault.suspect == Fault::killer;
  std::vector<std::string>& faults = current_attempts->faults_;
  faults.push_back(fmt::format("{} kind={} suspect={} question={}", player, +fault.kind,
                               +fault.suspect, is_kill ? question : 0));
  const std::int64_t times = std::ranges::count(faults, faults.back());
  if (fault.suspect == Fault::machine || times < (is_kill ? max_attempts : 2)) {
    throw Mishap(fmt::format("player '{}' {}", player, fault.what()));
  }
  current_attempts->unconfirmed_.clear();
}

bool Attempts::is_repeat() { return current_attempts != nullptr && current_attempts->has_failed_; }

void Attempts::fail(const Mishap& mishap) {
  unconfirmed_ = mishap.what();
  has_failed_ = true;
  if (std::ssize(faults_) < max_attempts) return;
  if (outer_ != nullptr) {  // This game is a rehearsal within another, which has then failed too.
    outer_->faults_ = faults_;
    throw mishap;
  }
  throw Disturbed(fmt::format(
      "{}. Each of {} attempts failed, and the cause seems to lie outside the player, so this is "
      "no forfeit. See what kills or stops processes here, such as a lack of memory",
      unconfirmed_, max_attempts));
}

void Attempts::succeed() const {
  if (unconfirmed_.empty() || ++mishaps_shown > max_mishaps_shown) return;
  std::fprintf(stderr,
               "mblab: note: %s. That did not recur in a new attempt, so it is no forfeit\n",
               unconfirmed_.c_str());
}

}  // namespace mblab::outside
