// Every form hands its points to a collector, which applies the limits and merges repeats.
#pragma once

#include <map>
#include <string_view>

#include "pointfiles/point_file.hpp"

namespace mblab::pointfiles {

class Collector {
 public:
  // The line is 0 in a binary file, and the colour empty if the point has none.
  void add(Point point, std::string_view colour, std::size_t line);
  // Closes the set that is being collected, if it has any points.
  void end_set();
  void warn(std::size_t line, const std::string& message);
  // Throws InputError if there were no points.
  PointFile finish();

 private:
  const std::string& first_spelling(std::string_view colour, std::size_t line);
  void merge_repeats();
  void settle_colours();
  std::string where(Index place) const;
  void keep_warning(std::string message);

  PointFile file_;
  PointList set_;  // as written, until it is closed
  std::map<std::string, std::string> spellings_;
  std::size_t points_ = 0;
  std::size_t bits_ = 0;
  std::size_t warnings_ = 0;
};

}  // namespace mblab::pointfiles
