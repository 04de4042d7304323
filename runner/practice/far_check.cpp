#include "practice/far_check.h"

#include <fmt/core.h>

#include "practice/handing_in.h"
#include "remote/standards.h"
#include "support/wording.h"

namespace labrun {
namespace {

remote::OwnVerdict own_verdict_of(const Result& result) {
  remote::OwnVerdict own{
      .verdict = result.verdict, .points = result.points, .pending_points = result.pending_points};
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
  const std::string_view remedy = hands_in ? "To hand this file in, check it again later."
                                           : "For its speed, check again later.";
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
    const bool is_kept = hands_in && !answer.remark.empty();
    if (is_kept) {
      note_handed_in(request, *own);
    }
    if (hands_in && !is_kept) {
      notes.push_back(fmt::format("This file is not handed in, since {} refused it. {}",
                                  side.name(), answer.refusal));
    } else if (!answer.refusal.empty()) {
      notes.push_back(
          fmt::format("This file was not measured by {}. {}", side.name(), answer.refusal));
    } else if (answer.result && !is_judged && answer.result->error != local.error) {
      notes.push_back(fmt::format("This file could not be judged by {}. {}", side.name(),
                                  as_sentence(answer.result->error)));
    }
    if (!answer.remark.empty()) {
      notes.push_back(answer.remark);
    }
    // Any other check says so only once, when this workspace first hands the notebook in.
    if (exercise.worksheet || request.notebook_before.empty()) {
      if (std::string difference = notebook_difference(request, answer); !difference.empty()) {
        notes.push_back(std::move(difference));
      }
    }
    if (is_judged) {
      answer.result->judged_by = side.name();
      answer.result->prediction = local.prediction;
      return std::move(answer.result);
    }
  } catch (const remote::Away& cause) {
    notes.push_back(fmt::format(
        "There is no answer from {}: {}. So only the simulator here has run the file. {}",
        side.name(), cause.what(), remedy));
  } catch (const Error& obstacle) {
    notes.push_back(fmt::format("This file was not sent to {}. {}", side.name(), obstacle.what()));
  }
  return std::nullopt;
}

}  // namespace labrun
