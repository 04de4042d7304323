// Reads which matrix products a grader's cuBLAS baseline is made of.
#pragma once

#include <vector>

#include "course/problem.h"
#include "course/yaml_value.h"

namespace labrun {

// Those under the key `products`, or else the one of the first three buffers.
std::vector<Product> read_products(const YamlValue& grader, const Problem& problem);

}  // namespace labrun
