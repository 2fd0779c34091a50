#include "core/process.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdio>

#include "core/words.hpp"

namespace mblab {

std::string output_of(const std::vector<std::string>& command) {
  std::FILE* pipe = popen(("exec " + shell_command(command)).c_str(), "re");
  if (pipe == nullptr) throw std::system_error(errno, std::generic_category(), command[0]);
  std::string output;
  for (int c = std::fgetc(pipe); c != EOF; c = std::fgetc(pipe)) output += static_cast<char>(c);
  const int status = pclose(pipe);
  if (status == 0) return output;
  const bool is_absent = WIFEXITED(status) && WEXITSTATUS(status) == 127;
  throw std::runtime_error(
      fmt::format("{} {}", command[0], is_absent ? "is not installed here" : "failed"));
}

}  // namespace mblab
