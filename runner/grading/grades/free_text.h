// Lets an adjustment's reason be an ordinary sentence, though YAML gives , ? : and # a meaning.
#pragma once

#include <string>
#include <string_view>

namespace labrun::grading {

// The same lines, with quotes around each reason, name and path that has none.
std::string with_free_text_quoted(std::string_view yaml);

}  // namespace labrun::grading
