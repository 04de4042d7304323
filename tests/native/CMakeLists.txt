# Tests of `labrun run`, each a script that is given the checkout and the build.
labrun_script_tests(native TIMEOUT 300)

add_test(NAME native_only_run COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/only_run_test.py)
set(scaffolding ${PROJECT_SOURCE_DIR}/bench/classroom:${PROJECT_SOURCE_DIR}/tests/classroom)
set_tests_properties(native_only_run PROPERTIES
  ENVIRONMENT "LABRUN=$<TARGET_FILE:labrun>;PYTHONPATH=${scaffolding}" TIMEOUT 300)
