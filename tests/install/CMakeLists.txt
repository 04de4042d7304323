# Tests of the launchers and of installing. Each is a script, given the checkout and the build.
labrun_script_tests(install)
