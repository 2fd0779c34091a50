# Run at every build, so that result files name the commit that was really compiled.
execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
                WORKING_DIRECTORY ${SOURCE} OUTPUT_VARIABLE commit
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT commit)
  set(commit unknown)
endif()
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT [[
#include "core/version.hpp"
const char* const mblab::program_version = "${VERSION}";
const char* const mblab::program_commit = "${commit}";
]])
