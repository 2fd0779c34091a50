// The sole right to write one output. The kernel takes it back when the process dies.
#pragma once

#include <filesystem>

namespace mblab {

class OutputLock {
 public:
  // Makes the output's folder of parts. Throws InputError if it cannot, or the output is in use.
  explicit OutputLock(const std::filesystem::path& output);
  OutputLock(const OutputLock&) = delete;
  OutputLock& operator=(const OutputLock&) = delete;
  // The folder stays only if it has parts in it.
  ~OutputLock();

  // A name in that folder which no file has had. Files named *.tmp do not outlive the lock.
  std::filesystem::path new_file(const char* extension);

  static bool is_held(const std::filesystem::path& output);

 private:
  void remove_temporary_files() const;

  std::filesystem::path folder_;
  int descriptor_ = -1;
  std::string prefix_;
  int files_ = 0;
};

}  // namespace mblab
