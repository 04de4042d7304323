// The operands of cuBLAS: matrices, vectors and scalars of any of its real types.
#pragma once

#include <cuda_fp16.h>
#include <library_types.h>

#include <cstdlib>
#include <cstring>

#include "library_call.h"

// 0 for a type that is not offered.
inline std::size_t bytes_of(cudaDataType type) {
  return type == CUDA_R_64F                          ? 8
         : type == CUDA_R_32F || type == CUDA_R_32I  ? 4
         : type == CUDA_R_16F || type == CUDA_R_16BF ? 2
         : type == CUDA_R_8I                         ? 1
                                                     : 0;
}

// Elements that can be reached. A double holds each type exactly.
struct View {
  void* first = nullptr;
  cudaDataType type = CUDA_R_32F;
  long down = 0;  // From one row to the next, in elements.
  long across = 0;

  explicit operator bool() const { return first != nullptr; }

  double get(long row, long column = 0) const {
    switch (type) {
      case CUDA_R_32F:
        return at<float>(row, column);
      case CUDA_R_64F:
        return at<double>(row, column);
      case CUDA_R_16F:
        return __half2float(at<__half>(row, column));
      case CUDA_R_16BF:
        return from_bfloat(at<std::uint16_t>(row, column));
      case CUDA_R_32I:
        return at<std::int32_t>(row, column);
      default:
        return at<std::int8_t>(row, column);
    }
  }

  // No result has 8 bits.
  void set(long row, long column, double value) const {
    switch (type) {
      case CUDA_R_32F:
        at<float>(row, column) = float(value);
        break;
      case CUDA_R_64F:
        at<double>(row, column) = value;
        break;
      case CUDA_R_16F:
        at<__half>(row, column) = __float2half(float(value));
        break;
      case CUDA_R_16BF:
        at<std::uint16_t>(row, column) = to_bfloat(float(value));
        break;
      default:
        at<std::int32_t>(row, column) = std::int32_t(std::int64_t(value));
    }
  }

 private:
  template <class T>
  T& at(long row, long column) const {
    return static_cast<T*>(first)[row * down + column * across];
  }
  static float from_bfloat(std::uint32_t bits) { return __builtin_bit_cast(float, bits << 16); }
  static std::uint16_t to_bfloat(float value) {
    const auto bits = __builtin_bit_cast(std::uint32_t, value);
    return value != value ? 0x7fff : std::uint16_t((bits + 0x7fff + (bits >> 16 & 1)) >> 16);
  }
};

// As a call names it. It has no padding, so that two equal calls have equal bytes.
struct Matrix {
  const char* name;
  const void* first;
  long rows;  // These two are of the matrix that the call uses, which may be stored transposed.
  long columns;
  long lead;  // Its leading dimension, or a vector's increment.
  cudaDataType type;
  int is_transposed = 0;
  long stride = 0;  // To the next of a batch.

  long stored_rows() const { return is_transposed != 0 ? columns : rows; }
  long stored_columns() const { return is_transposed != 0 ? rows : columns; }
  Matrix transposed() const { return {name, first, columns, rows, lead, type, 1 - is_transposed}; }

  View reach(Operands operands, bool writes = false) const {
    const std::size_t bytes = bytes_of(type);
    auto* start = static_cast<char*>(
        operands({name, first, bytes, std::size_t(stored_rows()), std::size_t(stored_columns()),
                  std::size_t(std::labs(lead)), writes}));
    if (start != nullptr && lead < 0) {  // Such a vector runs from its end.
      start -= (stored_columns() - 1) * lead * long(bytes);
    }
    return is_transposed != 0 ? View{start, type, lead, 1} : View{start, type, 1, lead};
  }
};

// It is one column.
inline Matrix vector_of(const char* name, const void* first, cudaDataType type, long count,
                        long increment) {
  return {name, first, count, 1, increment, type, 1};
}

// alpha or beta. One on the device is read only when the work runs.
struct Scalar {
  double value = 0;
  Matrix on_device{};

  bool read(Operands operands, double& result) const {
    const View view = on_device.name != nullptr ? on_device.reach(operands) : View{};
    result = view ? view.get(0) : value;
    return view || on_device.name == nullptr;
  }
};
