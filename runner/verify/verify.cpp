#include "verify/verify.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "execute/compiled_reference.h"
#include "execute/gpu_process.h"
#include "model/error.h"
#include "verify/course_files.h"
#include "verify/mutants.h"
#include "verify/probe.h"
#include "verify/shipped_sources.h"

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
      throw Error(fmt::format("there is no usable GPU: {}. Use --backend sim.", reason.what()));
    }
    return "";
  }
}

class Verifier {
 public:
  Verifier(const Course& course, const VerifyOptions& options)
      : course_(course),
        options_(options),
        verification_{.gpu = find_gpu(options.backend), .seed = options.seed} {}

  Verification run() {
    const bool has_solutions = std::filesystem::is_directory(course_.solutions_folder());
    if (!has_solutions) {
      verification_.notes.emplace_back(
          "This course has no solutions/, so no solution or answer key was verified.");
    }
    std::error_code absent;
    if (std::ranges::any_of(std::filesystem::directory_iterator(course_.root / "graders", absent),
                            is_compiled_reference)) {
      verification_.notes.emplace_back(
          "Its references are compiled, so no grader was tried on an answer with one NaN.");
    }
    for (const Lab& lab : course_.labs) {
      for (const Exercise& exercise : lab.exercises) {
        if (names(options_, lab.id) || names(options_, exercise.id())) {
          add_exercise(exercise, has_solutions);
        }
      }
      if (names(options_, lab.id)) {
        verification_.claims.push_back(check_questions(course_, lab, has_solutions));
        if (!options_.only.empty()) {
          verification_.claims.push_back(check_files(course_, &lab));
        }
      }
    }
    if (options_.only.empty()) {
      verification_.claims.push_back(check_files(course_, nullptr));
    }
    std::ranges::move(run_probes(probes_, options_.progress),
                      std::back_inserter(verification_.claims));
    return verification_;
  }

 private:
  void add_exercise(const Exercise& exercise, bool has_solutions) {
    ++verification_.exercises;
    verification_.claims.push_back(check_lesson(course_, exercise));
    std::ranges::move(check_drafts(course_, exercise), std::back_inserter(verification_.claims));
    const Conditions conditions{&course_, options_.seed, !verification_.gpu.empty(), options_.card};
    probes_.push_back(starter_probe(conditions, exercise));
    if (has_solutions) {
      std::ranges::move(solution_probes(conditions, exercise), std::back_inserter(probes_));
    }
    // What is rejected depends on the grader alone.
    if (graders_.insert(exercise.grader).second) {
      probes_.push_back(mutant_probe(conditions, exercise));
    }
  }

  const Course& course_;
  const VerifyOptions& options_;
  Verification verification_;
  std::vector<Probe> probes_;
  std::set<std::filesystem::path> graders_;
};

}  // namespace

Verification verify(const Course& course, const VerifyOptions& options) {
  VerifyOptions resolved = options;
  resolve(course, resolved.only);
  return Verifier(course, resolved).run();
}

}  // namespace labrun
