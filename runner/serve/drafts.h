// Drafts: text that has been typed in the page and not saved yet, kept in .labrun/drafts. Each tab
// has drafts of its own, so that no tab can write over another's.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "report/json_document.h"
#include "workspace/workspace.h"

namespace labrun::serve {

// One version of one tab's draft.
struct DraftVersion {
  // A file's path in the workspace; for an entry of a notebook, then '#' and the entry's name.
  std::string subject;
  std::string tab;
  std::int64_t time = 0;  // By the tab's clock. It rises with each version.
};

struct Draft {
  DraftVersion version;
  std::string view;  // Of the page, where it was typed.
  std::string base;  // The version of the subject that the typing began from.
  std::string text;
};

std::filesystem::path drafts_folder(const Workspace& workspace);

// A damaged one is passed over.
Json drafts_json(const Workspace& workspace);

// Requests may arrive in any order, so none of these three touches a later version.
void keep_draft(const Workspace& workspace, const Draft& draft);
// For the draft's own tab, once it has saved the text or undone the typing.
void withdraw_draft(const Workspace& workspace, const DraftVersion& version);
// Moves it to the backups.
void retire_draft(const Workspace& workspace, const DraftVersion& version);

}  // namespace labrun::serve
