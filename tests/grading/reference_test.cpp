// A compiled reference: its stored form, and its kernels on cards of every age.
#include "classroom.h"
#include "execute/check_runner.h"
#include "execute/compile_job.h"
#include "execute/compiled_reference.h"
#include "model/cards.h"

using namespace labrun;
using test::Classroom;
using test::says;

TEST_CASE_METHOD(Classroom, "a compiled reference of format 1 judges a file") {
  Problem problem = load_problem(course.exercise("copy"));
  problem.reference = LABRUN_SOURCE_DIR "/tests/grading/fixtures/reference-1.compiled";
  const auto observe = [&] {
    return run_check({read_source(root / "solutions/lab1/copy.cu"), problem});
  };
  const Observation observation = observe();
  CHECK(observation.not_judged.empty());
  CHECK(observation.cases_passed == 3);

  problem.reference = scratch.write("cut.compiled", read_file(problem.reference).substr(0, 900));
  CHECK_THAT(observe().not_judged, says("is damaged"));
}

TEST_CASE_METHOD(Classroom,
                 "a compiled reference assembles for any card, with its kernels' names") {
  const Course real = load_course(LABRUN_SOURCE_DIR);
  const Problem problem = load_problem(real.exercise("lab3/softmax"));
  const Source compiled = read_source(scratch.write("a.compiled", compile_reference(problem)));
  const auto built = [&](const Source& source, int architecture) {
    return CompileJob({source, Build::optimised, architecture, signature_of(problem)},
                      Author::course)
        .result();
  };
  for (const int architecture : {75, 86, 90}) {
    const Compilation assembled = built(compiled, architecture);
    CHECK_FALSE(assembled.cubin.empty());
    for (const KernelResources& kernel : built(read_source(problem.reference), 90).kernels) {
      CHECK(std::ranges::count(assembled.kernels, kernel.kernel, &KernelResources::kernel) == 1);
    }
  }
}
