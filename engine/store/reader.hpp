// Reads one result file, an extent at a time. A file that is missing, unreadable, foreign, too new
// or damaged gives an InputError that says which.
#pragma once

#include <optional>

#include "core/errors.hpp"
#include "core/records.hpp"
#include "store/hdf5.hpp"
#include "store/kept_games.hpp"
#include "store/packing.hpp"

namespace mblab {

class DamagedFile : public InputError {
 public:
  using InputError::InputError;
};

class ResultReader {
 public:
  explicit ResultReader(const std::filesystem::path& path) : ResultReader(path, path) {}
  // Messages call the file `name`.
  ResultReader(const std::filesystem::path& path, std::filesystem::path name);

  const std::filesystem::path& path() const { return path_; }
  const Header& header() const { return header_; }
  const std::string& commit() const { return commit_; }
  const std::vector<Extent>& extents() const { return extents_; }
  // Those that the experiment asks for and the file does not hold.
  std::int64_t missing_games() const;
  Block read(const Extent& extent) const;
  // From a part, this only copies words.
  Pack read_packed(const Extent& extent) const;
  // Throws DamagedFile unless every checksum passes.
  void check() const;
  // The same for just the columns `cell` and `index`, which other programs read and `read` does
  // not.
  void check_addresses() const;

 private:
  void check_format() const;
  void open_tables();
  void read_extents();
  Block read_columns(const Extent& extent) const;
  // Turns HDF5's errors into the errors above.
  template <class Read>
  auto reading(Read read) const;
  [[noreturn]] void damaged(const std::string& cause) const;

  std::filesystem::path path_;
  hdf5::Handle file_;
  std::optional<hdf5::ColumnReader> words_;  // in a part
  std::vector<hdf5::ColumnReader> games_;
  std::vector<std::vector<hdf5::ColumnReader>> details_;
  Header header_;
  std::string commit_;
  std::vector<Extent> extents_;
  KeptReader kept_;
};

}  // namespace mblab
