find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
# Debian's shared HDF5 loads thirty libraries for network access, which triples the program's
# start-up time. Its static one needs none. Environments with a prefix of their own have no static one.
if(NOT CMAKE_PREFIX_PATH AND EXISTS /etc/debian_version)
  set(HDF5_USE_STATIC_LIBRARIES ON)
  add_link_options(LINKER:--as-needed)
endif()
find_package(HDF5 REQUIRED COMPONENTS C)
find_package(nlohmann_json REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)

find_path(GMP_INCLUDE_DIR gmpxx.h REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
find_library(GMPXX_LIBRARY gmpxx REQUIRED)
add_library(GMP::gmpxx INTERFACE IMPORTED)
target_include_directories(GMP::gmpxx INTERFACE ${GMP_INCLUDE_DIR})
target_link_libraries(GMP::gmpxx INTERFACE ${GMPXX_LIBRARY} ${GMP_LIBRARY})

# The first python3 on the PATH may not see the system's packages, so take the first that does.
if(NOT MBLAB_PYTHON)
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/find-python
                  OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT found)
    message(FATAL_ERROR "No python3 has h5py, pandas, SciPy and Matplotlib. "
                        "Run scripts/install-dependencies, or set -DMBLAB_PYTHON=PATH.")
  endif()
  set(MBLAB_PYTHON ${found} CACHE FILEPATH "The interpreter for report and verify" FORCE)
endif()
