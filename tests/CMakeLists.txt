find_package(Catch2 REQUIRED)

add_library(mblab_oracle STATIC support/oracle.cpp)
target_include_directories(mblab_oracle PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(mblab_oracle PUBLIC mblab_engine)

file(GLOB test_sources CONFIGURE_DEPENDS core/*.cpp geometry/*.cpp pointfiles/*.cpp plane/*.cpp batch/*.cpp
     store/*.cpp)
add_executable(mblab-tests ${test_sources})
target_link_libraries(mblab-tests PRIVATE mblab_oracle)
# Test code takes longer to optimise than to run.
target_compile_options(mblab-tests PRIVATE -O0)
target_precompile_headers(mblab-tests PRIVATE support/catch.hpp)
if(TARGET Catch2::Catch2WithMain AND Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_link_libraries(mblab-tests PRIVATE Catch2::Catch2WithMain)
else()
  set(catch_main ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
  file(CONFIGURE OUTPUT ${catch_main}
       CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  set_source_files_properties(${catch_main} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
  target_sources(mblab-tests PRIVATE ${catch_main})
  target_link_libraries(mblab-tests PRIVATE Catch2::Catch2)
endif()

file(GLOB benchmark_sources CONFIGURE_DEPENDS benchmarks/*.cpp)
add_executable(mblab-benchmarks EXCLUDE_FROM_ALL ${benchmark_sources})
target_link_libraries(mblab-benchmarks PRIVATE mblab_oracle)
