#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "cli/command.hpp"

namespace mblab::cli {

std::map<std::string, std::string> python_commands() {
  return {{"draw", "Draw a transcript or a point set as SVG, PNG or PDF"},
          {"report", "Make plots, tables and a page from result files"},
          {"verify", "Check a transcript, with code that shares nothing with the engine"}};
}

void hand_over_to_python(std::vector<std::string> arguments) {
  // The package's folder takes the place of the current one on the module path.
  const char* const start =
      "import runpy, sys; sys.path[0] = sys.argv.pop(1); "
      "runpy.run_module('mblab', run_name='__main__')";
  arguments.insert(arguments.begin(), {MBLAB_PYTHON, "-c", start, MBLAB_ANALYSIS});
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);
  // `draw` calls back for the one point reader.
  setenv("MBLAB_PROGRAM", std::filesystem::read_symlink("/proc/self/exe").c_str(), 1);
  execv(argv[0], argv.data());
  throw std::system_error(errno, std::generic_category(), "cannot start " MBLAB_PYTHON);
}

}  // namespace mblab::cli
