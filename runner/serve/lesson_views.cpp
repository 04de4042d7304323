#include "serve/lesson_views.h"

#include <algorithm>

#include "compile/source.h"
#include "course/lesson.h"
#include "judge/worksheet.h"
#include "practice/experiments.h"
#include "practice/solutions.h"
#include "practice/standing.h"
#include "report/page_json.h"
#include "serve/notebook_fields.h"
#include "serve/workspace_files.h"
#include "support/error.h"
#include "workspace/projects.h"
#include "workspace/saved_pictures.h"

namespace labrun::serve {
namespace {

namespace fs = std::filesystem;

Json worksheet_json(const Workspace& workspace, const Exercise& exercise, const Problem& problem,
                    const Notebook& notebook) {
  return array_of(judge_worksheet(exercise, problem, notebook), [&](const WorksheetRow& row) {
    Json cells = array_of(worksheet_fields(exercise, row), [&](const Field& field) {
      return field_json(workspace, exercise.lab, notebook, field);
    });
    cells[2]["text"] = row.predicted ? name_of(*row.predicted) : "";
    return Json{
        {"case", row.label}, {"flops", cells[0]}, {"bytes", cells[1]}, {"regime", cells[2]}};
  });
}

// A project's fields hold only what no version has followed yet.
Json prediction_json(const Workspace& workspace, const Exercise& exercise, const Problem& problem,
                     const Notebook& notebook, const std::optional<ProjectWriteUp>& story) {
  Json percent = field_json(workspace, exercise.lab, notebook, prediction_field(exercise));
  Json hypothesis = field_json(workspace, exercise.lab, notebook, hypothesis_field(exercise));
  if (story) {
    percent["text"] = story->step.prediction ? percent["text"] : Json("");
    hypothesis["text"] = story->step.hypothesis;
  }
  const bool is_awaited = exercise.asks_prediction() &&
                          notebook.find(EntryKind::prediction, exercise.name) == nullptr &&
                          !has_been_timed(workspace, exercise);
  return {{"baseline", name_of(problem.baseline)},
          {"is_awaited", is_awaited},
          {"asks_hypothesis", exercise.on_ladder || exercise.is_project()},
          {"percent", percent},
          {"hypothesis", hypothesis}};
}

Json pictures_json(const Workspace& workspace, const fs::path& folder) {
  return array_of(saved_pictures(folder), [&](const SavedPicture& picture) -> Json {
    return {{"argument", picture.argument},
            {"stage", picture.stage},
            {"path", picture.file.lexically_relative(workspace.root).string()},
            {"version", version_of(stamp_of(picture.file))}};
  });
}

Json headers_json(const Workspace& workspace, const Exercise& exercise) {
  const fs::path file = inside(workspace, exercise.file());
  return array_of(fs::is_regular_file(file) ? read_source(file).headers : std::vector<Header>(),
                  [](const Header& header) { return header.name; });
}

Json solutions_json(const Course& course, const Workspace& workspace, const Exercise& exercise) {
  Json solutions = Json::array();
  if (has_ever_passed(workspace, exercise)) {
    for (const Rung& rung : exercise.rungs) {
      if (has_solution(course, exercise, rung)) {
        solutions.push_back({{"rung", rung.name}, {"text", solution_of(course, exercise, rung)}});
      }
    }
  }
  return solutions;
}

Json choice_of(const Question& question, const std::string& answer) {
  try {
    return letter_of(static_cast<std::size_t>(question.read_answer(answer)));
  } catch (const Error&) {
    return "";
  }
}

}  // namespace

Json exercise_json(const Course& course, const Workspace& workspace, const Exercise& exercise) {
  Lesson lesson = load_lesson(course, exercise);
  const std::size_t hints = lesson.hints.size();
  lesson.hints.resize(std::min(hints, read_bookmark(workspace).hints[exercise.id()]));
  const Notebook notebook = notebook_of(workspace, exercise.lab);
  const fs::path pictures = workspace.pictures_folder() / exercise.id();
  std::optional<ProjectWriteUp> story;
  if (exercise.is_project()) {
    story = story_of(exercise, workspace, read_history(workspace.history_file()));
  }
  // A mistake in a project's grader is in its ProjectWriteUp, and must not keep the page from its
  // files.
  const Problem problem = story && story->signature.empty() ? Problem() : load_problem(exercise);
  return {{"id", exercise.id()},
          {"lesson", story ? "" : lesson.text},
          {"hints", lesson.hints},
          {"hints_left", hints - lesson.hints.size()},
          {"solutions", solutions_json(course, workspace, exercise)},
          {"story", story ? story_json(*story) : Json()},
          {"headers", headers_json(workspace, exercise)},
          {"notes", story ? Json((fs::path(exercise.name) / project_notes).string()) : Json()},
          {"prediction", problem.timed && !exercise.worksheet
                             ? prediction_json(workspace, exercise, problem, notebook, story)
                             : Json()},
          {"worksheet", worksheet_json(workspace, exercise, problem, notebook)},
          {"pictures", pictures_json(workspace, pictures)},
          {"pictures_are_old",
           !pictures_are_of(digest_of_file(workspace.file_of(exercise)), pictures)}};
}

Json questions_json(const Course& course, const Workspace& workspace, const Lab& lab) {
  const Notebook notebook = notebook_of(workspace, lab.id);
  return array_of(load_questions(course, lab), [&](const Question& question) -> Json {
    const std::string answer = notebook.value(EntryKind::answer, question.id);
    Json field = field_json(workspace, lab.id, notebook, answer_field(question));
    if (!question.choices.empty()) {
      field["text"] = choice_of(question, answer);
    }
    const bool marked = question.key && !answer.empty();
    return {{"id", question.id},
            {"ask", question.ask},
            {"choices", question.choices},
            {"answer", field},
            {"right", marked ? Json(question.is_right(answer)) : Json()},
            {"explanation", marked ? Json(question.key->explanation) : Json()}};
  });
}

}  // namespace labrun::serve
