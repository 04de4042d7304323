add_test(NAME explain COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/explain_test.py
                              $<TARGET_FILE:labrun> ${PROJECT_SOURCE_DIR})
