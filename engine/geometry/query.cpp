#include "geometry/query.hpp"

#include <fmt/format.h>

#include <map>

#include "core/errors.hpp"
#include "core/words.hpp"

namespace mblab {
namespace {

constexpr std::size_t max_colours = 255;

std::vector<std::uint8_t> colours_for(const PointList& set, const HoleQuery& query) {
  if (!query.colour && !query.one_colour) return {};
  if (set.colours.empty()) throw InputError("the file gives its points no colours");
  std::map<std::string, std::uint8_t> number_of;
  for (const std::string& colour : set.colours) number_of[lower_case(colour)] = 0;
  if (number_of.size() > max_colours) {
    throw InputError(
        fmt::format("the file has {} colours, and the limit is {}", number_of.size(), max_colours));
  }
  std::vector<std::string> names;
  for (auto& [name, number] : number_of) {
    names.push_back(name);
    if (!query.colour) number = static_cast<std::uint8_t>(names.size());
  }
  if (query.colour) number_of[names[read_choice("colour", *query.colour, names)]] = 1;
  std::vector<std::uint8_t> colours;
  colours.reserve(set.colours.size());
  for (const std::string& colour : set.colours) colours.push_back(number_of[lower_case(colour)]);
  return colours;
}

Index point_at(const PointList& set, std::int64_t place) {
  const auto found = std::find(set.places.begin(), set.places.end(), place);
  if (found == set.places.end()) {
    throw InputError(fmt::format(
        "there is no point {}: points are numbered from 0 to {} in the order of the file, and a "
        "repeated point has the number of its first copy",
        place, set.places.back()));
  }
  return static_cast<Index>(found - set.places.begin());
}

Hole by_places(const PointList& set, Hole hole) {
  for (Index& vertex : hole) vertex = set.places[vertex];
  return hole;
}

Census census_for(const PointList& set, const HoleQuery& query, int threads) {
  const std::vector<std::uint8_t> colours = colours_for(set, query);
  if (query.at) return take_census_at(set.points, point_at(set, *query.at), colours, threads);
  if (query.skips_counts) return take_census_without_counts(set.points, colours, threads);
  return take_census(set.points, colours, threads);
}

}  // namespace

FileCensus count_holes(const PointFile& file, const HoleQuery& query, int threads) {
  FileCensus all;
  for (std::size_t s = 0; s < file.sets.size(); ++s) {
    const PointList& set = file.sets[s];
    const Census one = census_for(set, query, threads);
    if (!query.skips_counts) add_counts(all.census.counts, one.counts);
    all.census.collinear_triples += one.collinear_triples;
    all.points += std::ssize(set.points);
    if (one.largest.size() > all.census.largest.size()) {
      all.census.largest = by_places(set, one.largest);
      all.set_of_largest = s;
      all.largest_points.clear();
      for (const Index vertex : one.largest) all.largest_points.push_back(set.points[vertex]);
    }
  }
  return all;
}

void list_holes(const PointList& set, const HoleQuery& query, int size,
                const std::function<void(const Hole&)>& visit) {
  const std::vector<std::uint8_t> colours = colours_for(set, query);
  if (!query.at) {
    list_holes(set.points, size, colours, [&](const Hole& hole) { visit(by_places(set, hole)); });
    return;
  }
  Fan fan;
  fan.build_around(set.points, point_at(set, *query.at), colours);
  fan.for_each_hole(size, [&](const Hole& hole) {
    visit(by_places(set, hole));
    return true;
  });
}

}  // namespace mblab
