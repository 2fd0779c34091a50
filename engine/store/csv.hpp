// A result file's tables as CSV. Equal experiments give equal bytes.
#pragma once

#include <cstdio>

#include "store/reader.hpp"

namespace mblab {

void export_games(const ResultReader& reader, std::FILE* out);
// One of the schema's details, by its place there.
void export_detail(const ResultReader& reader, std::size_t detail, std::FILE* out);

}  // namespace mblab
