labrun_tests(cli labrun_model nlohmann_json::nlohmann_json)
add_dependencies(cli_tests labrun)
target_compile_definitions(cli_tests PRIVATE LABRUN_PROGRAM="$<TARGET_FILE:labrun>")

add_test(NAME verify_course COMMAND labrun verify --seed 1 --course ${PROJECT_SOURCE_DIR})
add_test(NAME verify_course_on_t4
         COMMAND labrun verify --seed 1 --card t4 --course ${PROJECT_SOURCE_DIR})
set_tests_properties(verify_course verify_course_on_t4 PROPERTIES RUN_SERIAL ON)
