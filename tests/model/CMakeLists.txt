labrun_tests(model labrun_model)
