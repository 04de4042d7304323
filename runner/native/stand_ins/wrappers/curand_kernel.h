// Comes in place of the toolkit's header, which it includes. curand_init spends nearly all its time
// in one inlined function. This makes that a call, which the simulator knows by name and does
// natively. The numbers stay the same.
#pragma once

#if defined(__CUDA_ARCH__) && !defined(QUALIFIERS)
template <int N>
static __forceinline__ __device__ void __curand_matvec_inplace(unsigned* vector, unsigned* matrix);

extern "C" __noinline__ inline __device__ void labrun_multiply_bits(unsigned*, unsigned*) {
  asm volatile("trap;");
}

template <>
__forceinline__ __device__ void __curand_matvec_inplace<5>(unsigned* vector, unsigned* matrix) {
  labrun_multiply_bits(vector, matrix);
}
#endif

#include_next <curand_kernel.h>
