// What cudaGetErrorName and cudaGetErrorString say.
#pragma once

namespace labrun::runtime {

struct ErrorWords {
  int error = 0;  // A cudaError_t.
  const char* name = nullptr;
  const char* text = nullptr;
};

// It knows the errors that labrun returns, and those that programs often name themselves.
const ErrorWords& words_for(int error);

}  // namespace labrun::runtime
