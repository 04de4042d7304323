// An ExplainRequest: which element of which file's output to tell the story of.
#pragma once

#include <string>

#include "execute/check_request.h"
#include "model/explanation.h"

namespace labrun {

struct ExplainRequest {
  CheckRequest check;
  // "C[1][2]". With fewer indices than axes, or none, the first there that is wrong. If it is
  // empty, the first wrong element of any output.
  std::string element;
  // As a finding has it. With neither this nor `check.only_case`, the smallest case that fails.
  std::string test_case;
};

}  // namespace labrun
