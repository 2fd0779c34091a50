// The one reader of point files. docs/points.md lists the forms that it reads.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "geometry/point.hpp"

namespace mblab {

// One set, with its repeated points merged.
struct PointList {
  std::vector<Point> points;
  std::vector<std::string> colours;  // one for each point, or none at all
  std::vector<Index> places;         // each point's place among those written in the file, from 0
  std::vector<std::size_t> lines;    // each point's line, from 1; none in a binary file
};

struct PointFile {
  std::vector<PointList> sets;  // at least one; only the order-type database has more
  std::vector<std::string> warnings;
};

// What the user says about a file that is ambiguous without it.
struct ReadOptions {};

// Throws InputError, with the line and the cause.
PointFile read_point_file(const std::filesystem::path& path, const ReadOptions& options = {});

}  // namespace mblab
