// The hardware lines up all terms of a sum under the largest exponent among them, and cuts each off
// some bits below it. A product's exponent is just the sum of its factors'.
#include "sim/ops/tensor_sum.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "sim/ops/float_format.h"

namespace labrun::sim {
namespace {

constexpr unsigned most_columns = 256;
constexpr std::uint32_t float_exponent = 0x7f80'0000;

// Every type of factor and of sum fits a float exactly.
struct Numbers {
  std::vector<float> values;
  std::vector<float> scales;  // Two to the power of the exponent; 0 for zero.
  bool is_moderate = true;    // No product, and no unit of a sum, can leave a float's range.
};

LABRUN_VECTORISED void find_scales(Numbers& numbers, float least, float range) {
  const float* const values = numbers.values.data();
  float* const scales = numbers.scales.data();
  std::uint32_t extreme = 0;
  for (std::size_t index = 0; index < numbers.values.size(); ++index) {
    const auto scale =
        std::bit_cast<float>(std::bit_cast<std::uint32_t>(values[index]) & float_exponent);
    const bool is_zero = values[index] == 0;
    scales[index] = is_zero ? 0 : std::max(scale, least);
    extreme |=
        static_cast<std::uint32_t>(scale > range) |
        (static_cast<std::uint32_t>(!is_zero) & static_cast<std::uint32_t>(scale * range < 1));
  }
  numbers.is_moderate = extreme == 0;
}

const std::vector<float>& table_of(ptx::Type type) {
  const auto make = [](ptx::Type each) {
    std::vector<float> table(std::size_t{1} << each.bits);
    for (std::size_t bits = 0; bits < table.size(); ++bits) {
      table[bits] = static_cast<float>(decode_float(each, bits));
    }
    return table;
  };
  static const std::array tables{make(ptx::f16), make({ptx::Type::Kind::e4m3, 8}),
                                 make({ptx::Type::Kind::e5m2, 8})};
  return tables[type.bits == 16 ? 0 : type.kind == ptx::Type::Kind::e4m3 ? 1 : 2];
}

void read_numbers(std::span<const std::uint32_t> bits, ptx::Type type, float range,
                  Numbers& numbers) {
  using Kind = ptx::Type::Kind;
  numbers.values.resize(bits.size());
  numbers.scales.resize(bits.size());
  const bool has_wide_range = type.bits == 32 || type.kind == Kind::bfloat;
  if (has_wide_range) {
    const unsigned shift = 32U - type.bits;
    const std::uint32_t used = type.kind == Kind::tf32 ? 0xffff'e000 : ~0U;
    std::ranges::transform(bits, numbers.values.begin(), [=](std::uint32_t each) {
      return std::bit_cast<float>(each << shift & used);
    });
  } else {
    std::ranges::transform(
        bits, numbers.values.begin(),
        [table = table_of(type).data()](std::uint32_t each) { return table[each]; });
  }
  find_scales(numbers,
              has_wide_range            ? 0x1p-126F
              : type.kind == Kind::e4m3 ? 0x1p-6F
                                        : 0x1p-14F,
              range);
}

// One step for one row, into exact sums. Each term is a whole number of units, and less than 2^27.
LABRUN_VECTORISED void add_moderate(const TensorSum& sum, unsigned row, unsigned first,
                                    const Numbers& a, const Numbers& b, const Numbers& c,
                                    double* exact) {
  const unsigned n = sum.shape.n;
  const unsigned depth = sum.depth;
  const float* const a_values = &a.values[row * sum.shape.k + first];
  const float* const a_scales = &a.scales[row * sum.shape.k + first];
  const float* const b_values = &b.values[std::size_t{first} * n];
  const float* const b_scales = &b.scales[std::size_t{first} * n];
  const auto units_in_one = static_cast<float>(1U << sum.kept_bits);
  std::array<float, most_columns> per_unit;
  std::array<std::int32_t, most_columns> units;
  for (unsigned column = 0; column < n; ++column) {
    per_unit[column] = std::max(c.scales[std::size_t{row} * n + column], 0x1p-100F);
    units[column] = 0;
  }
  for (std::size_t k = 0; k < depth; k += 4) {
    for (std::size_t column = 0; column < n; ++column) {
      const auto scale = [&](std::size_t step) {
        return a_scales[k + step] * b_scales[(k + step) * n + column];
      };
      per_unit[column] = std::max(
          per_unit[column], std::max(std::max(scale(0), scale(1)), std::max(scale(2), scale(3))));
    }
  }
  for (unsigned column = 0; column < n; ++column) {
    per_unit[column] = units_in_one / per_unit[column];
  }
  for (std::size_t k = 0; k < depth; k += 4) {
    for (std::size_t column = 0; column < n; ++column) {
      const auto term = [&](std::size_t step) {
        return static_cast<std::int32_t>(a_values[k + step] * b_values[(k + step) * n + column] *
                                         per_unit[column]);
      };
      units[column] += term(0) + term(1) + term(2) + term(3);
    }
  }
  for (unsigned column = 0; column < n; ++column) {
    const auto old =
        static_cast<std::int32_t>(c.values[std::size_t{row} * n + column] * per_unit[column]);
    exact[column] = (static_cast<double>(units[column]) + old) * (1 / per_unit[column]);
  }
}

// The same for any numbers at all.
void add_extreme(const TensorSum& sum, unsigned row, unsigned first, const Numbers& a,
                 const Numbers& b, const Numbers& c, double* exact) {
  const auto [m, n, width] = sum.shape;
  for (unsigned column = 0; column < n; ++column) {
    double largest = std::max<double>(c.scales[row * n + column], 0x1p-300);
    for (unsigned k = first; k < first + sum.depth; ++k) {
      largest = std::max(largest, double{a.scales[row * width + k]} * b.scales[k * n + column]);
    }
    const double per_unit = (1U << sum.kept_bits) / std::min(largest, 0x1p300);
    double units = std::trunc(c.values[row * n + column] * per_unit);
    for (unsigned k = first; k < first + sum.depth; ++k) {
      units += std::trunc(double{a.values[row * width + k]} * b.values[k * n + column] * per_unit);
    }
    exact[column] = units / per_unit + 0.0;  // A zero is positive.
  }
}

// For sums that are zero or in a float's normal range.
LABRUN_VECTORISED void cut_to_floats(const double* exact, unsigned count, std::uint64_t kept,
                                     std::uint32_t* bits) {
  for (unsigned index = 0; index < count; ++index) {
    bits[index] = std::bit_cast<std::uint32_t>(static_cast<float>(
        std::bit_cast<double>(std::bit_cast<std::uint64_t>(exact[index]) & kept)));
  }
}

LABRUN_VECTORISED void add_integers(const TensorSum& sum, const std::uint32_t* a,
                                    const std::uint32_t* b, std::uint32_t* sums) {
  using Limits = std::numeric_limits<std::int32_t>;
  const auto [m, n, depth] = sum.shape;
  const std::uint32_t a_sign = sum.a_type.is_signed() ? 0x80 : 0;
  const std::uint32_t b_sign = sum.b_type.is_signed() ? 0x80 : 0;
  for (std::size_t row = 0; row < m; ++row) {
    std::array<std::uint32_t, most_columns> products{};
    for (std::size_t k = 0; k < depth; ++k) {
      const std::uint32_t factor = (a[row * depth + k] ^ a_sign) - a_sign;
      for (std::size_t column = 0; column < n; ++column) {
        products[column] += factor * ((b[k * n + column] ^ b_sign) - b_sign);
      }
    }
    for (std::size_t column = 0; column < n; ++column) {
      const std::int64_t total = std::int64_t{static_cast<std::int32_t>(sums[row * n + column])} +
                                 static_cast<std::int32_t>(products[column]);
      sums[row * n + column] = static_cast<std::uint32_t>(
          sum.saturates ? std::clamp<std::int64_t>(total, Limits::min(), Limits::max()) : total);
    }
  }
}

}  // namespace

void TensorSum::add_products(std::span<const std::uint32_t> a, std::span<const std::uint32_t> b,
                             std::span<std::uint32_t> sums) const {
  if (d_type.is_integer()) {
    add_integers(*this, a.data(), b.data(), sums.data());
    return;
  }
  thread_local std::array<Numbers, 3> numbers;  // Kept for their capacity.
  auto& [a_numbers, b_numbers, c_numbers] = numbers;
  read_numbers(a, a_type, 0x1p48F, a_numbers);
  read_numbers(b, b_type, 0x1p48F, b_numbers);
  const std::uint64_t kept = ~std::uint64_t{0} << (52 - std::min(kept_bits, 23U));
  std::array<double, most_columns> exact;
  for (unsigned first = 0; first < shape.k; first += depth) {
    read_numbers(sums, first == 0 ? c_type : d_type, 0x1p96F, c_numbers);
    const bool is_moderate =
        a_numbers.is_moderate && b_numbers.is_moderate && c_numbers.is_moderate;
    for (unsigned row = 0; row < shape.m; ++row) {
      (is_moderate ? add_moderate : add_extreme)(*this, row, first, a_numbers, b_numbers, c_numbers,
                                                 exact.data());
      std::uint32_t* const results = &sums[std::size_t{row} * shape.n];
      if (is_moderate && d_type == ptx::f32) {
        cut_to_floats(exact.data(), shape.n, kept, results);
        continue;
      }
      for (unsigned column = 0; column < shape.n; ++column) {
        const double value = exact[column];
        const bool is_cut = d_type == ptx::f32 && std::abs(value) < 0x1p128;
        results[column] = static_cast<std::uint32_t>(
            is_cut ? encode_float(d_type,
                                  std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) & kept),
                                  Rounding::zero)
                   : encode_float(d_type, value));
      }
    }
  }
}

}  // namespace labrun::sim
