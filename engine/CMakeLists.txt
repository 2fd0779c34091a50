set(version_file ${CMAKE_CURRENT_BINARY_DIR}/version.cpp)
add_custom_target(mblab_version BYPRODUCTS ${version_file}
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
          -DOUTPUT=${version_file} -P ${PROJECT_SOURCE_DIR}/cmake/version.cmake)

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS
     core/*.cpp geometry/*.cpp pointfiles/*.cpp census/*.cpp plane/*.cpp batch/*.cpp store/*.cpp)
add_library(mblab_engine STATIC ${engine_sources} ${version_file})
add_dependencies(mblab_engine mblab_version)
target_include_directories(mblab_engine PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(mblab_engine PUBLIC H5_USE_110_API)
# A fused multiply-add rounds differently, and games must be the same on every processor.
target_compile_options(mblab_engine PUBLIC -ffp-contract=off -fno-math-errno)
target_link_libraries(mblab_engine
  PUBLIC fmt::fmt GMP::gmpxx HDF5::HDF5
  PRIVATE nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX pugixml::pugixml TBB::tbb
          tomlplusplus::tomlplusplus)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(mblab ${cli_sources})
target_link_libraries(mblab PRIVATE mblab_engine CLI11::CLI11 nlohmann_json::nlohmann_json)
# Parsing flags and printing lists take no time to run, and long to optimise.
target_compile_options(mblab PRIVATE -O1)
set_property(SOURCE cli/python.cpp PROPERTY COMPILE_DEFINITIONS
             MBLAB_PYTHON="${MBLAB_PYTHON}" MBLAB_ANALYSIS="${PROJECT_SOURCE_DIR}/analysis")
