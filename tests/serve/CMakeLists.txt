labrun_tests(serve labrun_model httplib::httplib nlohmann_json::nlohmann_json)
add_dependencies(serve_tests labrun)
target_compile_definitions(serve_tests PRIVATE LABRUN_PROGRAM="$<TARGET_FILE:labrun>")
