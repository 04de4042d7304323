// A student may write one lab's notebook both in the browser and in a terminal. The notebook that
// counts has each entry as it was last changed in either.
#pragma once

#include <string>

#include "model/result.h"

namespace labrun::classroom {

enum class Workplace { browser, terminal };

// `stored` has the notebook that counts under "", and the last text from each workplace. Returns
// the same after `text` has come.
SourceTexts with_notebook(SourceTexts stored, Workplace workplace, const std::string& text);

}  // namespace labrun::classroom
