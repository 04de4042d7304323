#include "serve/notebook_fields.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "course/typed_values.h"
#include "judge/worksheet.h"
#include "serve/backups.h"
#include "serve/refusal.h"
#include "serve/workspace_files.h"
#include "support/lines.h"

namespace labrun::serve {
namespace {

std::filesystem::path path_of_notebook(const Workspace& workspace, const std::string& lab) {
  return workspace.notebook_file(lab).lexically_relative(workspace.root);
}

std::string subject_of(const Workspace& workspace, const std::string& lab, const Field& field) {
  return fmt::format("{}#{} {}", path_of_notebook(workspace, lab).string(), name_of(field.kind),
                     field.subject);
}

std::map<std::string, Field> fields_of(const Course& course, const Workspace& workspace,
                                       const Lab& lab) {
  std::map<std::string, Field> fields;
  const auto add = [&](const Field& field) {
    fields[subject_of(workspace, lab.id, field)] = field;
  };
  for (const Question& question : load_questions(course, lab)) {
    add(answer_field(question));
  }
  for (const Exercise& exercise : lab.exercises) {
    add(prediction_field(exercise));
    add(hypothesis_field(exercise));
    if (exercise.worksheet) {
      for (const WorksheetRow& row : judge_worksheet(exercise, load_problem(exercise), {})) {
        std::ranges::for_each(worksheet_fields(exercise, row), add);
      }
    }
  }
  return fields;
}

// What the student typed is at fault, and not the server.
void require_readable(const Field& field, const std::string& text) {
  try {
    if (text.find('\0') != std::string::npos) {
      throw Error("it holds a character that is not text.");
    }
    if (!text.empty()) {
      field.check(text);
    }
  } catch (const Error& mistake) {
    throw Refusal(Status::bad_request, fmt::format("{}: {}", field.label, mistake.what()));
  }
}

}  // namespace

Field answer_field(const Question& question) {
  return {EntryKind::answer, question.id, "Your answer",
          [question](const std::string& text) { question.read_answer(text); }};
}

Field prediction_field(const Exercise& exercise) {
  return {EntryKind::prediction, exercise.name, "Your prediction", read_prediction};
}

Field hypothesis_field(const Exercise& exercise) {
  return {EntryKind::hypothesis, exercise.name, "Your hypothesis", [](const std::string&) {}};
}

std::vector<Field> worksheet_fields(const Exercise& exercise, const WorksheetRow& row) {
  const std::string subject = worksheet_subject(exercise, row.label);
  const auto count = [sizes = row.sizes](const std::string& text) { read_number(text, sizes); };
  return {{EntryKind::flops, subject, "The FLOPs with " + row.label, count},
          {EntryKind::bytes, subject, "The bytes with " + row.label, count},
          {EntryKind::regime, subject, "The regime with " + row.label, read_regime}};
}

Notebook notebook_of(const Workspace& workspace, const std::string& lab) {
  return Notebook::load(inside(workspace, path_of_notebook(workspace, lab)));
}

Json field_json(const Workspace& workspace, const std::string& lab, const Notebook& notebook,
                const Field& field) {
  const std::string text = notebook.value(field.kind, field.subject);
  return {{"subject", subject_of(workspace, lab, field)},
          {"text", text},
          {"version", version_of(text)}};
}

Json write_fields(const Course& course, const Workspace& workspace, const Lab& lab,
                  const Json& changes) {
  const std::map<std::string, Field> fields = fields_of(course, workspace, lab);
  const std::filesystem::path path = path_of_notebook(workspace, lab.id);
  Notebook notebook = notebook_of(workspace, lab.id);
  std::string whole;
  Replaced replaced = Replaced::drop;
  Json written = Json::array();
  for (const Json& change : changes) {
    const auto found = fields.find(change.at("subject").get<std::string>());
    if (found == fields.end()) {
      throw Refusal(Status::not_found, fmt::format("{} does not ask for that.", lab.id));
    }
    const Field& field = found->second;
    const std::string text(trimmed(change.at("text").get<std::string>()));
    require_readable(field, text);
    const std::string old = notebook.value(field.kind, field.subject);
    if (version_of(old) != change.at("replaces").get<std::string>()) {
      throw Refusal(Status::changed_on_disk,
                    fmt::format("{} has changed in {}.", field.label, path.string()));
    }
    if (!old.empty() && old != text && !change.value("continues", false)) {
      replaced = Replaced::keep;
    }
    whole = notebook.text_with(field.kind, field.subject, text);
    notebook = Notebook(whole, path.string());
    if (notebook.find(field.kind, field.subject) == nullptr) {
      throw Refusal(Status::too_large,
                    fmt::format("{} would make {} too long.", field.label, path.string()));
    }
    written.push_back(field_json(workspace, lab.id, notebook, field));
  }
  if (!written.empty()) {
    save_with_backups(workspace, path, whole, replaced);
  }
  return written;
}

}  // namespace labrun::serve
