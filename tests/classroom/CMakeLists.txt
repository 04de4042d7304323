labrun_tests(classroom labrun_classroom SQLite::SQLite3)

# Tests of the real binary. They share their scaffolding with the benchmarks.
set(benchmarks ${PROJECT_SOURCE_DIR}/bench/classroom)
foreach(name host counting gpu)
  add_test(NAME classroom_${name} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(classroom_${name} PROPERTIES
    ENVIRONMENT "LABRUN=$<TARGET_FILE:labrun>;PYTHONPATH=${benchmarks}" TIMEOUT 600)
endforeach()
add_test(NAME classroom_kills
         COMMAND python3 -B ${benchmarks}/kills.py --labrun $<TARGET_FILE:labrun> --students 4
                 --versions 3 --kills 8 --period 3 --exercises lab2/vector_add
                 --faults illegal_access)
add_test(NAME classroom_recipes COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/recipes_test.sh
                                        ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
set_tests_properties(classroom_kills classroom_recipes PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
