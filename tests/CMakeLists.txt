# One test program for each folder here, which mirrors the layer of the same name under runner/.
find_package(Catch2 REQUIRED)

# Tests spend their time in the code that they call, so they are built for a quick compile.
add_compile_options(-O0)
set(CMAKE_UNITY_BUILD OFF)

file(GLOB support_sources CONFIGURE_DEPENDS framework/*.cpp)
add_library(test_support OBJECT ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC Catch2::Catch2 labrun_model)
target_compile_definitions(test_support PUBLIC LABRUN_CATCH_VERSION=${Catch2_VERSION_MAJOR}
                                               LABRUN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(test_headers OBJECT ${PROJECT_SOURCE_DIR}/cmake/standard_headers.cpp)
target_link_libraries(test_headers PRIVATE test_support)
target_precompile_headers(test_headers PRIVATE ${standard_headers} framework/catch.h)

# labrun_tests(NAME [target...]): the current folder's tests, linked with the given targets.
function(labrun_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE test_support ${ARGN})
  target_precompile_headers(${name}_tests REUSE_FROM test_headers)
  add_test(NAME ${name} COMMAND ${name}_tests "~[gpu]~[.]")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

# labrun_gpu_tests(NAME): the tests of NAME that are tagged [gpu], reported as skipped without one.
function(labrun_gpu_tests name)
  add_test(NAME ${name}_gpu COMMAND ${name}_tests "[gpu]")
  set_tests_properties(${name}_gpu PROPERTIES SKIP_RETURN_CODE 77 RUN_SERIAL ON)
endfunction()

# labrun_script_tests(PREFIX [property value...]): a test for each *_test.sh of the current folder.
function(labrun_script_tests prefix)
  file(GLOB scripts CONFIGURE_DEPENDS *_test.sh)
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    string(REGEX REPLACE "_test$" "" name ${prefix}_${name})
    add_test(NAME ${name} COMMAND bash ${script} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 ${ARGN})
  endforeach()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
