#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/errors.hpp"
#include "core/words.hpp"
#include "geometry/query.hpp"
#include "plane/commands/point_input.hpp"

namespace mblab::plane {
namespace {

// Written by hand, because counts may be longer than any JSON library's integers.
void print_json_members(const FileCensus& all, std::size_t sets, bool has_counts) {
  std::vector<std::string> counts;
  for (std::size_t size = 3; size < all.census.counts.size(); ++size) {
    counts.push_back(fmt::format(R"("{}": {})", size, all.census.counts[size].get_str()));
  }
  std::vector<std::string> vertices;
  for (const Point& p : all.largest_points) {
    vertices.push_back(fmt::format(R"(["{}", "{}"])", p.x.str(), p.y.str()));
  }
  fmt::print(R"("points": {}, )", all.points / sets);
  if (has_counts) fmt::print(R"("holes": {{{}}}, )", fmt::join(counts, ", "));
  fmt::print(R"("largest": [{}], "largest_points": [{}], )", fmt::join(all.census.largest, ", "),
             fmt::join(vertices, ", "));
  fmt::print(R"("collinear_triples": {}, "sets": {}, "set_of_largest": {})",
             all.census.collinear_triples, sets, all.set_of_largest);
}

void print_text(const FileCensus& all, std::size_t sets) {
  if (sets > 1) fmt::print("totals over {} sets of ", sets);
  fmt::print("{} points\n", all.points / sets);
  if (all.census.largest.empty()) {
    fmt::print("no holes\n");
    return;
  }
  if (!all.census.counts.empty()) fmt::print("   k  holes\n");
  for (std::size_t size = 3; size < all.census.counts.size(); ++size) {
    fmt::print("{:4}  {}\n", size, all.census.counts[size].get_str());
  }
  fmt::print("a largest hole{}, counterclockwise (point number from 0, x, y):\n",
             sets > 1 ? fmt::format(" (in set {})", all.set_of_largest) : "");
  for (std::size_t v = 0; v < all.largest_points.size(); ++v) {
    const Point& p = all.largest_points[v];
    fmt::print("{:6}  {}  {}\n", all.census.largest[v], p.x.str(), p.y.str());
  }
}

int holes(const CommandLine& given) {
  HoleQuery query;
  if (given.has("colour")) query.colour = given.text("colour");
  query.one_colour = given.has("one-colour");
  if (given.has("at")) query.at = given.whole("at", 0);
  query.skips_counts = given.has("largest") || (given.has("list") && !given.has("json"));
  const auto listed = static_cast<int>(
      given.has("list") ? read_whole("--list", given.text("list"), 3, 1'000'000) : 0);
  const int threads = given.threads();
  const PointFile file = read_points(given.text("points"), given);
  if (listed > 0 && file.sets.size() > 1) {
    throw InputError("--list takes one set, and this file has many: choose one with --nth");
  }

  const FileCensus all = count_holes(file, query, threads);
  if (const std::int64_t triples = all.census.collinear_triples; triples > 0) {
    fmt::print(stderr,
               "mblab: note: the points are not in general position ({} collinear triple{}). A "
               "hole is strictly convex, with no other point inside it or on its boundary\n",
               triples, triples == 1 ? "" : "s");
  }
  if (given.has("json")) {
    fmt::print("{{");
    print_json_members(all, file.sets.size(), !query.skips_counts);
    if (listed > 0) {
      fmt::print(R"(, "list": [)");
      const char* separator = "";
      list_holes(file.sets[0], query, listed, [&separator](const Hole& hole) {
        fmt::print("{}[{}]", std::exchange(separator, ", "), fmt::join(hole, ", "));
      });
      fmt::print("]");
    }
    fmt::print("}}\n");
  } else if (listed > 0) {
    list_holes(file.sets[0], query, listed,
               [](const Hole& hole) { fmt::print("{}\n", fmt::join(hole, " ")); });
  } else {
    print_text(all, file.sets.size());
  }
  return exit_done;
}

}  // namespace

Command holes_command() {
  return {"holes", "Count the k-holes of a point set for every k, and show a largest one",
          "mblab points horton -n 64 > horton.txt && mblab holes horton.txt",
          with_reader_options(
              {{"points", "POINTS", Option::required, "the point file"},
               {"colour", "--colour,--color", Option::optional,
                "only holes whose vertices all have this colour; other points still obstruct"},
               {"one-colour", "--one-colour,--one-color", Option::flag,
                "only holes whose vertices share a colour, whichever it is"},
               {"at", "--at", Option::optional,
                "only holes with this vertex, numbered from 0 in the order of the file"},
               {"largest", "--largest", Option::flag, "only show a largest hole, and count none"},
               {"list", "--list", Option::optional,
                "print the holes of this size instead, one a line, as point numbers"},
               threads_option(),
               json_option()}),
          holes};
}

}  // namespace mblab::plane
