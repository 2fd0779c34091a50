#include "pointfiles/collector.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "pointfiles/limits.hpp"

namespace mblab::pointfiles {
namespace {

// For each point, the place of the first that equals it.
std::vector<Index> first_places(Points points) {
  std::vector<Index> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [points](Index a, Index b) { return points[a] < points[b]; });
  std::vector<Index> first(points.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    const bool repeats = i > 0 && points[order[i]] == points[order[i - 1]];
    first[order[i]] = repeats ? first[order[i - 1]] : order[i];
  }
  return first;
}

}  // namespace

void Collector::add(Point point, std::string_view colour, std::size_t line) {
  if (set_.points.size() == max_points_in_set) {
    fail(line, fmt::format("the set is beyond the limit of {} points", max_points_in_set));
  }
  if (++points_ > max_points_in_file) {
    fail(line, fmt::format("the file is beyond the limit of {} points", max_points_in_file));
  }
  bits_ += point.x.bits() + point.y.bits();
  if (bits_ > max_bits_in_file) {
    fail(line, fmt::format("the coordinates are beyond the limit of {} bits", max_bits_in_file));
  }
  set_.points.push_back(std::move(point));
  set_.colours.push_back(first_spelling(colour, line));
  set_.lines.push_back(line);
}

void Collector::end_set() {
  if (set_.points.empty()) return;
  if (file_.sets.size() == max_sets) {
    throw InputError(fmt::format("it is beyond the limit of {} sets", max_sets));
  }
  merge_repeats();
  settle_colours();
  if (set_.lines.front() == 0) set_.lines = std::vector<std::size_t>();
  file_.sets.push_back(std::exchange(set_, {}));
}

void Collector::warn(std::size_t line, const std::string& message) {
  keep_warning(fmt::format("line {}: {}", line, message));
}

PointFile Collector::finish() {
  end_set();
  if (file_.sets.empty()) throw InputError("it has no points");
  if (warnings_ > max_warnings) {
    file_.warnings.push_back(fmt::format("and {} more warnings", warnings_ - max_warnings));
  }
  file_.sets_in_file = file_.sets.size();
  return std::move(file_);
}

const std::string& Collector::first_spelling(std::string_view colour, std::size_t line) {
  const auto [entry, is_new] = spellings_.try_emplace(lower_case(colour), colour);
  if (is_new && !is_printable(colour)) {
    fail(line,
         fmt::format("the colour {} has a control character, or is not UTF-8", shown(colour)));
  }
  return entry->second;
}

void Collector::merge_repeats() {
  const std::vector<Index> first = first_places(set_.points);
  PointList merged;
  merged.points.reserve(first.size());
  for (Index place = 0; place < first.size(); ++place) {
    const std::string& colour = set_.colours[place];
    if (first[place] == place) {
      merged.points.push_back(std::move(set_.points[place]));
      merged.colours.push_back(colour);
      merged.places.push_back(place);
      merged.lines.push_back(set_.lines[place]);
      continue;
    }
    const std::string repeat =
        fmt::format("{} repeats the point of {}", where(place), where(first[place]));
    if (colour != set_.colours[first[place]]) {
      throw InputError(fmt::format("{}, but its colour is {}, not {}: remove one of them", repeat,
                                   shown(colour), shown(set_.colours[first[place]])));
    }
    keep_warning(repeat + "; they are merged");
  }
  set_ = std::move(merged);
}

void Collector::settle_colours() {
  const std::size_t plain = std::ranges::count(set_.colours, std::string());
  if (plain == set_.colours.size()) {
    set_.colours = std::vector<std::string>();
  } else if (plain > 0) {
    const auto first = std::ranges::find(set_.colours, std::string()) - set_.colours.begin();
    warn(set_.lines[first], fmt::format("no colour is given, for {} of the {} points in all", plain,
                                        set_.colours.size()));
  }
}

std::string Collector::where(Index place) const {
  const std::vector<std::size_t>& lines = set_.lines;
  const std::size_t line = lines[place];
  if (line == 0) return fmt::format("set {}, place {}", file_.sets.size(), place);
  const bool shares_line = (place > 0 && lines[place - 1] == line) ||
                           (place + 1 < lines.size() && lines[place + 1] == line);
  return shares_line ? fmt::format("line {} (place {})", line, place)
                     : fmt::format("line {}", line);
}

void Collector::keep_warning(std::string message) {
  if (++warnings_ <= max_warnings) file_.warnings.push_back(std::move(message));
}

}  // namespace mblab::pointfiles
