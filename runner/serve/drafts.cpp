#include "serve/drafts.h"

#include <fmt/core.h>

#include <optional>

#include "serve/backups.h"
#include "serve/workspace_files.h"
#include "support/files.h"
#include "workspace/digest.h"

namespace labrun::serve {
namespace {

constexpr int draft_format = 1;

fs::path file_of(const Workspace& workspace, const DraftVersion& version) {
  return drafts_folder(workspace) / (digest_of({{version.subject, version.tab}}) + ".json");
}

Json json_of(const Draft& draft) {
  return {{"format", draft_format},   {"subject", draft.version.subject},
          {"tab", draft.version.tab}, {"time", draft.version.time},
          {"view", draft.view},       {"base", draft.base},
          {"text", draft.text}};
}

std::optional<Draft> read_draft(const fs::path& file) {
  if (file.extension() != ".json" || !fs::is_regular_file(file)) {
    return std::nullopt;
  }
  try {
    const Json stored = parse_json(read_file(file));
    if (stored.at("format") != draft_format) {
      refuse_newer_format(file);
    }
    return Draft{{stored.at("subject"), stored.at("tab"), stored.at("time")},
                 stored.at("view"),
                 stored.at("base"),
                 stored.at("text")};
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

bool is_overtaken(const Workspace& workspace, const DraftVersion& version) {
  const std::optional<Draft> stored = read_draft(file_of(workspace, version));
  return stored && stored->version.time > version.time;
}

}  // namespace

fs::path drafts_folder(const Workspace& workspace) {
  return workspace.record_file().replace_filename("drafts");
}

Json drafts_json(const Workspace& workspace) {
  Json drafts = Json::array();
  for (const fs::path& file : entries_of(drafts_folder(workspace))) {
    if (const std::optional<Draft> draft = read_draft(file)) {
      drafts.push_back(json_of(*draft));
    }
  }
  return drafts;
}

void keep_draft(const Workspace& workspace, const Draft& draft) {
  const std::string& subject = draft.version.subject;
  inside(workspace, subject.substr(0, subject.find('#')));
  if (!is_overtaken(workspace, draft.version)) {
    write_file(file_of(workspace, draft.version),
               json_text(json_of(draft), 2, JsonText::utf8) + "\n");
  }
}

void withdraw_draft(const Workspace& workspace, const DraftVersion& version) {
  if (!is_overtaken(workspace, version)) {
    fs::remove(file_of(workspace, version));
  }
}

void retire_draft(const Workspace& workspace, const DraftVersion& version) {
  const std::optional<Draft> draft = read_draft(file_of(workspace, version));
  if (!draft || draft->version.time > version.time) {
    return;
  }
  const std::size_t mark = version.subject.find('#');
  back_up_draft(workspace, version.subject.substr(0, mark),
                mark == std::string::npos
                    ? draft->text
                    : fmt::format("{}: {}\n", version.subject.substr(mark + 1), draft->text));
  fs::remove(file_of(workspace, version));
}

}  // namespace labrun::serve
