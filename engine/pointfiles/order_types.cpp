// The order-type database of Aichholzer, Aurenhammer and Krasser: set after set with no header,
// each point as x and y, unsigned, in one byte or in two with the low byte first.
#include <fmt/format.h>

#include <fstream>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "pointfiles/forms.hpp"
#include "pointfiles/limits.hpp"

namespace mblab::pointfiles {
namespace {

// The database's names are otypes03.b08 to otypes10.b16, then ord11_00.b16 and so on.
std::size_t size_in_name(const std::filesystem::path& path) {
  const std::string name = lower_case(path.filename().string());
  for (const std::string_view prefix : {"otypes", "ord"}) {
    if (!name.starts_with(prefix)) continue;
    const std::string rest = name.substr(prefix.size());
    const std::size_t digits = rest.find_first_not_of("0123456789");
    if (digits == 1 || digits == 2) return std::stoul(rest);
  }
  throw InputError(
      "its name, unlike otypes08.b08, does not say how large a set is: give --points-per-set N");
}

int take_coordinate(std::istream& stream, std::size_t bytes) {
  const int low = stream.get();
  return bytes == 1 ? low : low + 256 * stream.get();
}

}  // namespace

PointFile read_order_types(const std::filesystem::path& path, std::size_t coordinate_bytes,
                           const ReadOptions& options) {
  std::error_code error;
  const std::size_t bytes = std::filesystem::file_size(path, error);
  if (error) throw InputError("cannot read it: " + error.message());
  if (bytes == 0) throw InputError("it has no points");
  const std::size_t size = options.points_per_set ? *options.points_per_set : size_in_name(path);
  if (size == 0 || size > max_points_in_set) {
    throw InputError(fmt::format("--points-per-set must be from 1 to {}", max_points_in_set));
  }
  const std::size_t set_bytes = 2 * coordinate_bytes * size;
  if (bytes % set_bytes != 0) {
    throw InputError(fmt::format(
        "its {} bytes are no whole number of sets of {} points: it is cut short, or needs another "
        "--points-per-set",
        bytes, size));
  }
  const std::size_t sets = bytes / set_bytes;
  if (options.nth) {
    check_nth(*options.nth, sets);
  } else if (sets > max_sets || sets * size > max_points_in_file) {
    throw InputError(fmt::format(
        "its {} sets are beyond the limit of {} sets and {} points: pick one with --nth I", sets,
        max_sets, max_points_in_file));
  }

  std::ifstream stream(path, std::ios::binary);
  stream.seekg(static_cast<std::streamoff>(options.nth.value_or(0) * set_bytes));
  Collector collector;
  for (std::size_t left = options.nth ? 1 : sets; left > 0; --left) {
    for (std::size_t i = 0; i < size; ++i) {
      const int x = take_coordinate(stream, coordinate_bytes);
      const int y = take_coordinate(stream, coordinate_bytes);
      collector.add({x, y}, "", 0);
    }
    if (!stream) throw InputError("cannot read it: " + std::generic_category().message(errno));
    collector.end_set();
  }
  PointFile file = collector.finish();
  file.sets_in_file = sets;
  return file;
}

}  // namespace mblab::pointfiles
