#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace mblab {

// The user's input is at fault: exit status 2. The message names the cause and the cure.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// One setting is at fault. Whoever knows where it was typed adds the file and line.
class SettingError : public InputError {
 public:
  SettingError(std::string setting, const std::string& message)
      : InputError(message), key(std::move(setting)) {}

  std::string key;
};

// Does the action, and puts "ORIGIN: " before the message of any InputError.
template <class Action>
auto blaming(const std::string& origin, Action action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError(origin + ": " + error.what());
  }
}

}  // namespace mblab
