// The questions that `mblab holes` answers about a point file. Points are named by their places in
// the file, counted from 0.
#pragma once

#include <optional>

#include "geometry/census.hpp"
#include "geometry/files/point_file.hpp"

namespace mblab {

struct HoleQuery {
  std::optional<std::string> colour;  // only holes of this colour
  bool one_colour = false;            // only holes whose vertices share a colour, whichever it is
  std::optional<std::int64_t> at;     // only holes with this vertex
  bool skips_counts = false;          // a largest hole is enough
};

// Totals over the file's sets.
struct FileCensus {
  Census census;  // its largest hole is given by places in the file
  std::size_t set_of_largest = 0;
  std::vector<Point> largest_points;
  std::int64_t points = 0;
};

// These throw InputError if the file has no such colour or point.
FileCensus count_holes(const PointFile& file, const HoleQuery& query, int threads);
void list_holes(const PointList& set, const HoleQuery& query, int size,
                const std::function<void(const Hole&)>& visit);

}  // namespace mblab
