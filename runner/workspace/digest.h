// A digest of a student's file and its own headers, which ties a score to the text that earned it.
#pragma once

#include <string>

#include "model/result.h"

namespace labrun {

// Changes with any edit, but not with CRLF or a byte-order mark. It is no defence against forgery.
std::string digest_of(const SourceTexts& sources);

}  // namespace labrun
