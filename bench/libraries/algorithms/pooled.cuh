// Included ahead of a solution, so that it allocates from the device's pool. That costs no time
// once the pool is warm: the libraries, too, are given their scratch memory beforehand.
#pragma once

#include <cuda_runtime.h>

#define cudaMalloc(pointer, bytes) cudaMallocAsync(pointer, bytes, nullptr)
#define cudaFree(pointer) cudaFreeAsync(pointer, nullptr)
