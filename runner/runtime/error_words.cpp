#include "runtime/error_words.h"

#include <driver_types.h>

#include <algorithm>
#include <array>

namespace labrun::runtime {
namespace {

#define LABRUN_WORDS(error, text) \
  ErrorWords {                    \
    error, #error, text           \
  }

// The last is for any other.
constexpr std::array errors{
    LABRUN_WORDS(cudaSuccess, "no error"),
    LABRUN_WORDS(cudaErrorInvalidValue, "invalid argument"),
    LABRUN_WORDS(cudaErrorMemoryAllocation, "out of memory"),
    LABRUN_WORDS(cudaErrorInitializationError, "initialization error"),
    LABRUN_WORDS(cudaErrorInvalidConfiguration, "invalid configuration argument"),
    LABRUN_WORDS(cudaErrorInvalidPitchValue, "invalid pitch argument"),
    LABRUN_WORDS(cudaErrorInvalidSymbol, "invalid device symbol"),
    LABRUN_WORDS(cudaErrorInvalidDevicePointer, "invalid device pointer"),
    LABRUN_WORDS(cudaErrorInvalidChannelDescriptor, "invalid channel descriptor"),
    LABRUN_WORDS(cudaErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"),
    LABRUN_WORDS(cudaErrorInvalidFilterSetting,
                 "linear filtering not supported for non-float type"),
    LABRUN_WORDS(cudaErrorInvalidNormSetting,
                 "read as normalized float not supported for data type"),
    LABRUN_WORDS(cudaErrorInvalidDeviceFunction, "invalid device function"),
    LABRUN_WORDS(cudaErrorNoDevice, "no CUDA-capable device is detected"),
    LABRUN_WORDS(cudaErrorInvalidDevice, "invalid device ordinal"),
    LABRUN_WORDS(cudaErrorInvalidResourceHandle, "invalid resource handle"),
    LABRUN_WORDS(cudaErrorNotReady, "device not ready"),
    LABRUN_WORDS(cudaErrorIllegalAddress, "an illegal memory access was encountered"),
    LABRUN_WORDS(cudaErrorLaunchOutOfResources, "too many resources requested for launch"),
    LABRUN_WORDS(cudaErrorAssert, "device-side assert triggered"),
    LABRUN_WORDS(cudaErrorHostMemoryAlreadyRegistered,
                 "part or all of the requested memory range is already mapped"),
    LABRUN_WORDS(cudaErrorHostMemoryNotRegistered,
                 "pointer does not correspond to a registered memory region"),
    LABRUN_WORDS(cudaErrorMisalignedAddress, "misaligned address"),
    LABRUN_WORDS(cudaErrorLaunchFailure, "unspecified launch failure"),
    LABRUN_WORDS(cudaErrorCooperativeLaunchTooLarge, "too many blocks in cooperative launch"),
    LABRUN_WORDS(cudaErrorNotPermitted, "operation not permitted"),
    LABRUN_WORDS(cudaErrorNotSupported, "operation not supported"),
    LABRUN_WORDS(cudaErrorStreamCaptureUnsupported,
                 "operation not permitted when stream is capturing"),
    LABRUN_WORDS(cudaErrorGraphExecUpdateFailure,
                 "the graph update was not performed because it included changes which violated "
                 "constraints specific to instantiated graph update"),
    LABRUN_WORDS(cudaErrorInvalidClusterSize,
                 "a kernel launch error has occurred due to cluster misconfiguration"),
    LABRUN_WORDS(cudaErrorUnknown, "unknown error"),
    ErrorWords{-1, "unrecognized error code", "unrecognized error code"}};

#undef LABRUN_WORDS

}  // namespace

const ErrorWords& words_for(int error) {
  return *std::ranges::find(errors.begin(), errors.end() - 1, error, &ErrorWords::error);
}

}  // namespace labrun::runtime
