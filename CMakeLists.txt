cmake_minimum_required(VERSION 3.22)
project(labrun VERSION 0.1.0 LANGUAGES CXX)

option(LABRUN_WERROR "Treat compiler warnings as errors" OFF)
find_package(Catch2 QUIET)
option(LABRUN_TESTS "Build the tests; by default, if Catch2 is there" ${Catch2_FOUND})

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O1")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wconversion -Wno-missing-field-initializers)
if(LABRUN_WERROR)
  add_compile_options(-Werror)
endif()
# NVRTC loads its builtins library itself, and finds it through an RPATH but not a RUNPATH.
add_link_options(-Wl,--disable-new-dtags)

include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

foreach(layer support model course workspace ptx sim explain runtime compile gpu execute export
              judge remote practice project verify report serve class_db grading classroom native cli)
  add_subdirectory(runner/${layer})
endforeach()

include(cmake/Install.cmake)

if(LABRUN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
