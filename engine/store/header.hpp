// A result file's root attributes, its cells and their timings. The schema is in its tables.
#pragma once

#include "core/records.hpp"
#include "store/hdf5.hpp"

namespace mblab {

void write_header(const hdf5::Handle& file, const Header& header);

// Of the schema, it reads just the family. Throws hdf5::Error if the file is damaged.
Header read_header(const hdf5::Handle& file);

}  // namespace mblab
