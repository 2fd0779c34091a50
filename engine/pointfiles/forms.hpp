// The forms of point file. Each is defined in the file of its name, and throws InputError.
#pragma once

#include "pointfiles/collector.hpp"

namespace mblab::pointfiles {

// A point a row: plain lines, count-first files, CSV, TSV and CG:SHOP's .instance files.
void read_table(std::string_view text, const ReadOptions& options, Collector& collector);

// JSON and Python: lists of pairs, CG:SHOP's JSON, and transcripts.
bool is_list(std::string_view text);
void read_list(std::string_view text, const ReadOptions& options, Collector& collector);

bool is_tsplib(std::string_view text);
void read_tsplib(std::string_view text, Collector& collector);

// Each page with marks is a set.
void read_ipe(std::string_view text, Collector& collector);

// With `nth`, it reads no other set, so the file may be of any size.
PointFile read_order_types(const std::filesystem::path& path, std::size_t coordinate_bytes,
                           const ReadOptions& options);

// Throws InputError unless a file of so many sets has that one.
void check_nth(std::size_t nth, std::size_t sets);

}  // namespace mblab::pointfiles
