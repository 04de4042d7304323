labrun_tests(grading labrun_grading LibArchive::LibArchive)

# Tests of the real binary, each a script that is given the checkout and the build.
labrun_script_tests(grading TIMEOUT 300)
# It compiles every reference of the real course, and judges every starter.
set_tests_properties(grading_hand_out PROPERTIES TIMEOUT 900)
