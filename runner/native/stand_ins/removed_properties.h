// CUDA 13 has removed these members of cudaDeviceProp, which most tutorials print. This comes
// before the toolkit's headers, and the macro's name is that struct's last member, so they are
// declared again.
#pragma once

#define hostNumaMultinodeIpcSupported                                       \
  hostNumaMultinodeIpcSupported, clockRate, memoryClockRate, deviceOverlap, \
      kernelExecTimeoutEnabled, computeMode, singleToDoublePrecisionPerfRatio
