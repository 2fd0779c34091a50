#pragma once

namespace mblab {

// Both come from the build (cmake/version.cmake).
extern const char* const program_version;
extern const char* const program_commit;

}  // namespace mblab
