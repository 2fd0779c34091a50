#include "cli/command.hpp"
#include "core/words.hpp"
#include "store/csv.hpp"

namespace mblab::cli {

Command export_command() {
  return {"export",
          "Print a result file's games or levels as CSV",
          "mblab export demo.h5 --table levels > levels.csv",
          {{"results", "RESULTS", Option::required, "the HDF5 file"},
           {"table", "--table", Option::optional, "games (the default) or levels"}},
          [](const Given& given) {
            const bool levels = given.has("table") &&
                                read_choice("table", given.text("table"), {"games", "levels"}) == 1;
            const ResultReader reader(given.text("results"));
            (levels ? export_levels : export_games)(reader, stdout);
            return done;
          }};
}

}  // namespace mblab::cli
