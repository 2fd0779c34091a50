# A project of your own, built against an installed mblab:
#
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
#   build/shadow run shadow.toml -o shadow.h5
cmake_minimum_required(VERSION 3.22)
project(shadow LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(mblab 0.1 REQUIRED)
add_executable(shadow shadow.cpp)
target_link_libraries(shadow PRIVATE mblab::cli)
