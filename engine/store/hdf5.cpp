#include "store/hdf5.hpp"

#include <hdf5.h>

#include <algorithm>
#include <cstring>

namespace mblab::hdf5 {
namespace {

constexpr std::size_t chunk_cache_bytes = 160 << 10;
constexpr std::int64_t window_rows = 1 << 14;

// HDF5's innermost message is the one that names the cause.
[[noreturn]] void fail() {
  struct Cause {
    std::string message = "HDF5 gave no reason";
    bool lacks_memory = false;
  } cause;
  const auto keep_first = [](unsigned depth, const H5E_error2_t* error, void* place) -> herr_t {
    if (depth > 0 || error->desc == nullptr) return 0;
    *static_cast<Cause*>(place) = {
        error->desc, error->min_num == H5E_NOSPACE || error->min_num == H5E_CANTALLOC};
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep_first, &cause);
  const std::string& message = cause.message;
  // A failed system call comes with a long dump, of which the system's message is the point.
  const std::string_view marker = "error message = '";
  if (const std::size_t at = message.find(marker); at != std::string::npos) {
    const std::size_t start = at + marker.size();
    const std::string reason = message.substr(start, message.find('\'', start) - start);
    throw AccessError(message.starts_with("unable to lock") ? "HDF5 cannot lock it: " + reason
                                                            : reason);
  }
  if (message.find("already open for write") != std::string::npos) {
    throw AccessError(
        "another program has it open for writing. Close it there, or run `h5clear -s` on it if "
        "that program has died");
  }
  if (cause.lacks_memory) throw AccessError(message);
  throw Error(message);
}

template <class Result>
Result checked(Result result) {
  if (result < 0) fail();
  return result;
}

Handle file_access() {
  // HDF5 1.10 crashes in its own exit handler after a close has failed.
  static const herr_t once = H5dont_atexit();
  static_cast<void>(once);
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);  // in a thread-safe build, this is per thread
  Handle list(H5Pcreate(H5P_FILE_ACCESS));
  // Files never change once they have their name, and locks fail on NFS and Lustre.
  checked(H5Pset_file_locking(list, false, true));
  // Columns are read from start to end, so one chunk of each is enough, and many files may be open.
  checked(H5Pset_cache(list, 0, 7, chunk_cache_bytes, 1));
  // This layout checksums all of its metadata.
  checked(H5Pset_libver_bounds(list, H5F_LIBVER_V110, H5F_LIBVER_V110));
  return list;
}

Handle space_of(hsize_t rows, hsize_t most) { return Handle(H5Screate_simple(1, &rows, &most)); }

// Text has a fixed length, because HDF5 keeps text of variable length outside its checksums.
struct PaddedTexts {
  explicit PaddedTexts(const std::vector<std::string>& texts) : type(H5Tcopy(H5T_C_S1)) {
    std::size_t width = 1;
    for (const std::string& text : texts) width = std::max(width, text.size());
    checked(H5Tset_size(type, width));
    checked(H5Tset_strpad(type, H5T_STR_NULLPAD));
    checked(H5Tset_cset(type, H5T_CSET_UTF8));
    for (const std::string& text : texts) bytes += text + std::string(width - text.size(), '\0');
  }

  Handle type;
  std::string bytes;
};

template <class Read>
std::vector<std::string> unpadded(const Handle& type, const Handle& space, Read read_all) {
  if (H5Tget_class(type) != H5T_STRING || H5Tis_variable_str(type) != 0) {
    throw Error("expected text of fixed length");
  }
  const std::size_t width = H5Tget_size(type);
  std::vector<std::string> texts(checked(H5Sget_simple_extent_npoints(space)));
  std::string bytes(texts.size() * width, '\0');
  checked(read_all(bytes.data()));
  for (std::size_t i = 0; i < texts.size(); ++i) {
    texts[i].assign(&bytes[i * width], strnlen(&bytes[i * width], width));
  }
  return texts;
}

void write_attribute(const Handle& object, const std::string& name, hid_t type, const Handle& space,
                     const void* value) {
  Handle attribute(H5Acreate2(object, name.c_str(), type, space, H5P_DEFAULT, H5P_DEFAULT));
  checked(H5Awrite(attribute, type, value));
  attribute.close();
}

hid_t integer_type(int bytes) {
  if (bytes == 1) return H5T_NATIVE_INT8;
  return bytes == 4 ? H5T_NATIVE_INT32 : H5T_NATIVE_INT64;
}

Handle create_dataset(const Handle& group, const std::string& name, hid_t type, hsize_t rows,
                      hsize_t chunk_rows, bool is_filtered = true) {
  const Handle list(H5Pcreate(H5P_DATASET_CREATE));
  checked(H5Pset_obj_track_times(list, false));
  checked(H5Pset_chunk(list, 1, &chunk_rows));
  if (is_filtered) {
    const std::int64_t fill = -1;  // As the bits of a double, it is a NaN.
    if (H5Tget_class(type) != H5T_STRING) checked(H5Pset_fill_value(list, type, &fill));
    checked(H5Pset_shuffle(list));
    checked(H5Pset_deflate(list, 1));
    checked(H5Pset_fletcher32(list));
  } else {
    checked(H5Pset_fill_time(list, H5D_FILL_TIME_NEVER));
  }
  return Handle(H5Dcreate2(group, name.c_str(), type, space_of(rows, H5S_UNLIMITED), H5P_DEFAULT,
                           list, H5P_DEFAULT));
}

int value_bytes(const Handle& column) {
  const std::size_t bytes = H5Tget_size(Handle(H5Dget_type(column)));
  if (bytes != 1 && bytes != 4 && bytes != 8) throw Error("expected a column of whole numbers");
  return static_cast<int>(bytes);
}

// Returns the first new row.
hsize_t lengthen(const Handle& column, hsize_t count) {
  const hsize_t rows = length(column) + count;
  checked(H5Dset_extent(column, &rows));
  return rows - count;
}

Handle select_rows(const Handle& column, hsize_t first, hsize_t count) {
  Handle space(H5Dget_space(column));
  checked(H5Sselect_hyperslab(space, H5S_SELECT_SET, &first, nullptr, &count, nullptr));
  return space;
}

}  // namespace

Handle::Handle(std::int64_t id) : id_(checked(id)) {}

Handle::~Handle() {
  if (is_open()) H5Idec_ref(id_);
}

void Handle::close() { checked(H5Idec_ref(std::exchange(id_, none))); }

Handle create_file(const std::filesystem::path& path) {
  const Handle access = file_access();
  return Handle(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, access));
}

Handle open_file(const std::filesystem::path& path) {
  const Handle access = file_access();
  return Handle(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access));
}

Handle create_group(const Handle& parent, const std::string& name) {
  const Handle list(H5Pcreate(H5P_GROUP_CREATE));
  checked(H5Pset_obj_track_times(list, false));
  checked(H5Pset_link_creation_order(list, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED));
  return Handle(H5Gcreate2(parent, name.c_str(), H5P_DEFAULT, list, H5P_DEFAULT));
}

Handle open(const Handle& parent, const std::string& name) {
  return Handle(H5Oopen(parent, name.c_str(), H5P_DEFAULT));
}

bool has_member(const Handle& group, const std::string& name) {
  return checked(H5Lexists(group, name.c_str(), H5P_DEFAULT)) > 0;
}

std::vector<std::string> members(const Handle& group) {
  H5G_info_t info;
  checked(H5Gget_info(group, &info));
  std::vector<std::string> names(info.nlinks);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto get_name = [&](char* buffer, std::size_t size) {
      return checked(H5Lget_name_by_idx(group, ".", H5_INDEX_CRT_ORDER, H5_ITER_INC, i, buffer,
                                        size, H5P_DEFAULT));
    };
    names[i].resize(get_name(nullptr, 0));
    get_name(names[i].data(), names[i].size() + 1);
  }
  return names;
}

void set_attribute(const Handle& object, const std::string& name, std::int64_t number) {
  write_attribute(object, name, H5T_NATIVE_INT64, Handle(H5Screate(H5S_SCALAR)), &number);
}

void set_attribute(const Handle& object, const std::string& name, const std::string& text) {
  const PaddedTexts padded({text});
  write_attribute(object, name, padded.type, Handle(H5Screate(H5S_SCALAR)), padded.bytes.data());
}

void set_attribute(const Handle& object, const std::string& name,
                   const std::vector<std::string>& texts) {
  const PaddedTexts padded(texts);
  write_attribute(object, name, padded.type, space_of(texts.size(), texts.size()),
                  padded.bytes.data());
}

bool has_attribute(const Handle& object, const std::string& name) {
  return checked(H5Aexists(object, name.c_str())) > 0;
}

std::int64_t number_attribute(const Handle& object, const std::string& name) {
  const Handle attribute(H5Aopen(object, name.c_str(), H5P_DEFAULT));
  if (H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) != 1) {
    throw Error("expected one number in " + name);
  }
  std::int64_t number = 0;
  checked(H5Aread(attribute, H5T_NATIVE_INT64, &number));
  return number;
}

std::vector<std::string> texts_attribute(const Handle& object, const std::string& name) {
  const Handle attribute(H5Aopen(object, name.c_str(), H5P_DEFAULT));
  const Handle type(H5Aget_type(attribute));
  return unpadded(type, Handle(H5Aget_space(attribute)),
                  [&](char* bytes) { return H5Aread(attribute, type, bytes); });
}

std::string text_attribute(const Handle& object, const std::string& name) {
  std::vector<std::string> texts = texts_attribute(object, name);
  if (texts.size() != 1) throw Error("expected one text in " + name);
  return std::move(texts[0]);
}

Handle create_column(const Handle& group, const std::string& name, int bytes,
                     std::size_t chunk_rows, Content content) {
  return create_dataset(group, name,
                        content == Content::reals ? H5T_NATIVE_DOUBLE : integer_type(bytes), 0,
                        chunk_rows, content != Content::packed);
}

void append(const Handle& column, std::span<const std::byte> values) {
  const int bytes = value_bytes(column);
  const hsize_t count = values.size() / bytes;
  if (count == 0) return;
  const hsize_t first = lengthen(column, count);
  checked(H5Dwrite(column, integer_type(bytes), space_of(count, count),
                   select_rows(column, first, count), H5P_DEFAULT, values.data()));
}

void append(const Handle& column, const Chunks& chunks) {
  hsize_t first = lengthen(column, chunks.rows);
  for (const std::vector<std::byte>& bytes : chunks.filtered) {
    if (!bytes.empty())
      checked(H5Dwrite_chunk(column, H5P_DEFAULT, 0, &first, bytes.size(), bytes.data()));
    first += chunks.rows_each;
  }
}

void write_text_column(const Handle& group, const std::string& name,
                       const std::vector<std::string>& texts) {
  const PaddedTexts padded(texts);
  Handle column = create_dataset(group, name, padded.type, texts.size(), texts.size());
  checked(H5Dwrite(column, padded.type, H5S_ALL, H5S_ALL, H5P_DEFAULT, padded.bytes.data()));
  column.close();
}

bool holds_text(const Handle& column) {
  return H5Tget_class(Handle(H5Dget_type(column))) == H5T_STRING;
}

std::int64_t length(const Handle& column) {
  const Handle space(H5Dget_space(column));
  if (H5Sget_simple_extent_ndims(space) != 1) throw Error("expected a one-dimensional column");
  return checked(H5Sget_simple_extent_npoints(space));
}

bool holds_reals(const Handle& column) {
  const Handle type(H5Dget_type(column));
  return H5Tget_class(type) == H5T_FLOAT && H5Tget_size(type) == sizeof(double);
}

std::vector<std::int64_t> read_numbers(const Handle& column) {
  std::vector<std::int64_t> numbers(length(column));
  if (numbers.empty()) return numbers;
  checked(H5Dread(column, H5T_NATIVE_INT64, H5S_ALL, H5S_ALL, H5P_DEFAULT, numbers.data()));
  return numbers;
}

std::vector<std::string> read_texts(const Handle& column) {
  const Handle type(H5Dget_type(column));
  return unpadded(type, Handle(H5Dget_space(column)), [&](char* bytes) {
    return H5Dread(column, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, bytes);
  });
}

ColumnReader::ColumnReader(Handle column)
    : column_(std::move(column)), rows_(length(column_)), bytes_(value_bytes(column_)) {}

std::span<const std::byte> ColumnReader::read(std::int64_t first, std::int64_t count) const {
  if (count == 0) return {};
  if (first < first_ || first + count > end_) {
    const std::int64_t rows = std::max(count, std::min(window_rows, rows_ - first));
    end_ = 0;
    window_.resize(rows * bytes_);
    checked(H5Dread(column_, holds_reals(column_) ? H5T_NATIVE_DOUBLE : integer_type(bytes_),
                    space_of(rows, rows), select_rows(column_, first, rows), H5P_DEFAULT,
                    window_.data()));
    first_ = first;
    end_ = first + rows;
  }
  return std::span(window_).subspan((first - first_) * bytes_, count * bytes_);
}

}  // namespace mblab::hdf5
