#include "cli/point_input.hpp"

#include <cstdio>

#include "core/words.hpp"

namespace mblab::cli {

std::vector<Option> with_reader_options(std::vector<Option> others) {
  const std::vector<Option> own{
      {"columns", "--columns", Option::optional,
       "what each column holds, such as index,x,y or x,y,colour,skip"},
      {"decimal", "--decimal", Option::optional, "a table's decimal mark: point or comma"},
      {"skip-lines", "--skip-lines", Option::optional, "pass over so many lines at the top"},
      {"points-per-set", "--points-per-set", Option::optional,
       "the size of each set in a .b08 or .b16 file, if its name does not say"},
      {"nth", "--nth", Option::optional, "read only this set of a file with many, from 0"}};
  others.insert(others.begin(), own.begin(), own.end());
  return others;
}

PointFile read_points(const std::string& path, const Given& given) {
  ReadOptions options;
  if (given.has("columns")) options.columns = given.text("columns");
  if (given.has("decimal")) {
    const std::size_t mark = read_choice("decimal mark", given.text("decimal"), {"point", "comma"});
    options.decimal_mark = mark == 0 ? '.' : ',';
  }
  options.skip_lines = given.whole("skip-lines", 0);
  if (given.has("points-per-set")) options.points_per_set = given.whole("points-per-set", 0);
  if (given.has("nth")) options.nth = given.whole("nth", 0);

  PointFile file = read_point_file(path == "-" ? "/dev/stdin" : path, options);
  for (const std::string& warning : file.warnings) {
    std::fprintf(stderr, "mblab: warning: %s\n", warning.c_str());
  }
  return file;
}

}  // namespace mblab::cli
