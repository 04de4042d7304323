#include "practice/handing_in.h"

#include <fmt/core.h>

#include <algorithm>

#include "remote/joining.h"
#include "remote/standards.h"
#include "support/files.h"
#include "support/json.h"
#include "support/lists.h"
#include "support/sha256.h"
#include "support/wording.h"

namespace labrun {
namespace {

constexpr int handed_in_format = 1;

std::filesystem::path handed_in_file(const Workspace& workspace, const std::string& lab) {
  return workspace.record_file().replace_filename("handed-in") / (lab + ".json");
}

// Empty if there is no record, and then every entry of the notebook counts as changed.
std::string last_handed_in(const Workspace& workspace, const std::string& lab) {
  std::error_code absent;
  const std::filesystem::path file = handed_in_file(workspace, lab);
  const Json json = json_in(std::filesystem::is_regular_file(file, absent) ? read_file(file) : "");
  return json.contains("notebook") && json.at("notebook").is_string()
             ? json.at("notebook").get<std::string>()
             : "";
}

std::shared_ptr<remote::FarSide> host_of(const Workspace& workspace) {
  const std::shared_ptr<remote::FarSide> side = remote::far_side_of(workspace, std::nullopt);
  return side && side->is_host() ? side : nullptr;
}

// In a lab that is still open.
std::vector<std::string> lacks_in(const LabScore& lab, const Workspace& workspace,
                                  const ClassStanding& standing) {
  std::vector<std::string> files;
  for (const ExerciseScore& score : lab.exercises) {
    const auto counted =
        std::ranges::find(standing.files, score.exercise->id(), &CountedFile::exercise);
    const int there =
        counted == standing.files.end() ? 0 : counted->points + counted->pending_points;
    if (!score.exercise->worksheet && score.points.earned + score.points.pending > there) {
      files.push_back(score.exercise->id());
    }
  }
  std::vector<std::string> remarks;
  if (!files.empty()) {
    remarks.push_back(fmt::format("Your best work on {} is not handed in. Run: labrun check {}",
                                  listed(files, "and"), joined(files, " ")));
  }
  const std::string& id = lab.lab->id;
  if (const std::filesystem::path file = workspace.notebook_file(id);
      !Notebook::load(file).entries().empty() &&
      sha256(read_file(file)) != last_handed_in(workspace, id)) {
    remarks.push_back(fmt::format(
        "Your notebook of {} has changes that are not handed in. Check any file of that lab.", id));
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
    request.notebook_before = last_handed_in(workspace, lab);
  }
}

void note_handed_in(const remote::Request& request, const Workspace& workspace) {
  const std::string hash = sha256(request.notebook.value_or(""));
  if (!request.notebook || hash == request.notebook_before) {
    return;
  }
  try {
    write_file(handed_in_file(workspace, request.lab),
               compact_text({{"format", handed_in_format}, {"notebook", hash}}) + "\n");
  } catch (const Error&) {
    return;  // The same changes are then sent again.
  }
}

std::string hand_in_notebook(const Course& course, const Workspace& workspace,
                             const std::string& lab) {
  try {
    const std::shared_ptr<remote::FarSide> host = host_of(workspace);
    remote::Request request = remote::request_for(remote::Ask::save, course);
    if (host && lab != projects_lab) {
      add_notebook(request, workspace, lab);
    }
    if (!request.notebook) {
      return "";
    }
    if (const remote::Answer answer = host->ask(request, {}); !answer.refusal.empty()) {
      return "Your notebook is not handed in. " + answer.refusal;
    }
    note_handed_in(request, workspace);
    return "";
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
  try {
    handed_in.standing = host->insist(remote::request_for(remote::Ask::standing, course)).standing;
  } catch (const Error& failure) {
    handed_in.remarks = {"labrun cannot tell what is handed in. " + as_sentence(failure.what())};
  }
  for (const LabScore& lab : board.labs) {
    if (handed_in.standing && !lab.lab->holds_projects() &&
        std::ranges::count(handed_in.standing->closed_labs, lab.lab->id) == 0) {
      std::ranges::move(lacks_in(lab, workspace, *handed_in.standing),
                        std::back_inserter(handed_in.remarks));
    }
  }
  return handed_in;
}

}  // namespace labrun
