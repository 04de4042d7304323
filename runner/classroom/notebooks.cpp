#include "classroom/notebooks.h"

#include <utility>

#include "support/error.h"
#include "workspace/notebook.h"

namespace labrun::classroom {

// Each change reads the whole notebook again.
constexpr int most_merged_entries = 300;

SourceTexts with_notebook(SourceTexts stored, Workplace workplace, const std::string& text) {
  const bool is_browser = workplace == Workplace::browser;
  const std::string name(notebook_name);
  const Notebook before(std::exchange(stored[is_browser ? "browser" : "terminal"], text), name);
  std::string& merged = stored[""];
  if (!stored.contains(is_browser ? "terminal" : "browser")) {
    merged = text;
    return stored;
  }
  const Notebook after(text, name);
  int changes = 0;
  for (const Notebook::Entry& entry : after.entries()) {
    const std::string value = after.value(entry.kind, entry.subject);
    if (value == before.value(entry.kind, entry.subject)) {
      continue;
    }
    if (++changes > most_merged_entries) {
      throw Error("the notebook has too many new entries to be merged with your other one");
    }
    merged = Notebook(merged, name).text_with(entry.kind, entry.subject, value);
  }
  return stored;
}

}  // namespace labrun::classroom
