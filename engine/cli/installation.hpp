// Where the files that come with the program are: the Python package and the bundled experiments.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace mblab::cli {

// The installation's share/mblab: absolute, or relative to the program's folder. Each program has
// its own, from data_folder.cpp.
extern const char* const data_folder;

std::filesystem::path program_path();
std::filesystem::path analysis_folder();
std::filesystem::path experiments_folder();
// For `book`: $MBLAB_CERTIFICATES, or else the bundled ones.
std::filesystem::path certificates_folder();

// Their names, sorted and without ".toml".
std::vector<std::string> bundled_experiments();

// The file of this name, or else, if the name has no slash, the bundled experiment: "demo" or
// "demo.toml". Throws InputError if such a name is neither.
std::filesystem::path find_experiment(const std::string& name);

}  // namespace mblab::cli
