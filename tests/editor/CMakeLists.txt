add_test(NAME editor COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/clangd_test.py
                             $<TARGET_FILE:labrun> ${PROJECT_SOURCE_DIR})
set_tests_properties(editor PROPERTIES SKIP_RETURN_CODE 77)
