// Calls that CUDA 13 has removed, and that books and tutorials still use. It comes before each .cu
// file.
#pragma once

#if CUDART_VERSION >= 13000

inline cudaError_t cudaThreadSynchronize() {
  return cudaDeviceSynchronize();
}

inline cudaError_t cudaThreadExit() {
  return cudaDeviceReset();
}

inline cudaMemLocation labrun_location_of(int device) {
  return {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
}

// As templates, these cannot take a location in braces for a device's number.
template <class Number, class = decltype(Number() + 0)>
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, Number device,
                                 cudaStream_t stream = nullptr) {
  return cudaMemPrefetchAsync(pointer, bytes, labrun_location_of(device), 0U, stream);
}

template <class Number, class = decltype(Number() + 0)>
cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise advice,
                          Number device) {
  return cudaMemAdvise(pointer, bytes, advice, labrun_location_of(device));
}

#endif
