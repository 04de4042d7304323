// The arithmetic of timing: typical times, when to stop sampling, and what no GPU can beat.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "model/hardware.h"

namespace labrun::gpu {

// Times in milliseconds. The statistics need at least one.
class Samples {
 public:
  void add(double ms);

  std::size_t count() const { return sorted_.size(); }
  double median() const { return quantile(0.5); }

  // The mean, without outliers. A short kernel's times fall into two groups about 1% apart, and the
  // median would jump from one to the other.
  double typical() const;

  // The interquartile range, and the standard error of the median, as fractions of the median.
  double spread() const;
  double uncertainty() const;

 private:
  double quantile(double fraction) const;

  std::vector<double> sorted_;
};

// Whether to stop, after sampling for `seconds`. `pass_marks` are percentages of the baseline.
bool sampled_enough(const Samples& student, const Samples& baseline,
                    std::span<const double> pass_marks, double seconds);

// A time under this cannot be real. `element_bytes` is the size of the numbers multiplied.
double fastest_possible_ms(const DeviceProperties& device, double flops, double bytes,
                           std::size_t element_bytes);

}  // namespace labrun::gpu
