#include "practice/handing_in.h"

#include <fmt/core.h>

#include <algorithm>

#include "remote/joining.h"
#include "remote/standards.h"
#include "support/files.h"
#include "support/json.h"
#include "support/lines.h"
#include "support/lists.h"
#include "support/sha256.h"
#include "support/wording.h"

namespace labrun {
namespace {

constexpr int handed_in_format = 1;

std::filesystem::path handed_in_file(const Workspace& workspace, const std::string& lab) {
  return workspace.record_file().replace_filename("handed-in") / (lab + ".json");
}

struct HandedInRecord {
  std::string notebook;  // The hash of the last that was handed in; empty if none was.
  std::string typed;     // The entries that were given since.
};

HandedInRecord read_record(const Workspace& workspace, const std::string& lab) {
  const Json json = json_in_file(handed_in_file(workspace, lab));
  return {string_at(json, "notebook"), string_at(json, "typed")};
}

void write_record(const Workspace& workspace, const std::string& lab,
                  const HandedInRecord& record) {
  write_file(handed_in_file(workspace, lab), compact_text({{"format", handed_in_format},
                                                           {"notebook", record.notebook},
                                                           {"typed", record.typed}}) +
                                                 "\n");
}

// Whether it is marked right or wrong. A prediction or a regime only has to be made.
bool is_marked(EntryKind kind) {
  return kind == EntryKind::answer || kind == EntryKind::flops || kind == EntryKind::bytes;
}

std::string plainly(const std::string& value) {
  return replaced(lower_case(value), " ", "");
}

std::shared_ptr<remote::FarSide> host_of(const Workspace& workspace) {
  const std::shared_ptr<remote::FarSide> side = remote::far_side_of(workspace, std::nullopt);
  return side && side->is_host() ? side : nullptr;
}

// Empty if each entry that is marked is the same in both.
std::string difference_in_words(const std::string& lab, const Notebook& own,
                                const Notebook& counted) {
  std::vector<std::string> others;
  for (const Notebook::Entry& entry : own.entries()) {
    const std::string there = counted.value(entry.kind, entry.subject);
    if (is_marked(entry.kind) && &entry == own.find(entry.kind, entry.subject) &&
        !entry.value.empty() && plainly(entry.value) != plainly(there)) {
      others.push_back(fmt::format("'{} {}: {}'", name_of(entry.kind), entry.subject, there));
    }
  }
  return others.empty()
             ? ""
             : fmt::format(
                   "The notebook of {} that counts differs from this workspace's. It has {}, which "
                   "you gave in a browser or another workspace. To change what counts, give the "
                   "value again: an answer with `labrun quiz --answer`, and a count with `labrun "
                   "worksheet` and --flops or --bytes.",
                   lab, listed(others, "and"));
}

// In a lab that is still open.
std::vector<std::string> lacks_in(const LabScore& lab, const Workspace& workspace,
                                  const ClassStanding& standing, const std::string& notebook) {
  std::vector<std::string> files;
  std::vector<std::string> untimed;  // The host may have these, and have found them slow.
  for (const ExerciseScore& score : lab.exercises) {
    const auto counted =
        std::ranges::find(standing.files, score.exercise->id(), &CountedFile::exercise);
    const int there =
        counted == standing.files.end() ? 0 : counted->points + counted->pending_points;
    if (!score.exercise->worksheet && score.points.earned + score.points.pending > there) {
      const bool only_speed_is_open = counted != standing.files.end() && counted->is_correct &&
                                      counted->pending_points == 0 && score.points.earned <= there;
      (only_speed_is_open ? untimed : files).push_back(score.exercise->id());
    }
  }
  std::vector<std::string> remarks;
  if (!files.empty()) {
    remarks.push_back(fmt::format("Your best work on {} is not handed in. Run: labrun check {}",
                                  listed(files, "and"), joined(files, " ")));
  }
  if (!untimed.empty()) {
    remarks.push_back(
        fmt::format("This workspace has no speed for {}, which may earn more than the host counts. "
                    "To hand it in and time it, run: labrun check {}",
                    listed(untimed, "and"), joined(untimed, " ")));
  }
  const std::string& id = lab.lab->id;
  const std::filesystem::path file = workspace.notebook_file(id);
  const Notebook own = Notebook::load(file);
  const Notebook counted(notebook, "");
  const bool has_gap = std::ranges::any_of(own.entries(), [&](const Notebook::Entry& entry) {
    return !entry.value.empty() && counted.find(entry.kind, entry.subject) == nullptr;
  });
  if (has_gap ||
      (!own.entries().empty() && sha256(read_file(file)) != read_record(workspace, id).notebook)) {
    remarks.push_back(fmt::format(
        "Your notebook of {} has changes that are not handed in. Check any file of that lab.", id));
  } else if (std::string difference = difference_in_words(id, own, counted); !difference.empty()) {
    remarks.push_back(std::move(difference));
  }
  return remarks;
}

}  // namespace

void add_notebook(remote::Request& request, const Workspace& workspace, const std::string& lab) {
  std::error_code absent;
  const std::filesystem::path file = workspace.notebook_file(lab);
  if (const std::uintmax_t size = std::filesystem::file_size(file, absent); !absent) {
    if (size > remote::max_notebook_bytes) {
      throw Error("{} is over the {} KiB that a host takes.", file.string(),
                  remote::max_notebook_bytes >> 10);
    }
    request.lab = lab;
    request.notebook = read_file(file);
    HandedInRecord record = read_record(workspace, lab);
    request.notebook_before = std::move(record.notebook);
    request.notebook_typed = std::move(record.typed);
  }
}

void note_handed_in(const remote::Request& request, const Workspace& workspace) {
  const std::string hash = sha256(request.notebook.value_or(""));
  if (!request.notebook || (hash == request.notebook_before && request.notebook_typed.empty())) {
    return;
  }
  try {
    // Another command may have moved the record on while this request waited in the queue.
    if (const HandedInRecord record = read_record(workspace, request.lab);
        record.notebook == request.notebook_before) {
      write_record(workspace, request.lab,
                   {hash, record.typed == request.notebook_typed ? "" : record.typed});
    }
  } catch (const Error&) {
    return;  // The same changes are then sent again.
  }
}

void note_typed(const Workspace& workspace, const std::string& lab, const std::string& typed) {
  if (typed.empty() || !host_of(workspace)) {
    return;
  }
  HandedInRecord record = read_record(workspace, lab);
  const Notebook given(typed, "");
  for (const Notebook::Entry& entry : given.entries()) {
    record.typed = Notebook(record.typed, "").text_with(entry.kind, entry.subject, entry.value);
  }
  write_record(workspace, lab, record);
}

void follow_notebook(const Workspace& workspace, const std::string& lab,
                     const std::string& counted) {
  const std::filesystem::path file = workspace.notebook_file(lab);
  const std::string own = std::filesystem::exists(file) ? read_file(file) : "";
  if (own != counted && (Notebook(own, "").entries().empty() ||
                         sha256(own) == read_record(workspace, lab).notebook)) {
    write_file(file, counted);
    write_record(workspace, lab, {sha256(counted)});
  }
}

std::string notebook_difference(const remote::Request& request, const remote::Answer& answer) {
  const auto counted = answer.notebooks.find(request.lab);
  return request.notebook && counted != answer.notebooks.end()
             ? difference_in_words(request.lab, {*request.notebook, ""}, {counted->second, ""})
             : "";
}

std::string hand_in_notebook(const Course& course, const Workspace& workspace,
                             const std::string& lab, const std::string& typed) {
  try {
    const std::shared_ptr<remote::FarSide> host = host_of(workspace);
    remote::Request request = remote::request_for(remote::Ask::save, course);
    if (host && lab != projects_lab) {
      note_typed(workspace, lab, typed);
      add_notebook(request, workspace, lab);
    }
    if (!request.notebook) {
      return "";
    }
    const remote::Answer answer = host->ask(request, {});
    if (!answer.refusal.empty()) {
      return "Your notebook is not handed in. " + answer.refusal;
    }
    note_handed_in(request, workspace);
    return notebook_difference(request, answer);
  } catch (const remote::Away& cause) {
    return fmt::format(
        "There is no answer from the host: {}. Your notebook is handed in with your next check in "
        "{}.",
        cause.what(), lab);
  } catch (const Error& failure) {
    return "Your notebook is not handed in. " + as_sentence(failure.what());
  }
}

std::optional<HandedIn> ask_what_is_handed_in(const Course& course, const Workspace& workspace,
                                              const Scoreboard& board) {
  const std::shared_ptr<remote::FarSide> host = host_of(workspace);
  if (!host) {
    return std::nullopt;
  }
  HandedIn handed_in;
  remote::Answer answer;
  try {
    answer = host->insist(remote::request_for(remote::Ask::standing, course));
    handed_in.standing = answer.standing;
  } catch (const Error& failure) {
    handed_in.remarks = {"labrun cannot tell what is handed in. " + as_sentence(failure.what())};
  }
  for (const LabScore& lab : board.labs) {
    if (handed_in.standing && !lab.lab->holds_projects() &&
        std::ranges::count(handed_in.standing->closed_labs, lab.lab->id) == 0) {
      std::ranges::move(
          lacks_in(lab, workspace, *handed_in.standing, answer.notebooks[lab.lab->id]),
          std::back_inserter(handed_in.remarks));
    }
  }
  return handed_in;
}

}  // namespace labrun
