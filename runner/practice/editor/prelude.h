// What nvcc gives every file without an #include, for clangd. `labrun init` writes this, and only
// your editor reads it. clang's own support for CUDA needs a whole toolkit, of a version that it
// knows; this needs only the headers that labrun compiles with.
#pragma clang system_header

#define __CUDACC__ 1
#define __NV_NO_HOST_COMPILER_CHECK 1
#define _ALLOW_UNSUPPORTED_LIBCPP 1
#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__

#include <cuda.h>  // libcu++ takes the version of CUDA from it.

#include <new>
#include <vector>  // <cmath> declares one of its functions, which must stay the host's.

// The C library and CUDA declare the same functions, such as sqrtf. Both sides may call them all.
#pragma clang force_cuda_host_device begin

#include <assert.h>
#include <crt/host_defines.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>

#undef __noinline__  // The C++ library spells an attribute so.

#pragma push_macro("__location__")
#undef __location__
#define __location__(where)

// This declares std::sqrt and its kin again, in a way that only nvcc accepts.
namespace labrun_unused {
using namespace std;
}
#define std labrun_unused
#include <crt/math_functions.h>
#undef std

#define __syncthreads __syncthreads_as_declared  // clang has it built in.
#include <cuda_runtime.h>
#undef __syncthreads
#pragma pop_macro("__location__")

#pragma clang force_cuda_host_device end

#undef __device_builtin__
#define __device_builtin__
#undef __cluster_dims__
#define __cluster_dims__(...)
#undef __grid_constant__
#define __grid_constant__
#undef __shared__  // Older clang takes no `alignas` after an attribute.
#define __shared__
#undef __managed__
#define __managed__ __device__

// clang turns <<<...>>> into a call of this, when it finds no toolkit.
extern "C" cudaError_t cudaConfigureCall(dim3 blocks, dim3 threads, size_t shared_bytes = 0,
                                         cudaStream_t stream = 0);
