#include "project/new_exercise.h"

#include <fmt/core.h>

#include <algorithm>

#include "compile/source_text.h"
#include "course/yaml_value.h"
#include "project/templates.h"
#include "support/error.h"
#include "support/files.h"
#include "support/lines.h"
#include "workspace/workspace.h"

namespace labrun {
namespace {

namespace fs = std::filesystem;

std::size_t indent_of(std::string_view line) {
  return line.find_first_not_of(' ');
}

bool holds_nothing(std::string_view line) {
  return trimmed(line).empty() || trimmed(line).starts_with('#');
}

std::string indented(std::string_view text, std::size_t indent, std::string_view line_end) {
  std::string result;
  for (const std::string_view line : lines_of(text)) {
    result.append(indent, ' ').append(line).append(line_end);
  }
  return result;
}

// The file with one more item at the end of a list. A YAML library would drop its comments.
Scaffold::File with_item(const fs::path& file, const YamlValue& list, std::string_view item) {
  const std::string old = read_file(file);
  const std::vector<std::string_view> lines = lines_of(old);
  const auto first = std::find_if_not(lines.begin() + list.line(), lines.end(), holds_nothing);
  if (first == lines.end() || !trimmed(*first).starts_with('-') ||
      list.items().front().line() == list.line()) {
    list.fail("labrun can add only to a list that has each item after a '-', not one in [ ].");
  }
  const std::size_t indent = indent_of(*first);
  auto last = first;
  bool is_spaced = false;
  for (auto line = first + 1; line != lines.end(); ++line) {
    const bool opens_item =
        indent_of(*line) == indent && trimmed(*line).starts_with('-') && !line->starts_with("---");
    if (opens_item || (!trimmed(*line).empty() && indent_of(*line) > indent)) {
      is_spaced = opens_item
                      ? std::any_of(last, line, [](auto one) { return trimmed(one).empty(); })
                      : is_spaced;
      last = line;
    } else if (!holds_nothing(*line)) {
      break;
    }
  }
  const std::size_t ending = old.find_first_of("\r\n");
  const std::string line_end = old.substr(ending, old.compare(ending, 2, "\r\n") == 0 ? 2 : 1);
  std::string added = line_end + (is_spaced ? line_end : "") + indented(item, indent, line_end);
  added.resize(added.size() - line_end.size());
  const auto offset = static_cast<std::size_t>(last->data() - old.data()) + last->size();
  return {fs::canonical(file), std::string(old).insert(offset, added), "now lists it", old};
}

void add_entry(Scaffold& scaffold, const Course& course, const Exercise& exercise) {
  const std::map<std::string, std::string> names{
      {"LAB", exercise.lab}, {"NAME", exercise.name}, {"GRADER", exercise.grader.stem().string()}};
  const std::string entry = filled("entry.yaml", names);
  const fs::path course_file = course.root / "course.yaml";
  const YamlValue manifest = YamlValue::load(course_file);
  const YamlValue& labs = manifest.at("labs");
  const Lab* const lab = course.find_lab(exercise.lab);
  if (lab == nullptr) {
    const std::string lab_file = fmt::format("labs/{}/lab.yaml", exercise.lab);
    scaffold.add({course.root / lab_file, filled("lab.yaml", names) + indented(entry, 2, "\n"),
                  "its lab, which is new"});
    scaffold.add(with_item(course_file, labs, "- file: " + lab_file));
    return;
  }
  const YamlValue& listed = labs.items().at(static_cast<std::size_t>(lab - course.labs.data()));
  if (const YamlValue* elsewhere = listed.find("file")) {
    const fs::path file = elsewhere->file_under(course.root);
    scaffold.add(with_item(file, YamlValue::load(file).at("exercises"), entry));
  } else {
    scaffold.add(with_item(course_file, listed.at("exercises"), entry));
  }
}

}  // namespace

Exercise exercise_to_add(const Course& course, const std::string& id) {
  const std::size_t slash = id.find('/');
  if (slash == std::string::npos) {
    throw Error("name the exercise with its lab, as in {}/{}.", course.labs.front().id, id);
  }
  Exercise exercise{.lab = id.substr(0, slash), .name = id.substr(slash + 1)};
  require_plain_name(exercise.lab, "a lab");
  require_plain_name(exercise.name, "an exercise");
  if (course.find_exercise(id) != nullptr) {
    throw Error("the course has {} already. Choose another name.", id);
  }
  const Workspace any;
  if (exercise.lab == projects_lab || exercise.lab == any.pictures_folder()) {
    throw Error("'{}' cannot name a lab, because workspaces keep their own {} there.", exercise.lab,
                exercise.lab);
  }
  exercise.grader = course.root / "graders" / (exercise.name + ".yaml");
  if (fs::exists(exercise.grader)) {
    exercise.grader.replace_filename(fmt::format("{}_{}.yaml", exercise.lab, exercise.name));
  }
  return exercise;
}

Scaffold add_exercise(const Course& course, const Exercise& exercise, const TriedProblem& tried,
                      const Source& baseline) {
  const Problem& problem = tried.problem;
  Scaffold scaffold;
  scaffold.add_source(course.starter_file(exercise), baseline, "the starter");
  scaffold.add(
      {course.lesson_file(exercise),
       filled("lesson.md", {{"NAME", exercise.name}, {"SIGNATURE", signature_of(problem)}}),
       "the lesson and its hints"});
  // With a first solution, `verify` would ask for one for every exercise.
  if (fs::is_directory(course.solutions_folder())) {
    Source solution = baseline;
    solution.text =
        "// TO WRITE: the solution. This is still the starter.\n" + with_plain_lines(baseline.text);
    scaffold.add_source(course.solutions_folder() / exercise.file(), solution, "the solution");
  }
  const fs::path reference = fs::path(exercise.grader).replace_extension(".cu");
  scaffold.add({exercise.grader,
                grader_text(problem, reference.filename().string(), tried.unreached),
                "its cases and tolerances"});
  scaffold.add_source(reference, baseline, "the reference, and the time to beat");
  add_entry(scaffold, course, exercise);
  scaffold.write([&] { load_problem(load_course(course.root).exercise(exercise.id())); });
  return scaffold;
}

}  // namespace labrun
