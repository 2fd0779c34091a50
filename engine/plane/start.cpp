#include "plane/start.hpp"

#include <fmt/format.h>

#include <sstream>

#include "core/errors.hpp"
#include "core/settings.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "geometry/census.hpp"

namespace mblab::plane {
namespace {

Box bounding_box(Points points) {
  const auto [left, right] = std::ranges::minmax_element(points, std::less<>(), &Point::x);
  const auto [bottom, top] = std::ranges::minmax_element(points, std::less<>(), &Point::y);
  const Rational width = right->x - left->x;
  const Rational height = top->y - bottom->y;
  // Points on one horizontal or vertical line get a square.
  const Rational side = width + height == 0 ? Rational(1) : width + height;
  return {{left->x, bottom->y}, width == 0 ? side : width, height == 0 ? side : height};
}

Side owner(const std::string& colour, const std::string& file, Variant variant) {
  if (colour == "breaker" && variant != Variant::one_round) return Side::breaker;
  if (variant != Variant::bichromatic || colour.empty() || colour == "maker") return Side::maker;
  throw InputError(
      fmt::format("{} has the colour '{}': for the bichromatic game, call the colours "
                  "maker and breaker",
                  file, colour));
}

}  // namespace

Start::Start(const PointList& list, const std::string& file, Variant variant) {
  if (list.points.size() > max_points) {
    throw InputError(fmt::format("{} has {} points, and a start position may have at most {}", file,
                                 list.points.size(), max_points));
  }
  for (Index i = 0; i < list.points.size(); ++i) {
    const Point& p = list.points[i];
    const Side side = owner(list.colours.empty() ? "" : lower_case(list.colours[i]), file, variant);
    if (!position.add(Point(p), side)) {
      const auto conflict = position.set().conflict_with(p);
      const auto name = [&list](Index j) {
        return fmt::format("({}, {}){}", list.points[j].x.str(), list.points[j].y.str(),
                           list.lines.empty() ? "" : fmt::format(" on line {}", list.lines[j]));
      };
      throw InputError(
          fmt::format("{} is not in general position: {}, {} and {} are collinear. "
                      "Move or remove one",
                      file, name(conflict->first), name(conflict->second), name(i)));
    }
    text += fmt::format("{} {} {}\n", p.x.str(), p.y.str(), name_of(side));
  }
  position.box = bounding_box(list.points);
  position.has_two_colours = variant != Variant::monochromatic;
  largest_hole = std::async(std::launch::deferred, [copy = position] {
    return find_largest_hole(copy.points(), copy.colours());
  });
}

Start Start::from_file(const std::string& path, const ReadOptions& options, Variant variant) {
  PointFile file;
  try {
    file = read_point_file(path, options);
    if (file.sets.size() > 1) throw InputError(path + " holds many sets: choose one with --nth");
  } catch (const InputError& error) {
    // The reader names the options of `convert`, which a game has as settings.
    std::string message = error.what();
    for (const ReadOption& option : read_options()) {
      message = replaced(message, " " + option.flag, " " + flag_of("start_" + option.key));
    }
    throw InputError(message);
  }
  for (const std::string& warning : file.warnings) {
    fmt::print(stderr, "mblab: warning: {}\n", warning);
  }
  return {file.sets[0], path, variant};
}

Start Start::from_text(const std::string& text, Variant variant) {
  PointList list;
  std::istringstream lines(text);
  mpq_class x;
  mpq_class y;
  for (std::string player; lines >> x >> y >> player && x.get_den() * y.get_den() > 0;) {
    x.canonicalize();
    y.canonicalize();
    list.points.push_back({Rational(x), Rational(y)});
    list.colours.push_back(player);
  }
  if (list.points.empty() || !lines.eof()) throw InputError("the stored start position is damaged");
  return {list, "the stored start position", variant};
}

}  // namespace mblab::plane
