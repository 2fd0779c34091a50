#include "cli/command.hpp"

#include <limits>

#include "batch/machine.hpp"
#include "core/words.hpp"

namespace mblab::cli {

std::vector<std::string> Given::all(const std::string& name) const {
  return has(name) ? values.at(name) : std::vector<std::string>();
}

std::int64_t Given::whole(const std::string& name, std::int64_t default_value) const {
  if (!has(name)) return default_value;
  return read_whole("--" + name, text(name), 0, std::numeric_limits<std::int64_t>::max());
}

int Given::threads() const {
  if (!has("threads")) return thread_budget();
  return static_cast<int>(read_whole("--threads", text("threads"), 1, 1024));
}

Option threads_option() {
  return {"threads", "--threads", Option::optional,
          "how many threads to use; by default, every core that this process may use"};
}

Option json_option() { return {"json", "--json", Option::flag, "print one JSON object"}; }

}  // namespace mblab::cli
