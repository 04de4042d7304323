// A student may write one lab's notebook in the browser and in any number of workspaces. The
// notebook that counts has each entry as it was last changed in any of them.
#pragma once

#include <string>

namespace labrun::classroom {

struct NotebookTexts {
  std::string counted;  // So far.
  std::string before;   // What this workspace last handed in; empty if that is not known.
  std::string after;    // What it hands in now.
  std::string typed;    // The entries of that which the student has typed since `before`.
};

// An entry that `after` lacks stays, so that a new or damaged notebook takes nothing away. With no
// `before`, an entry that was not typed may be of any age, so it only fills a gap.
std::string merged_notebook(const NotebookTexts& texts);

}  // namespace labrun::classroom
