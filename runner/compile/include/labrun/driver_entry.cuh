// For a file that asks the runtime for cuTensorMapEncodeTiled, so as not to link with the driver.
#pragma once

#include <cuda.h>

using PFN_cuTensorMapEncodeTiled = decltype(&cuTensorMapEncodeTiled);
using PFN_cuTensorMapEncodeTiled_v12000 = PFN_cuTensorMapEncodeTiled;

namespace labrun_prelude {

// A function needs a body to have an address.
inline CUresult encode_tiled(CUtensorMap* map, CUtensorMapDataType type, cuuint32_t rank,
                             void* tensor, const cuuint64_t* shape, const cuuint64_t* strides,
                             const cuuint32_t* box, const cuuint32_t* element_strides,
                             CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
                             CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill) {
  return cuTensorMapEncodeTiled(map, type, rank, tensor, shape, strides, box, element_strides,
                                interleave, swizzle, promotion, fill);
}

}  // namespace labrun_prelude

inline cudaError_t cudaGetDriverEntryPoint(const char* name, void** function, unsigned long long,
                                           cudaDriverEntryPointQueryResult* status = nullptr) {
  if (strcmp(name, "cuTensorMapEncodeTiled") != 0) {
    labrun_not_offered(
        "Of the driver's functions, labrun offers only cuTensorMapEncodeTiled. That limit is "
        "labrun's, and no mistake in the file.");
  }
  *function = (void*)labrun_prelude::encode_tiled;
  if (status != nullptr) {
    *status = cudaDriverEntryPointSuccess;
  }
  return cudaSuccess;
}

inline cudaError_t cudaGetDriverEntryPointByVersion(
    const char* name, void** function, unsigned, unsigned long long flags,
    cudaDriverEntryPointQueryResult* status = nullptr) {
  return cudaGetDriverEntryPoint(name, function, flags, status);
}
