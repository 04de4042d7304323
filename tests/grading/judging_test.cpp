// What decides whether a file is judged again, how the work is shared out, and pass marks.
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <set>

#include "classroom.h"
#include "course/calibration.h"
#include "execute/pass_marks.h"
#include "grading/grading_run.h"
#include "grading/judging/grading_folder.h"
#include "grading/judging/judge_queue.h"
#include "grading/judging/kernel_code.h"
#include "support/lines.h"

using namespace labrun;
using namespace labrun::grading;
using test::Classroom;
using test::says;

namespace {

const std::filesystem::path fixtures = LABRUN_SOURCE_DIR "/tests/grading/fixtures";

std::string compiled_code(const std::string& text) {
  const Compilation compilation = compile({{"k.cu", text}, Build::optimised});
  REQUIRE(compilation.ok());
  return kernel_code_of(compilation);
}

std::string solution(const std::string& name) {
  return read_file(LABRUN_SOURCE_DIR "/solutions/" + name);
}

}  // namespace

TEST_CASE_METHOD(Classroom, "a result's key changes with what touches it, and nothing else") {
  const auto key_under = [&](const Conditions& conditions) {
    const Course now = load_course(root);
    return RecordKeys(grading::select(now, {}), conditions).key("lab1/copy", "file");
  };
  const Conditions h100{7, Backend::gpu, "NVIDIA H100"};
  const std::string first = key_under(h100);
  const std::string simulated = key_under({7});
  CHECK(key_under({8, Backend::gpu, "NVIDIA H100"}) != first);

  edit("course.yaml", "Copy a vector", "A new title");
  edit("course.yaml", "default: 30", "default: 31, A100: 50");
  CHECK(key_under(h100) == first);
  edit("course.yaml", "H100: 60", "H100: 61");
  CHECK(key_under(h100) != first);
  CHECK(key_under({7}) == simulated);

  std::set<std::string> keys{simulated};
  edit("course.yaml", "at_most: 1.1", "at_most: 1.2");
  keys.insert(key_under({7}));
  edit("graders/copy.yaml", "300", "301");
  keys.insert(key_under({7}));
  edit("graders/copy.cu", "in[i]", "-in[i]");
  keys.insert(key_under({7}));
  CHECK(keys.size() == 4);
}

TEST_CASE_METHOD(Classroom, "a second document in a file of the course is not passed over") {
  write_file(root / "course.yaml", read_file(root / "course.yaml") + "---\ntitle: Another\n");
  CHECK_THROWS_WITH(load_course(root), says("a second document starts here"));
}

TEST_CASE_METHOD(Classroom, "stored settings and records of format 1 are read") {
  scratch.write("out/.grading/settings.yaml", read_file(fixtures / "settings-1.yaml"));
  const Settings settings = GradingFolder{scratch.path() / "out"}.settle();
  CHECK(settings.seed == UINT64_MAX);
  CHECK(settings.gpu == "NVIDIA H100 80GB HBM3");

  Record record = decode_record(read_file(fixtures / "record-1.json")).value_or(Record());
  CHECK(record.speeds == std::vector{59.5, 61.0});
  CHECK(record.result.points == 7);
  CHECK(record.result.rungs.at(2).mark.value_or(PassMark()).percent == 60);
  CHECK(record.result.findings.at(0).kind == FindingKind::divergence);
  CHECK(is_near_a_mark(record.result));
  record.result.speed = Timing{.ms = 1, .baseline_ms = 0.65};
  CHECK_FALSE(is_near_a_mark(record.result));
  record.result.speed->spread = 0.1;
  CHECK(is_near_a_mark(record.result));
}

TEST_CASE("on a kernel without Landlock, grading stops unless it is told otherwise") {
  const auto work = [](bool allowed, Channel& parent) {
    std::array<sock_filter, 4> rules{
        {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
         BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_landlock_create_ruleset, 0, 1),
         BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
         BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
    const sock_fprog filter{rules.size(), rules.data()};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
    require_confinement(allowed);
    parent.send(std::string("went on"));
  };
  const auto outcome = [&](bool allowed) {
    return Child("a test", {}, [&](Channel& parent) { work(allowed, parent); })
        .receive<std::string>(60);
  };
  CHECK(outcome(true) == "went on");
  CHECK_THROWS_WITH(outcome(false), says("--allow-unconfined"));
}

TEST_CASE("kernel code sees through names and layout, and ignores small kernels") {
  const std::string tiled = solution("lab3/transpose.cu");
  const std::string disguised =
      "// Mine.\n\n" + replaced(replaced(replaced(tiled, "tile", "patch"), "transpose", "flip"),
                                "__global__", "extern \"C\" __global__");
  CHECK_FALSE(compiled_code(tiled).empty());
  CHECK(compiled_code(disguised) == compiled_code(tiled));
  CHECK(compiled_code(solution("lab3/transpose.coalesced.cu")) != compiled_code(tiled));
  CHECK(compiled_code(solution("lab2/vector_add.cu")).empty());

  CHECK(adds_enough({.headers = {{"mine.cuh", tiled}}}, {}));
  CHECK_FALSE(adds_enough({.text = tiled + "int one_more;"}, {.text = tiled}));
}

TEST_CASE_METHOD(Classroom, "calibrated marks lie under the solution and over the rung below") {
  const Exercise& copy = course.exercise("copy");
  const auto proposed = [&](double below) {
    return propose_marks(copy, {below, {{}, {}, 90}}).at(0);
  };
  CHECK(proposed(10).mark == 76.5);
  CHECK(proposed(80).mark == 84.8);
  CHECK(proposed(80).separates);
  CHECK(proposed(88).mark == 76.5);
  CHECK_FALSE(proposed(88).separates);
  CHECK(propose_marks(copy, {10, {{}, {}, {}}}).empty());
}

TEST_CASE_METHOD(Classroom, "saved marks hold for their own model alone") {
  write_file(calibration_file(course), read_file(fixtures / "pass-marks-1.yaml"));
  save_calibration(course, "NVIDIA L4", {{"lab1/copy", {{"fast", 41.5}}}});
  const Exercise copy = load_course(root).exercise("copy");
  CHECK(copy.speed_marks().at(0).on("NVIDIA L4").percent == 41.5);
  CHECK(copy.speed_marks().at(0).on("NVIDIA L40").percent == 30);
  CHECK(copy.speed_marks().at(0).on("NVIDIA H100 PCIe").percent == 72.5);
  CHECK(copy.speed_marks().at(0).on("NVIDIA H100 80GB HBM3").percent == 60);

  edit("pass-marks.yaml", "fast", "quick");
  CHECK_THROWS_WITH(load_course(root),
                    says("pass-marks.yaml:6: quick: lab1/copy has no such rung"));
}
