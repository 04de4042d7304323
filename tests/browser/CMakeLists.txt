# The pages in real Chromium and Firefox.
option(LABRUN_REQUIRE_ALL "Fail the tests of the pages where they would be skipped" OFF)
set(pages report transpose files views drafts random stale tools untimed present class explain)
foreach(browser chromium firefox)
  foreach(page IN LISTS pages)
    set(name browser_${page}_${browser})
    add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh $<TARGET_FILE:labrun>
                                  ${page}_test.js ${browser})
    if(NOT LABRUN_REQUIRE_ALL)
      set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
    endif()
  endforeach()
endforeach()
