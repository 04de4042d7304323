// A whole JSON document, as every command prints one.
#pragma once

#include <string>

#include "support/json.h"

namespace labrun {

inline std::string document(const Json& body) {
  constexpr int schema = 1;
  Json whole{{"schema", schema}};
  whole.update(body);
  return json_text(whole, 2) + "\n";
}

}  // namespace labrun
