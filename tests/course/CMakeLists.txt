labrun_tests(course labrun_workspace)
