#include "verify/mutants.h"

#include <fmt/core.h>

#include <span>

#include "course/members.h"
#include "execute/check_runner.h"
#include "execute/compiled_reference.h"
#include "execute/trial.h"
#include "support/embedded_file.h"
#include "support/error.h"
#include "support/lists.h"
#include "verify/probe.h"

namespace labrun {

std::span<const EmbeddedFile> verify_files();

namespace {

class Mutator {
 public:
  Mutator(const Exercise& exercise, std::uint64_t seed)
      : problem_(load_problem(exercise)), reference_(read_source(problem_.reference)), seed_(seed) {
    // Mutants are plain CUDA, whatever the exercise teaches.
    problem_.gpu_only = false;
  }

  void decide(Claim& claim) const {
    if (!rejects_on_some_case([](const Case&) { return std::string(); })) {
      claim.faults.emplace_back("It accepts a solve that does nothing.");
    }
    if (!rejects_on_some_case([&](const Case& one) { return zeroing(one); })) {
      claim.faults.emplace_back("It accepts an output of all zeros. Make its tolerances smaller.");
    }
    for (const Argument& output : buffers_of(problem_)) {
      // This mutant is made of the reference's source, which a student edition lacks.
      if (is_result(output) && !is_compiled_reference(problem_.reference) &&
          !rejects(spoiling(output), problem_.round, true)) {
        claim.faults.push_back(fmt::format(
            "It accepts an answer with {} in '{}'.",
            is_floating(output.type) ? "one NaN" : "one very wrong element", output.name));
      }
    }
  }

 private:
  std::string zeroing(const Case& one) const {
    std::string body;
    for (const Argument& output : buffers_of(problem_)) {
      if (is_result(output)) {
        body += fmt::format("write_zeros({}, {}, {});", in_cpp(output.name),
                            output.element_count(one.sizes) * size_of(output.type),
                            output.memory == MemoryKind::pageable);
      }
    }
    return body;
  }

  std::string spoiling(const Argument& output) const {
    const Argument& part = parts_of(output).front();
    const std::size_t middle = part.element_count(problem_.round.sizes) / 2;
    return fmt::format("reference_solve({}); {}({}, {});", joined(parameter_names(problem_), ", "),
                       is_floating(part.type) ? "write_nan" : "flip_top_bit", in_cpp(output.name),
                       middle * stride_of(output) + offset_of(output, part) + size_of(part.type));
  }

  // A case at a time, since `solve` is not always told the sizes of its buffers.
  bool rejects_on_some_case(const std::function<std::string(const Case&)>& body) const {
    return std::ranges::any_of(problem_.cases,
                               [&](const Case& one) { return rejects(body(one), one, false); }) ||
           rejects(body(problem_.round), problem_.round, false);
  }

  Source mutant(const std::string& body, bool calls_reference) const {
    Source source{.path = "mutant.cu"};
    const bool needs_its_types = std::ranges::any_of(problem_.arguments, [](const Argument& each) {
      return each.passed_in || !each.declared.empty();
    });
    if (calls_reference || (needs_its_types && !is_compiled_reference(problem_.reference))) {
      source.text = "#define solve reference_solve\n" + reference_.text + "\n#undef solve\n";
      source.headers = reference_.headers;
    }
    source.text +=
        fmt::format("{}\n{} {{ {} }}\n", verify_files().front().text, signature_of(problem_), body);
    return source;
  }

  bool rejects(const std::string& body, const Case& one, bool calls_reference) const {
    const Observation observation =
        run_check_for_verdict({mutant(body, calls_reference), problem_, seed_, one});
    if (!observation.not_judged.empty()) {
      throw Error(observation.not_judged);
    }
    // A mutant that fails for any other cause shows nothing about the comparison of answers.
    const Finding* const error = first_error(observation.findings);
    if (error != nullptr && error->kind != FindingKind::wrong_value &&
        error->kind != FindingKind::unwritten_output) {
      throw Error("A mutant{} failed before its answer was compared. {}",
                  calls_reference ? " of the reference" : "", in_one_line(*error));
    }
    return error != nullptr;
  }

  Problem problem_;
  Source reference_;
  std::uint64_t seed_;
};

}  // namespace

Probe mutant_probe(const Conditions& conditions, const Exercise& exercise) {
  return {
      claim_about(*conditions.course, exercise.id(), "mutant", exercise.grader), false,
      [seed = conditions.seed, &exercise](Claim& claim) { Mutator(exercise, seed).decide(claim); }};
}

}  // namespace labrun
