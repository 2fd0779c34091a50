// The little of HDF5's C interface that result files need, with ownership and exceptions.
// Only one thread at a time may use it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace mblab::hdf5 {

class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The cause is not in the file: it is a permission, a lock, the disk, a lack of memory or the age
// of this program.
class AccessError : public Error {
 public:
  using Error::Error;
};

// Owns one of HDF5's identifiers.
class Handle {
 public:
  Handle() = default;
  explicit Handle(std::int64_t id);  // throws if the call that made it failed
  Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, none)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle();

  operator std::int64_t() const { return id_; }
  bool is_open() const { return id_ != none; }
  // Unlike the destructor, this reports a failure to write what was buffered.
  void close();

 private:
  static constexpr std::int64_t none = -1;
  std::int64_t id_ = none;
};

Handle create_file(const std::filesystem::path& path);
Handle open_file(const std::filesystem::path& path);
Handle create_group(const Handle& parent, const std::string& name);
// A group or a dataset.
Handle open(const Handle& parent, const std::string& name);
bool has_member(const Handle& group, const std::string& name);
// A group's members, in the order in which they were made.
std::vector<std::string> members(const Handle& group);

void set_attribute(const Handle& object, const std::string& name, std::int64_t number);
void set_attribute(const Handle& object, const std::string& name, const std::string& text);
void set_attribute(const Handle& object, const std::string& name,
                   const std::vector<std::string>& texts);
bool has_attribute(const Handle& object, const std::string& name);
std::int64_t number_attribute(const Handle& object, const std::string& name);
std::string text_attribute(const Handle& object, const std::string& name);
std::vector<std::string> texts_attribute(const Handle& object, const std::string& name);

// Columns are one-dimensional datasets: chunked, compressed and checksummed.

// Each byte of a number that was never written.
inline constexpr std::byte fill_byte{0xff};

// Packed integers have no filters, and go straight to the disk. A real that was never written is a
// NaN.
enum class Content : std::uint8_t { integers, packed, reals };

// Rows that begin a chunk, as the column's filters would leave them.
struct Chunks {
  std::int64_t rows;
  std::int64_t rows_each;
  std::vector<std::vector<std::byte>> filtered = {};  // One with no bytes is not written.
};

// A column of numbers of 1, 4 or 8 bytes, with no rows yet.
Handle create_column(const Handle& group, const std::string& name, int bytes,
                     std::size_t chunk_rows, Content content = Content::integers);
// The values are in the column's own width.
void append(const Handle& column, std::span<const std::byte> values);
void append(const Handle& column, const Chunks& chunks);
void write_text_column(const Handle& group, const std::string& name,
                       const std::vector<std::string>& texts);

bool holds_text(const Handle& column);
bool holds_reals(const Handle& column);
std::int64_t length(const Handle& column);
std::vector<std::int64_t> read_numbers(const Handle& column);
std::vector<std::string> read_texts(const Handle& column);

// Reads a column of numbers in its own width. A call of HDF5 is slow, so it reads a little ahead.
class ColumnReader {
 public:
  explicit ColumnReader(Handle column);

  std::int64_t rows() const { return rows_; }
  int bytes() const { return bytes_; }
  // The values last until the next call.
  std::span<const std::byte> read(std::int64_t first, std::int64_t count) const;

 private:
  Handle column_;
  std::int64_t rows_;
  int bytes_;
  mutable std::vector<std::byte> window_;
  mutable std::int64_t first_ = 0;  // the row with which the window begins
  mutable std::int64_t end_ = 0;
};

}  // namespace mblab::hdf5
