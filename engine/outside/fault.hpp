#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace mblab::outside {

// What an outside program did wrong. The message follows its name, as in "exited with status 3".
class Fault : public std::runtime_error {
 public:
  enum Kind : std::uint8_t { crash, timeout, bad_answer, long_answer };

  Fault(Kind what_kind, const std::string& message) : runtime_error(message), kind(what_kind) {}

  Kind kind;
};

}  // namespace mblab::outside
