// What a function does with the result of one of its instructions.
#pragma once

#include "ptx/module.h"

namespace labrun::sim {

// Copies and conversions of the result count as the result.
struct ResultUse {
  bool compared = false;
  bool returned = false;
  bool otherwise = false;

  bool any() const { return compared || returned || otherwise; }
};

// `producer` is one of the function's own instructions: a load, an atomic or a call.
ResultUse use_of_result(const ptx::Function& function, const ptx::Instruction& producer);

}  // namespace labrun::sim
