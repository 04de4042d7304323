// Comes before every source: what nvcc provides without an #include, and NVRTC does not.
//
// Every function in these files is inline or only declared. One that is never called then leaves
// no trace in the PTX, and the names that NVRTC derives from a file's first definition stay the
// same in every build.
#pragma once

// NVRTC compiles everything as device code, and rejects a function or lambda that says otherwise.
// These do nothing but draw a warning each, which tells labrun where they stood.
#undef __host__
#undef __device__
#define __host__ _Pragma("labrun_runtime")
#define __device__ __attribute__((labrun_device))

// NVRTC rejects any function of this name.
#define main labrun_leftover_main

// The source's __GNUC__ and the like, as they are renamed.
#define _LGNUC__ 12
#define _LNVCC__ 1
#define _Llinux__ 1
#define _Lunix__ 1
#define _Ltype(...) decltype(::labrun_prelude::by_value(__VA_ARGS__))
#define _LCON constexpr

#include <labrun/builtins.cuh>
#include <labrun/c_library.cuh>
#include <labrun/c_strings.cuh>
#include <labrun/exceptions.cuh>
#include <labrun/host_math.cuh>
#include <labrun/runtime.cuh>
#include <labrun/solve_check.cuh>
#include <labrun/statics.cuh>
