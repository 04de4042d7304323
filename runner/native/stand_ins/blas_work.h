// The three kinds of work that the calls of cuBLAS come to.
#pragma once

#include <vector>

#include "blas_matrix.h"

// Two vectors of the processor make a column of a tile, and its 12 sums stay in registers.
template <class Sum>
struct Tile {
#ifdef __AVX__
  static constexpr long vector_bytes = 32;
#else
  static constexpr long vector_bytes = 16;
#endif
  using Lanes [[gnu::vector_size(vector_bytes), gnu::aligned(sizeof(Sum)), gnu::may_alias]] = Sum;
  static constexpr long lanes = vector_bytes / sizeof(Sum);
  static constexpr long rows = 2 * lanes;
  static constexpr long columns = 6;

  Lanes sums[columns][2];

  [[gnu::noinline]] void multiply(const Sum* a, const Sum* b, long depth) {
    Lanes kept[columns][2]{};
    for (long step = 0; step < depth; ++step, a += rows, b += columns) {
#pragma GCC unroll 6
      for (long column = 0; column < columns; ++column) {
        kept[column][0] += *reinterpret_cast<const Lanes*>(a) * b[column];
        kept[column][1] += *reinterpret_cast<const Lanes*>(a + lanes) * b[column];
      }
    }
#pragma GCC unroll 6
    for (long column = 0; column < columns; ++column) {
      sums[column][0] = kept[column][0];
      sums[column][1] = kept[column][1];
    }
  }
};

// Copies a matrix into panels of `width` rows, each in the order that a tile reads it.
template <class Sum>
std::vector<Sum> in_panels(const View& matrix, long rows, long depth, long width) {
  std::vector<Sum> panels(std::size_t((rows + width - 1) / width * width * depth));
  for (long top = 0; top < rows; top += width) {
    for (long step = 0; step < depth; ++step) {
      for (long row = top; row < top + width && row < rows; ++row) {
        panels[std::size_t(top * depth + step * width + row - top)] = Sum(matrix.get(row, step));
      }
    }
  }
  return panels;
}

// C = alpha A B + beta C, for each of a batch.
struct Product {
  Scalar alpha;
  Matrix a;
  Matrix b;
  Scalar beta;
  Matrix c;
  long batch = 1;
  int sums_in_double = 0;  // Otherwise in float.
  int has_pointers = 0;    // Each matrix is a list of pointers on the device.

  void run(Operands operands) const {
    double scale = 0;
    double kept = 0;
    if (!alpha.read(operands, scale) || !beta.read(operands, kept)) {
      return;
    }
    const long depth = scale != 0 ? a.columns : 0;
    for (long index = 0; index < batch; ++index) {
      View left;
      View right;
      View result;
      if ((depth != 0 && !(reach(operands, a, index, left) && reach(operands, b, index, right))) ||
          (kept != 0 && !reach(operands, c, index, result)) ||
          !reach(operands, c, index, result, true)) {
        return;
      }
      sums_in_double != 0 ? multiply<double>(scale, left, right, kept, result, depth)
                          : multiply<float>(scale, left, right, kept, result, depth);
    }
  }

 private:
  bool reach(Operands operands, Matrix matrix, long index, View& view, bool writes = false) const {
    if (has_pointers != 0) {
      const void* const pointers =
          operands({matrix.name, matrix.first, sizeof(void*), std::size_t(batch), 1, 0, false});
      if (pointers == nullptr) {
        return false;
      }
      matrix.first = static_cast<const void* const*>(pointers)[index];
    }
    matrix.first = static_cast<const char*>(matrix.first) +
                   index * matrix.stride * long(bytes_of(matrix.type));
    view = matrix.reach(operands, writes);
    return bool(view);
  }

  template <class Sum>
  void multiply(double scale, View left, View right, double kept, View result, long depth) const {
    using Shape = Tile<Sum>;
    constexpr long band = 4 * Shape::rows;  // So much of A stays in the cache while B passes.
    const std::vector<Sum> lefts = in_panels<Sum>(left, c.rows, depth, Shape::rows);
    const std::vector<Sum> rights = in_panels<Sum>(
        {right.first, right.type, right.across, right.down}, c.columns, depth, Shape::columns);
    const auto finish = [&](long top, long edge) {
      Shape tile;
      tile.multiply(lefts.data() + top * depth, rights.data() + edge * depth, depth);
      for (long column = edge; column < edge + Shape::columns && column < c.columns; ++column) {
        for (long row = top; row < top + Shape::rows && row < c.rows; ++row) {
          const Sum sum =
              tile.sums[column - edge][(row - top) / Shape::lanes][(row - top) % Shape::lanes];
          result.set(row, column, scale * sum + (kept != 0 ? kept * result.get(row, column) : 0));
        }
      }
    };
    for (long start = 0; start < c.rows; start += band) {
      for (long edge = 0; edge < c.columns; edge += Shape::columns) {
        for (long top = start; top < start + band && top < c.rows; top += Shape::rows) {
          finish(top, edge);
        }
      }
    }
  }
};

// C = alpha A + beta B. A matrix whose factor is 0 is not read.
struct Combination {
  Scalar alpha;
  Matrix a;
  Scalar beta;
  Matrix b;
  Matrix c;

  void run(Operands operands) const {
    double first = 0;
    double second = 0;
    if (!alpha.read(operands, first) || !beta.read(operands, second)) {
      return;
    }
    const View left = first != 0 ? a.reach(operands) : View{};
    const View right = second != 0 ? b.reach(operands) : View{};
    if ((first != 0 && !left) || (second != 0 && !right)) {
      return;
    }
    const View result = c.reach(operands, true);
    for (long column = 0; result && column < c.columns; ++column) {
      for (long row = 0; row < c.rows; ++row) {
        result.set(row, column,
                   (left ? first * left.get(row, column) : 0) +
                       (right ? second * right.get(row, column) : 0));
      }
    }
  }
};

// One number from a vector, or from two.
struct Reduction {
  enum class Kind : long { dot, norm, absolute_sum, largest, smallest };

  Kind kind;
  Matrix x;
  Matrix y;  // Only for a dot product.
  Matrix result;

  void run(Operands operands) const {
    const View first = x.reach(operands);
    const View second = kind == Kind::dot ? y.reach(operands) : first;
    if (!first || !second) {
      return;
    }
    long double sum = 0;  // The square of any double fits.
    long chosen = 0;
    for (long index = 0; index < x.rows; ++index) {
      const double size = __builtin_fabs(first.get(index));
      if (kind == Kind::dot || kind == Kind::norm) {
        sum += static_cast<long double>(first.get(index)) * second.get(index);
      } else if (kind == Kind::absolute_sum) {
        sum += size;
      } else if (index == 0 || (kind == Kind::largest ? size > sum : size < sum)) {
        sum = size;
        chosen = index + 1;  // cuBLAS counts from 1.
      }
    }
    if (const View place = result.reach(operands, true)) {
      place.set(0, 0,
                double(kind == Kind::norm ? __builtin_sqrtl(sum)
                       : chosen != 0      ? chosen
                                          : sum));
    }
  }
};
