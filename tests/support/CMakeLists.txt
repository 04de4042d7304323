labrun_tests(support labrun_support)
