#include "store/output_lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>

#include "core/errors.hpp"
#include "store/run_files.hpp"

namespace mblab {
namespace fs = std::filesystem;
namespace {

struct flock whole_file() {
  struct flock lock {};
  lock.l_type = F_WRLCK;
  return lock;
}

bool is_same_file(int descriptor, const fs::path& path) {
  struct stat opened {};
  struct stat named {};
  return ::fstat(descriptor, &opened) == 0 && ::stat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

}  // namespace

OutputLock::OutputLock(const fs::path& output)
    : folder_(parts_folder(output)),
      prefix_(fmt::format("{:x}-{}", std::chrono::system_clock::now().time_since_epoch().count(),
                          ::getpid())) {
  const auto unwritable = [&output](const std::string& cause) {
    return InputError(fmt::format(
        "cannot write {}: {}. Give -o a file in a folder that exists and that you can write to",
        output.string(), cause));
  };
  std::error_code error;
  if (!output.has_filename() || fs::is_directory(output, error)) throw unwritable("it is a folder");
  fs::create_directory(folder_, error);
  if (error) throw unwritable(error.message());
  descriptor_ = ::open((folder_ / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0) throw unwritable(std::generic_category().message(errno));
  // A file system without locks is let through: two writers then waste time, but mix up nothing.
  struct flock lock = whole_file();
  const bool is_taken =
      ::fcntl(descriptor_, F_OFD_SETLK, &lock) != 0 && (errno == EAGAIN || errno == EACCES);
  if (is_taken || !is_same_file(descriptor_, folder_ / "lock")) {
    ::close(descriptor_);
    throw InputError(fmt::format(
        "another process is writing {}: wait for it, or choose another output", output.string()));
  }
  remove_temporary_files();
}

OutputLock::~OutputLock() {
  remove_temporary_files();
  std::error_code ignored;
  fs::remove(folder_ / "lock", ignored);
  ::close(descriptor_);  // NFS keeps a removed file in its folder for as long as it is open
  fs::remove(folder_, ignored);
}

fs::path OutputLock::new_file(const char* extension) {
  return folder_ / fmt::format("{}-{:06}{}", prefix_, files_++, extension);
}

bool OutputLock::is_held(const fs::path& output) {
  const int descriptor = ::open((parts_folder(output) / "lock").c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  struct flock lock = whole_file();
  const bool held = ::fcntl(descriptor, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
  ::close(descriptor);
  return held;
}

void OutputLock::remove_temporary_files() const {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
    if (entry.path().extension() == ".tmp") fs::remove(entry.path(), ignored);
  }
}

}  // namespace mblab
