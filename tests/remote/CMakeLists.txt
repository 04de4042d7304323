labrun_tests(remote labrun_remote)

foreach(name join ssh)
  add_test(NAME remote_${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh
                                       ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(remote_${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
