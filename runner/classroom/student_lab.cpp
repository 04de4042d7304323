#include "classroom/student_lab.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "compile/source.h"
#include "grading/formats/archive.h"
#include "practice/handing_in.h"
#include "practice/solutions.h"
#include "practice/starters.h"
#include "report/json_document.h"
#include "serve/refusal.h"
#include "support/files.h"
#include "workspace/history.h"
#include "workspace/rooflines.h"

namespace labrun::classroom {
namespace {

using serve::Refusal;
using serve::Status;

constexpr std::uintmax_t bytes_of_a_file = 4096;
constexpr std::uintmax_t bytes_between_counts = std::uintmax_t{1} << 20;

// The class's queue, as the far side of one student's checks.
class QueueSide : public remote::FarSide {
 public:
  QueueSide(Classroom& room, class_db::Account student)
      : FarSide("the class's host"), room_(&room), student_(std::move(student)) {}

  bool is_host() const override { return true; }

  remote::Answer ask(const remote::Request& request, const StepReport& report) override {
    return room_->answer(student_, request, report);
  }

 private:
  Classroom* room_;
  class_db::Account student_;
};

// The lab's routes find solutions and keys only under the course's root. So with a root that has
// none, no route can give one away, whatever is added to them.
Course without_solutions(Course course, const fs::path& root) {
  fs::create_directories(root);
  for (const fs::path& part : {course.labs_folder(), recordings_file(course)}) {
    const fs::path link = root / part.filename();
    std::error_code absent;
    if (fs::read_symlink(link, absent) != part) {
      fs::remove(link);
      fs::create_symlink(part, link);
    }
  }
  course.root = root;
  return course;
}

// Unlike on a student's own machine, a rung whose speed is not measured has not earned its
// solution.
Json earned_solutions(const Course& course, const Workspace& workspace, const Exercise& exercise) {
  std::size_t earned = 0;
  for (const Attempt& attempt : read_history(workspace.history_file())) {
    if (attempt.exercise == exercise.id() && attempt.verdict == Verdict::passed) {
      const auto open = std::ranges::find_if(exercise.rungs, [&](const Rung& rung) {
        return !attempt.rungs.contains(rung.name) ||
               attempt.rungs.at(rung.name) != RungState::passed;
      });
      earned = std::max(earned, static_cast<std::size_t>(open - exercise.rungs.begin()));
    }
  }
  Json solutions = Json::array();
  for (const Rung& rung : std::span(exercise.rungs).first(earned)) {
    if (has_solution(course, exercise, rung)) {
      solutions.push_back({{"rung", rung.name}, {"text", solution_of(course, exercise, rung)}});
    }
  }
  return solutions;
}

std::uintmax_t bytes_under(const fs::path& folder) {
  std::uintmax_t bytes = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    std::error_code not_a_file;
    const std::uintmax_t size = entry.file_size(not_a_file);
    bytes += bytes_of_a_file + (not_a_file ? 0 : size);
  }
  return bytes;
}

}  // namespace

struct StudentLabs::OpenLab {
  std::int64_t student = 0;
  std::mutex starting;
  Workspace workspace;
  std::optional<serve::LiveCourse> course;
  std::unique_ptr<serve::Services> services;

  std::mutex saving;   // Over a save and its hand-in, and for `uncounted_bytes`.
  std::mutex running;  // So that one student takes one of the shared simulators at most.
  std::uintmax_t uncounted_bytes = bytes_between_counts;

  void require_room(std::size_t more) {
    if ((uncounted_bytes += more + bytes_of_a_file) < bytes_between_counts) {
      return;
    }
    if (bytes_under(workspace.root) > most_workspace_bytes) {
      throw Refusal(Status::too_large,
                    fmt::format("Your workspace has the {} MiB that the host allows. Download it, "
                                "and tell your instructor.",
                                most_workspace_bytes >> 20));
    }
    uncounted_bytes = 0;
  }
};

StudentLabs::StudentLabs(Classroom& room, fs::path state)
    : room_(&room),
      state_(std::move(state)),
      open_course_(without_solutions(room.course(), state_ / "course")),
      checking_(std::max(2U, default_workers())),
      tracing_(std::max(2U, default_workers() / 2)) {}

StudentLabs::~StudentLabs() = default;

StudentLabs::OpenLab& StudentLabs::lab_of(const class_db::Account& student) {
  std::unique_lock lock(turn_);
  std::unique_ptr<OpenLab>& slot = labs_[student.number];
  if (!slot) {
    slot = std::make_unique<OpenLab>();
  }
  OpenLab& lab = *slot;
  lock.unlock();

  const std::scoped_lock start(lab.starting);
  if (!lab.services) {
    lab.student = student.number;
    lab.workspace =
        stock_workspace(room_->course(), state_ / "workspaces" / std::to_string(student.number))
            .workspace;
    serve::LiveCourse& course = lab.course.emplace(open_course_, lab.workspace);
    // std::make_unique cannot fill an aggregate whose members do not move.
    lab.services.reset(new serve::Services{// NOLINT(modernize-make-unique)
                                           course,
                                           lab.workspace,
                                           {course, lab.workspace, std::nullopt, checking_,
                                            std::make_shared<QueueSide>(*room_, student)},
                                           tracing_});
  }
  return lab;
}

serve::Reply StudentLabs::answer(const class_db::Account& student, const serve::Route& route,
                                 serve::Request request) {
  OpenLab& lab = lab_of(student);
  request.course = lab.course.value().now();
  const std::string_view path = route.path;
  if (path == "/api/questions" || path == "/api/notebook") {
    show_counted_notebook(lab, lab_in(request).id);
  } else if (path == "/api/exercise" || path == "/api/check") {
    show_counted_notebook(lab, exercise_in(request).lab);
  }
  std::unique_lock saving(lab.saving, std::defer_lock);
  std::unique_lock running(lab.running, std::defer_lock);
  if (route.method != serve::Method::get && path != "/api/draft/withdraw") {
    saving.lock();
    lab.require_room(request.body.size());
  }
  if (path == "/api/check" || path == "/api/trace" || path == "/api/explain") {
    saving = {};
    if (path != "/api/check") {
      running.lock();
    }
  }
  serve::Reply reply = route.answer(*lab.services, request);
  if (saving) {
    hand_in(lab, path, request);
  }
  if (path == "/api/questions") {
    Json body = parse_json(reply.body);
    body["is_closed"] = room_->closed_labs().contains(lab_in(request).id);
    reply.body = compact_text(body);
  } else if (path == "/api/exercise" || path == "/api/hint") {
    Json body = parse_json(reply.body);
    body["solutions"] = earned_solutions(room_->course(), lab.workspace, exercise_in(request));
    reply.body = compact_text(body);
  }
  return reply;
}

// So the page shows the answers that count, wherever they were given.
void StudentLabs::show_counted_notebook(OpenLab& lab, const std::string& subject) {
  const std::scoped_lock lock(lab.saving);
  if (const auto counted = class_db::counted_notebook(room_->database(), lab.student, subject)) {
    follow_notebook(lab.workspace, subject, *counted);
  }
}

// In a closed lab the student may still save in the workspace.
void StudentLabs::hand_in(OpenLab& lab, std::string_view path, const serve::Request& request) {
  if (path == "/api/notebook") {
    const Lab& named = lab_in(request);
    if (!room_->closed_labs().contains(named.id)) {
      remote::Request handed;
      add_notebook(handed, lab.workspace, named.id);
      // Nothing but the page writes this notebook, so the first that is handed in was just typed.
      handed.notebook_typed = handed.notebook_before.empty() ? handed.notebook.value_or("") : "";
      room_->keep_notebook(lab.student, handed);
      note_handed_in(handed, lab.workspace);
    }
  } else if (path == "/api/reset" || path == "/api/file") {
    const Exercise& named = exercise_in(request);
    if (!room_->closed_labs().contains(named.lab)) {
      room_->keep_file(lab.student, named, texts_of(read_source(lab.workspace.file_of(named))));
    }
  }
}

serve::Reply StudentLabs::download(const class_db::Account& student) {
  OpenLab& lab = lab_of(student);
  const std::scoped_lock lock(lab.saving);
  const fs::path file = lab.workspace.root.string() + ".zip";
  grading::ZipWriter zip(file);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(lab.workspace.root)) {
    if (entry.is_regular_file() && entry.path().extension() != ".tmp") {
      zip.add("cuda" / entry.path().lexically_relative(lab.workspace.root), read_file(entry));
    }
  }
  zip.finish();
  serve::Reply reply{read_file(file), "application/zip"};
  fs::remove(file);
  return reply;
}

}  // namespace labrun::classroom
