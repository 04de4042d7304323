# Tests of `labrun run`, each a script that is given the checkout and the build.
file(GLOB scripts CONFIGURE_DEPENDS *_test.sh)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  string(REGEX REPLACE "_test$" "" name native_${name})
  add_test(NAME ${name} COMMAND bash ${script} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()

add_test(NAME native_only_run COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/only_run_test.py)
set(scaffolding ${PROJECT_SOURCE_DIR}/bench/classroom:${PROJECT_SOURCE_DIR}/tests/classroom)
set_tests_properties(native_only_run PROPERTIES
  ENVIRONMENT "LABRUN=$<TARGET_FILE:labrun>;PYTHONPATH=${scaffolding}" TIMEOUT 300)
