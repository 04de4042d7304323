#include "classroom/notebooks.h"

#include <algorithm>

#include "support/error.h"
#include "workspace/notebook.h"

namespace labrun::classroom {

// Each change reads the whole notebook again.
constexpr int most_merged_entries = 300;

std::string merged_notebook(const NotebookTexts& texts) {
  const std::string name(notebook_name);
  const Notebook counted(texts.counted, name);
  const Notebook after(texts.after, name);
  const bool lacks_none = std::ranges::all_of(counted.entries(), [&](const Notebook::Entry& entry) {
    return after.find(entry.kind, entry.subject) != nullptr;
  });
  if (lacks_none && (texts.counted == texts.before || counted.entries().empty())) {
    return texts.after;
  }
  const Notebook before(texts.before, name);
  const Notebook typed(texts.typed, name);
  std::string merged = texts.counted;
  int changes = 0;
  for (const Notebook::Entry& entry : after.entries()) {
    const std::string value = after.value(entry.kind, entry.subject);
    const std::string held = counted.value(entry.kind, entry.subject);
    const bool is_new =
        !typed.value(entry.kind, entry.subject).empty() ||
        (texts.before.empty() ? held.empty() : value != before.value(entry.kind, entry.subject));
    if (!is_new || value == held) {
      continue;
    }
    if (++changes > most_merged_entries) {
      throw Error("the notebook has too many new entries to be merged with your other one");
    }
    merged = Notebook(merged, name).text_with(entry.kind, entry.subject, value);
  }
  return merged;
}

}  // namespace labrun::classroom
