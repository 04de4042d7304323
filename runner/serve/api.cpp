#include "serve/api.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <climits>

#include "course/lesson.h"
#include "practice/standing.h"
#include "practice/starters.h"
#include "report/html_page.h"
#include "report/page_json.h"
#include "report/render_roofline.h"
#include "serve/backups.h"
#include "serve/drafts.h"
#include "serve/element_story.h"
#include "serve/lesson_views.h"
#include "serve/notebook_fields.h"
#include "serve/refusal.h"
#include "serve/workspace_files.h"
#include "support/files.h"
#include "support/lines.h"
#include "support/lists.h"
#include "support/wording.h"
#include "workspace/rooflines.h"

namespace labrun::serve {

const std::string& parameter(const Request& request, const std::string& name) {
  if (!request.query.contains(name)) {
    throw Refusal(Status::bad_request, fmt::format("The request lacks '{}'.", name));
  }
  return request.query.at(name);
}

const Exercise& exercise_in(const Request& request) {
  const std::string& id = parameter(request, "exercise");
  if (const Exercise* const exercise = request.course->find_exercise(id)) {
    return *exercise;
  }
  throw Refusal(Status::not_found, fmt::format("The course has no exercise '{}'.{}", id,
                                               suggestion(id, request.course->exercise_ids())));
}

const Lab& lab_in(const Request& request) {
  const std::string& id = parameter(request, "lab");
  if (const Lab* const named = request.course->find_lab(id)) {
    return *named;
  }
  throw Refusal(Status::not_found, fmt::format("The course has no lab '{}'.", id));
}

std::int64_t number_in(const Request& request, const std::string& name) {
  const std::string& typed = parameter(request, name);
  const std::int64_t number = number_from<std::int64_t>(typed).value_or(-1);
  if (number < 0) {
    throw Refusal(Status::bad_request, fmt::format("'{}' is not the number of a {}.", typed, name));
  }
  return number;
}

Reply lab_page(std::string_view data) {
  return {assemble_page(text_of(serve_files(), "lab.html"),
                        {{"report", report_files()}, {"lab", serve_files()}}, data),
          "text/html; charset=utf-8"};
}

namespace {

// With no name, the exercise's own.
std::filesystem::path file_in(const Request& request) {
  const Exercise& named = exercise_in(request);
  return request.query.contains("name") ? editable_file(named, request.query.at("name"))
                                        : named.file();
}

DraftVersion draft_in(const Request& request) {
  return {parameter(request, "subject"), parameter(request, "tab"), number_in(request, "time")};
}

Reply page(Services& lab, const Request& /*request*/) {
  return lab_page(document({{"workspace", lab.workspace.root.string()}}));
}

Reply status(Services& lab, const Request& /*request*/) {
  const LabStatus now = lab.checks.status();
  return {document({{"revision", now.revision},
                    {"drafts", version_of(stamps_in(drafts_folder(lab.workspace)))},
                    {"checking", or_null(now.checking)},
                    {"far_step", or_null(now.far_step)}})};
}

Reply overview(Services& lab, const Request& request) {
  const Course& course = *request.course;
  return {document(overview_json(overview_of(
      course, lab.workspace, scoreboard_of(course, lab.workspace), digests_in(lab.workspace))))};
}

Reply roofline(Services& lab, const Request& request) {
  const Selection selection{
      mapped(lab_in(request).exercises, [](const Exercise& one) { return &one; })};
  return {roofline_json(
      known_roofline(*request.course, lab.workspace, selection, digests_in(lab.workspace)))};
}

Reply exercise(Services& lab, const Request& request) {
  const Exercise& named = exercise_in(request);
  Json body = exercise_json(*request.course, lab.workspace, named);
  body["checked"] = parse_json(lab.checks.latest(named));
  return {document(body)};
}

Reply read_source_file(Services& lab, const Request& request) {
  const std::string bytes = read_text_file(lab.workspace, file_in(request));
  return {bytes, "application/octet-stream", version_of(bytes)};
}

// What it replaces is kept, unless that is the starter, or the page says that it `continues` its
// own last save.
Reply save_source_file(Services& lab, const Request& request) {
  const Exercise& named = exercise_in(request);
  const std::filesystem::path path = file_in(request);
  const std::filesystem::path starter = request.course->starter_file(named);
  const std::scoped_lock lock(lab.writing);
  const bool is_starter = path == named.file() && std::filesystem::exists(starter) &&
                          starter != lab.workspace.file_of(named) &&
                          version_of(read_file(starter)) == request.if_match;
  lab.checks.save(named, [&] {
    require_version(lab.workspace, path, request.if_match);
    save_with_backups(
        lab.workspace, path, request.body,
        is_starter || request.query.contains("continues") ? Replaced::drop : Replaced::keep);
  });
  return {.version = version_of(request.body)};
}

Reply reset(Services& lab, const Request& request) {
  const Exercise& named = exercise_in(request);
  const std::scoped_lock lock(lab.writing);
  lab.checks.save(named, [&] {
    require_version(lab.workspace, named.file(), request.if_match);
    reset_exercise(*request.course, lab.workspace, named);
    reset_headers(*request.course, lab.workspace, named);
  });
  return {};
}

Reply check(Services& lab, const Request& request) {
  const Exercise& named = exercise_in(request);
  read_text_file(lab.workspace, named.file());  // For its Refusal, which a Worker cannot pass on.
  return {lab.checks.check(named)};
}

Reply trace(Services& lab, const Request& request) {
  const Exercise& named = exercise_in(request);
  const auto line = static_cast<int>(std::min<std::int64_t>(number_in(request, "line"), INT_MAX));
  read_text_file(lab.workspace, named.file());
  return {trace_as_json(lab.tracing, lab.workspace, named, line)};
}

Reply explain(Services& lab, const Request& request) {
  const Exercise& named = exercise_in(request);
  read_text_file(lab.workspace, named.file());
  return {story_as_json(lab.tracing, lab.workspace, named,
                        {parameter(request, "at"), parameter(request, "case"),
                         static_cast<std::uint64_t>(number_in(request, "seed"))})};
}

Reply picture(Services& lab, const Request& request) {
  return {read_picture(lab.workspace, parameter(request, "path")), "image/png"};
}

Reply hint(Services& lab, const Request& request) {
  const Exercise& named = exercise_in(request);
  const std::scoped_lock lock(lab.writing);
  reveal_hint(lab.workspace, named, load_lesson(*request.course, named).hints.size());
  return exercise(lab, request);
}

Reply questions(Services& lab, const Request& request) {
  return {
      document({{"questions", questions_json(*request.course, lab.workspace, lab_in(request))}})};
}

// With an exercise named, the write is no save from outside, and draws no check of its own.
Reply notebook(Services& lab, const Request& request) {
  const std::scoped_lock lock(lab.writing);
  Json fields;
  const auto write = [&] {
    try {
      fields = write_fields(*request.course, lab.workspace, lab_in(request),
                            parse_json(request.body).at("changes"));
    } catch (const Json::exception& mistake) {
      throw Refusal(Status::bad_request, fmt::format("The body is not right: {}", mistake.what()));
    }
  };
  if (request.query.contains("exercise")) {
    lab.checks.save(exercise_in(request), write);
  } else {
    write();
  }
  return {document({{"fields", fields}})};
}

Reply drafts(Services& lab, const Request& /*request*/) {
  const std::scoped_lock lock(lab.writing);
  return {document({{"drafts", drafts_json(lab.workspace)}})};
}

Reply keep(Services& lab, const Request& request) {
  const std::scoped_lock lock(lab.writing);
  keep_draft(lab.workspace, {draft_in(request), parameter(request, "view"),
                             parameter(request, "base"), request.body});
  return {};
}

Reply withdraw(Services& lab, const Request& request) {
  const std::scoped_lock lock(lab.writing);
  withdraw_draft(lab.workspace, draft_in(request));
  return {};
}

Reply retire(Services& lab, const Request& request) {
  const std::scoped_lock lock(lab.writing);
  retire_draft(lab.workspace, draft_in(request));
  return {};
}

}  // namespace

std::span<const Route> routes() {
  static constexpr auto all = std::to_array<Route>({
      {Method::get, "/", page},
      {Method::get, "/api/status", status},
      {Method::get, "/api/overview", overview},
      {Method::get, "/api/roofline", roofline},
      {Method::get, "/api/exercise", exercise},
      {Method::get, "/api/file", read_source_file},
      {Method::put, "/api/file", save_source_file},
      {Method::post, "/api/reset", reset},
      {Method::post, "/api/check", check},
      {Method::get, "/api/trace", trace},
      {Method::get, "/api/explain", explain},
      {Method::get, "/api/picture", picture},
      {Method::post, "/api/hint", hint},
      {Method::get, "/api/questions", questions},
      {Method::post, "/api/notebook", notebook},
      {Method::get, "/api/drafts", drafts},
      {Method::post, "/api/draft/keep", keep},
      {Method::post, "/api/draft/withdraw", withdraw},
      {Method::post, "/api/draft/retire", retire},
  });
  return all;
}

}  // namespace labrun::serve
