# The pages in real Chromium and Firefox. A build that requires everything, as CI's does, fails in
# place of a skip.
set(pages report)
if(LABRUN_HAS_SERVE)
  list(APPEND pages transpose files views drafts random stale tools untimed present)
endif()
foreach(browser chromium firefox)
  foreach(page IN LISTS pages)
    set(name browser_${page}_${browser})
    add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh $<TARGET_FILE:labrun>
                                  ${page}_test.js ${browser})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT LABRUN_HAS_GRADING=$<BOOL:${LABRUN_HAS_GRADING}>)
    if(NOT LABRUN_REQUIRE_ALL)
      set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
    endif()
  endforeach()
endforeach()
