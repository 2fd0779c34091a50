// Short games that put an outside player through every part of the protocol.
#pragma once

#include <functional>

#include "outside/program.hpp"

namespace mblab::plane {

struct Trial {
  std::string settings;  // as arguments of `mblab play`
  std::string fault;     // empty if she passed
};

// Each trial is reported as it ends. She has `timeout_ms` for an answer, or the default if that is
// empty.
void try_player(const std::shared_ptr<outside::Program>& program, const std::string& timeout_ms,
                const std::function<void(const Trial&)>& report);

}  // namespace mblab::plane
