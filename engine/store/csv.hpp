// A result file's tables as CSV. Equal experiments give equal bytes.
#pragma once

#include <cstdio>

#include "store/reader.hpp"

namespace mblab {

void export_games(const ResultReader& reader, std::FILE* out);
void export_levels(const ResultReader& reader, std::FILE* out);

}  // namespace mblab
