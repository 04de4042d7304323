#include "practice/far_check.h"

#include <fmt/core.h>

#include "remote/joining.h"
#include "remote/standards.h"
#include "support/files.h"
#include "support/wording.h"

namespace labrun {
namespace {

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
  }
}

remote::OwnVerdict own_verdict_of(const Result& result) {
  remote::OwnVerdict own{result.verdict};
  if (const Finding* const first = result.findings.empty() ? nullptr : &result.findings.front()) {
    own.finding = Finding{first->kind, first->message, first->where};
  }
  return own;
}

}  // namespace

bool FarCheck::would_judge(const Result& local) const {
  return local.verdict != Verdict::failed && !exercise.worksheet &&
         !(exercise.is_project() && side.is_host());
}

std::optional<Result> FarCheck::send(const Result& local, std::vector<std::string>& notes,
                                     const StepReport& report) const {
  const bool judges = would_judge(local);
  const bool hands_in = own != nullptr && side.is_host() && !exercise.is_project();
  if (!judges && !hands_in) {
    if (exercise.is_project() && local.verdict != Verdict::failed) {
      notes.emplace_back(
          "A class's host times only its course's exercises. To time a project, join a machine "
          "that you can log in to: labrun join ssh://HOST");
    }
    return std::nullopt;
  }
  const std::string_view lack = hands_in ? "It may not be handed in." : "It has no speed yet.";
  try {
    using remote::Ask;
    remote::Request request = remote::request_for(!judges          ? Ask::save
                                                  : own != nullptr ? Ask::check
                                                                   : Ask::trial,
                                                  course, &exercise);
    request.sources = local.sources;
    request.seed = seed;
    request.sizes = sizes;
    remote::require_sources(request.sources);
    if (hands_in) {
      request.own_verdict = own_verdict_of(local);
      add_notebook(request, *own, exercise.lab);
    }
    remote::Answer answer = side.ask(request, report);
    const bool is_judged = answer.result && answer.result->verdict != Verdict::error;
    if (!answer.refusal.empty()) {
      notes.push_back(fmt::format("{} did not {} this file. {}", side.name(),
                                  judges ? "measure" : "keep", answer.refusal));
    } else if (answer.result && !is_judged && answer.result->error != local.error) {
      notes.push_back(fmt::format("{} could not judge this file. {}", side.name(),
                                  as_sentence(answer.result->error)));
    }
    if (!answer.remark.empty()) {
      notes.push_back(answer.remark);
    }
    if (is_judged) {
      answer.result->judged_by = side.name();
      answer.result->prediction = local.prediction;
      return std::move(answer.result);
    }
  } catch (const remote::Away& cause) {
    notes.push_back(fmt::format(
        "There is no answer from {}: {}. So this is the verdict of the simulator here. {} Check "
        "again later.",
        side.name(), cause.what(), lack));
  } catch (const Error& obstacle) {
    notes.push_back(fmt::format("This file was not sent to {}. {}", side.name(), obstacle.what()));
  }
  return std::nullopt;
}

std::string hand_in_notebook(const Course& course, const Workspace& workspace,
                             const std::string& lab) {
  try {
    const std::shared_ptr<remote::FarSide> side = remote::far_side_of(workspace, std::nullopt);
    if (side && side->is_host() && lab != projects_lab) {
      remote::Request request = remote::request_for(remote::Ask::save, course);
      add_notebook(request, workspace, lab);
      if (request.notebook) {
        side->insist(request);
      }
    }
    return "";
  } catch (const Error& failure) {
    return fmt::format("Your notebook is not handed in. {} Your next check in {} sends it again.",
                       as_sentence(failure.what()), lab);
  }
}

}  // namespace labrun
