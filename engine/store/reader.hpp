// Reads one result file, an extent at a time. A file that is missing, foreign, too new or damaged
// gives an InputError that says which.
#pragma once

#include "core/errors.hpp"
#include "core/records.hpp"
#include "store/hdf5.hpp"
#include "store/layout.hpp"

namespace mblab {

class DamagedFile : public InputError {
 public:
  using InputError::InputError;
};

class ResultReader {
 public:
  explicit ResultReader(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  const Header& header() const { return header_; }
  const std::vector<Extent>& extents() const { return extents_; }
  // Those that the experiment asks for and the file does not hold.
  std::int64_t missing_games() const;
  Block read(const Extent& extent) const;

 private:
  void read_header();
  void read_cells();
  void read_extents();
  [[noreturn]] void damaged(const std::string& cause) const;

  std::filesystem::path path_;
  hdf5::Handle file_;
  std::vector<hdf5::Handle> games_;
  std::vector<std::vector<hdf5::Handle>> details_;
  Header header_;
  std::vector<Extent> extents_;
};

}  // namespace mblab
