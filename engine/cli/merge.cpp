#include "store/merge.hpp"

#include <fmt/format.h>

#include <csignal>

#include "cli/command.hpp"

namespace mblab::cli {

Command merge_command() {
  return {"merge",
          "Join shards, or any runs of one experiment, into one result file",
          "mblab merge -o big.h5 big.shard-*.h5",
          {{"inputs", "INPUTS", Option::repeated,
            "result files, in any order, each with its shards; by default the output's shards"},
           {"output", "-o,--output", Option::required,
            "the HDF5 file to write; any games that it has are kept"},
           {"partial", "--partial", Option::flag, "go on even if games are missing"}},
          [](const Given& given) {
            std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size then gives an error
            const std::string& output = given.text("output");
            const std::vector<std::string> inputs = given.all("inputs");
            const Merged merged =
                merge(inputs.empty() ? Paths{output} : Paths(inputs.begin(), inputs.end()), output,
                      given.has("partial"));
            fmt::print(stderr, "{}: {} games\n", output, merged.games);
            if (!merged.gaps.empty())
              fmt::print(stderr, "mblab: note: it is partial: {}\n", merged.gaps);
            return done;
          }};
}

}  // namespace mblab::cli
