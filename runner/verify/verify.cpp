#include "verify/verify.h"

#include <algorithm>

#include "execute/compiled_reference.h"
#include "execute/gpu_process.h"
#include "support/error.h"
#include "verify/course_files.h"
#include "verify/probe.h"

namespace labrun {
namespace {

bool names(const VerifyOptions& options, const std::string& id) {
  return options.only.empty() || std::ranges::count(options.only, id) > 0;
}

// Each name becomes the id of a lab or of an exercise.
void resolve(const Course& course, std::vector<std::string>& typed_names) {
  for (std::string& typed : typed_names) {
    std::filesystem::path path = (std::filesystem::path(typed) / "").parent_path();
    if (const Lab* lab = course.find_lab(path.filename().string())) {
      typed = lab->id;
    } else {
      typed = course.exercise(path.replace_extension().string()).id();
    }
  }
}

std::string find_gpu(std::optional<Backend> backend) {
  try {
    return backend == Backend::sim ? "" : GpuProcess().properties().name;
  } catch (const Error& reason) {
    if (backend == Backend::gpu) {
      throw Error("there is no usable GPU: {}. Use --backend sim.", reason.what());
    }
    return "";
  }
}

}  // namespace

Verification verify(const Course& course, VerifyOptions options) {
  resolve(course, options.only);
  Verification verification{.gpu = find_gpu(options.backend), .seed = options.seed};
  std::vector<const Exercise*> exercises;
  const bool has_solutions = std::filesystem::is_directory(course.solutions_folder());
  if (!has_solutions) {
    verification.notes.emplace_back(
        "This course has no solutions/, so no solution or answer key was verified.");
  }
  std::error_code absent;
  if (std::ranges::any_of(std::filesystem::directory_iterator(course.root / "graders", absent),
                          is_compiled_reference)) {
    verification.notes.emplace_back(
        "Its references are compiled, so labrun could not test that the graders reject an output "
        "with one NaN.");
  }
  for (const Lab& lab : course.labs) {
    for (const Exercise& exercise : lab.exercises) {
      if (names(options, lab.id) || names(options, exercise.id())) {
        exercises.push_back(&exercise);
        verification.claims.push_back(check_lesson(course, exercise));
        std::ranges::move(check_drafts(course, exercise), std::back_inserter(verification.claims));
      }
    }
    if (names(options, lab.id)) {
      verification.claims.push_back(check_questions(course, lab, has_solutions));
      if (!options.only.empty()) {
        verification.claims.push_back(check_files(course, &lab));
      }
    }
  }
  if (options.only.empty()) {
    verification.claims.push_back(check_files(course, nullptr));
  }
  verification.exercises = exercises.size();
  const Conditions conditions{&course, options.seed, !verification.gpu.empty(), options.card};
  std::ranges::move(run_probes(conditions, exercises, options.progress),
                    std::back_inserter(verification.claims));
  return verification;
}

}  // namespace labrun
