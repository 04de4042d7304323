#include "remote/standards.h"

#include <fmt/core.h>

#include <algorithm>

#include "compile/source.h"
#include "course/members.h"
#include "course/project_files.h"
#include "execute/compiled_reference.h"
#include "support/error.h"
#include "support/files.h"
#include "support/lines.h"
#include "support/lists.h"
#include "support/sha256.h"
#include "support/version.h"
#include "support/wording.h"

namespace labrun::remote {
namespace {

constexpr std::size_t hash_digits = 16;
constexpr std::size_t most_named = 3;
constexpr std::size_t longest_name = 200;

std::string hash_of_task(const Exercise& exercise, const Problem& problem) {
  std::vector<std::string> parts{signature_of(problem), std::string(name_of(problem.baseline)),
                                 problem.flops.text(), problem.bytes.text()};
  for (const Argument& argument : problem.arguments) {
    for (const Argument& part : parts_of(argument)) {
      const Tolerance& tolerance = part.tolerance;
      parts.push_back(fmt::format("{} {} {} {} {} {}", name_of(part.role), part.low, part.high,
                                  tolerance.absolute.text(), tolerance.relative.text(),
                                  text_of(tolerance.rms)));
      if (part.indices || part.value || part.order != Order::random) {
        parts.insert(parts.end(), {text_of(part.indices), text_of(part.value),
                                   std::string(name_of(part.order))});
      }
    }
    for (const Formula& extent : argument.shape) {
      parts.push_back(extent.text());
    }
  }
  for (const NamedCase& named : problem.named_cases) {
    parts.push_back(describe(problem, named.sizes));
    for (const auto& [name, range] : named.ranges) {
      parts.push_back(fmt::format("{} {} {}", name, range.low, range.high));
    }
    for (const auto& [name, absolute] : named.absolute) {
      parts.push_back(fmt::format("{} {}", name, absolute));
    }
  }
  for (const Case& one : problem.all_cases()) {
    parts.push_back(fmt::format("{} {}", one.integers, one.photo.filename().string()));
    for (const auto& [name, size] : one.sizes) {
      parts.push_back(fmt::format("{}={}", name, size));
    }
  }
  for (const Rung& rung : exercise.rungs) {
    parts.push_back(fmt::format("{} {} {}", rung.name, rung.points, rung.speed.has_value()));
    for (const EvidenceRule& rule : rung.evidence) {
      parts.insert(parts.end(), {rule.measure, text_of(rule.at_least), text_of(rule.at_most)});
    }
  }
  return sha256_of_parts(parts).substr(0, hash_digits);
}

std::string hash_of_reference(const Problem& problem) {
  if (is_compiled_reference(problem.reference)) {
    return "";
  }
  const Source reference = read_source(problem.reference);
  const std::string text = reference.text + joined(reference.headers, "", &Header::text);
  return sha256(replaced(text, "\r\n", "\n")).substr(0, hash_digits);
}

// One that lacks the reference's hash is the start of one that has it.
bool agree(const std::string& one, const std::string& other) {
  return std::min(one.size(), other.size()) >= hash_digits &&
         (one.starts_with(other) || other.starts_with(one));
}

std::string shortened(const std::string& name) {
  return name.substr(0, longest_name);
}

}  // namespace

std::string standard_of(const Exercise& exercise) {
  const Problem problem = load_problem(exercise);
  return hash_of_task(exercise, problem) + hash_of_reference(problem);
}

Standards standards_of(const Course& course) {
  Standards standards;
  for (const Exercise* exercise : course.exercises()) {
    if (!exercise->is_project()) {
      standards[exercise->id()] = standard_of(*exercise);
    }
  }
  return standards;
}

Request request_for(Ask ask, const Course& course, const Exercise* exercise) {
  Request request{.ask = ask, .version = std::string(labrun_version()), .course = course.title};
  if (exercise == nullptr) {
    return request;
  }
  request.exercise = exercise->id();
  if (exercise->is_project()) {
    request.project = {
        {std::string(project_grader), read_file(exercise->grader)},
        {std::string(project_record), read_file(exercise->project / project_record)}};
    const Problem problem = load_problem(*exercise);
    for (const std::filesystem::path& file : {problem.reference, problem.against}) {
      if (!file.empty()) {
        const Source source = read_source(file);
        request.project[file.filename()] = source.text;
        for (const Header& header : source.headers) {
          request.project[header.name] = header.text;
        }
      }
    }
  } else {
    request.standards[request.exercise] = standard_of(*exercise);
  }
  return request;
}

std::string mismatch_of(const Request& request, const Course& course, const Standards& own) {
  if (request.version != labrun_version()) {
    return fmt::format(
        "It runs labrun {}, and you have version {}. Install the same version on both.",
        labrun_version(), shortened(request.version));
  }
  constexpr std::string_view remedy =
      "Get the course that it has, and run `labrun init . --course DIR` in your workspace, which "
      "keeps your edits. If yours is the newer one, update the far side.";
  if (request.course != course.title) {
    return fmt::format("It has the course '{}', and yours is '{}'. {}", course.title,
                       shortened(request.course), remedy);
  }
  std::vector<std::string> differing;
  for (const auto& [exercise, standard] : request.standards) {
    if (!own.contains(exercise) || !agree(own.at(exercise), standard)) {
      differing.push_back(shortened(exercise));
    }
  }
  if (request.project.empty() && !request.sources.empty() &&
      !request.standards.contains(request.exercise)) {
    differing.push_back(shortened(request.exercise));
  }
  if (differing.size() > most_named) {
    const std::size_t more = differing.size() - most_named;
    differing.resize(most_named);
    differing.push_back(fmt::format("{} more", more));
  }
  return differing.empty() ? ""
                           : fmt::format("Its course differs from yours in {}. {}",
                                         listed(differing, "and"), remedy);
}

void require_sources(const SourceTexts& sources) {
  std::size_t bytes = 0;
  for (const auto& [name, text] : sources) {
    bytes += text.size();
    const bool is_header = name.ends_with(".h") || name.ends_with(".cuh") || name.ends_with(".hpp");
    if (!name.empty() && (!is_header || name.size() > longest_name ||
                          name.find_first_of(std::string_view("/\0", 2)) != std::string::npos)) {
      throw Error("'{}' is not the name of a header beside the file.", shortened(name));
    }
  }
  if (!sources.contains("")) {
    throw Error("The request has no file.");
  }
  if (bytes > max_source_bytes || sources.size() > max_source_headers + 1) {
    throw Error("A file with its headers may have {} MiB, and {} headers.", max_source_bytes >> 20,
                max_source_headers);
  }
}

}  // namespace labrun::remote
