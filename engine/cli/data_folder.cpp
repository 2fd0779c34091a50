// Compiled into each program, not into the library. mblab itself looks next to its own folder, so
// an installation can be moved. Another project's program looks in the one that it was built with.
#include "cli/installation.hpp"

const char* const mblab::cli::data_folder = MBLAB_DATA_FOLDER;
