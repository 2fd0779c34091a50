# Read by find_package(mblab). mblab::engine is the engine; mblab::cli adds the command line.
if(NOT TARGET mblab::engine)
  enable_language(C)  # for the sake of FindHDF5
  include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/mblab-targets.cmake)
endif()
