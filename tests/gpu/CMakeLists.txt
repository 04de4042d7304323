# Kernels are tested through the examiner, in tests/execute: a fault spoils the GPU for the whole
# process that caused it.
labrun_tests(gpu labrun_gpu labrun_compile)
labrun_gpu_tests(gpu)
