#pragma once

#include <filesystem>
#include <string>

namespace mblab {

// A file's bytes. Throws InputError if it cannot be read or is longer than the limit.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

// Throws if it cannot be written.
void write_file(const std::filesystem::path& path, const std::string& bytes);
// The same by a rename, so that a kill leaves the old file or the new.
void replace_file(const std::filesystem::path& path, const std::string& bytes);
// Throws InputError now if that would fail later.
void check_can_replace(const std::filesystem::path& path);

}  // namespace mblab
