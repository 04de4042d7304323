labrun_tests(grading labrun_grading LibArchive::LibArchive)

# Tests of the real binary, each a script that is given the checkout and the build.
file(GLOB scripts CONFIGURE_DEPENDS *_test.sh)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  string(REGEX REPLACE "_test$" "" name grading_${name})
  add_test(NAME ${name} COMMAND bash ${script} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
# It compiles every reference of the real course, and judges every starter.
set_tests_properties(grading_hand_out PROPERTIES TIMEOUT 900)
