#include "practice/doctor.h"

#include <fmt/core.h>
#include <unistd.h>

#include "compile/confinement.h"
#include "compile/toolkit.h"
#include "execute/check_runner.h"
#include "execute/compiled_reference.h"
#include "execute/gpu_process.h"
#include "execute/tool.h"
#include "gpu/card.h"
#include "gpu/cublas.h"
#include "support/wording.h"
#include "workspace/workspace.h"

namespace labrun {
namespace {

constexpr double cublas_seconds = 60;

std::string try_workspace(const Course& course) {
  const Workspace workspace = find_workspace(course, std::filesystem::current_path());
  if (access(workspace.root.c_str(), W_OK) != 0) {
    throw Error("you cannot write to {}", workspace.root.string());
  }
  return workspace.root.string();
}

std::string try_compiler() {
  if (toolkit_include_folders().empty()) {
    throw Error("the compiler (NVRTC) is installed, but the CUDA toolkit's headers are missing");
  }
  return fmt::format("NVRTC {}.{}, with headers in {}", nvrtc_version() / 100,
                     nvrtc_version() % 100, toolkit_include_folders().front().string());
}

// Runs a reference as if a student had written it. A student edition has only starters to run.
std::string try_backend(const Course& course, Backend backend) {
  const Exercise& exercise = course.labs.front().exercises.front();
  const Problem problem = load_problem(exercise);
  const bool is_compiled = is_compiled_reference(problem.reference);
  const Observation observation =
      run_check({read_source(is_compiled ? course.starter_file(exercise) : problem.reference),
                 problem, 0, problem.cases.front(), Goal::check, backend});
  if (!observation.not_judged.empty()) {
    throw Error(observation.not_judged);
  }
  const Finding* const error = first_error(observation.findings);
  if (error != nullptr && !is_compiled) {
    throw Error("a correct test kernel was rejected: " + error->message);
  }
  return error == nullptr ? "a test kernel gave the right answer" : "a starter was judged";
}

std::string try_gpu() {
  const DeviceProperties device = GpuProcess().properties();
  return fmt::format("{}, compute capability {}.{}", device.name, device.major, device.minor);
}

std::string try_cublas() {
  Child("the process that loads cuBLAS", Limits(), [](Channel& parent) {
    const gpu::Context context(gpu::find_card());
    const gpu::Cublas cublas;
    parent.send(ContextReady());
  }).receive<ContextReady>(cublas_seconds);
  return "loaded";
}

std::string try_tool(const std::string& name) {
  const std::optional<std::filesystem::path> path = find_tool(name);
  if (!path) {
    throw Error(name == "nvcc" ? "no complete one is on the PATH" : "it is not on the PATH");
  }
  return path->string();
}

}  // namespace

std::vector<DoctorTest> run_checkups(const std::function<Course()>& open_course) {
  std::vector<DoctorTest> checkups;
  // `attempt` says what it found, or throws.
  const auto check = [&](const std::string& topic, Health failing, const std::string& consequence,
                         const std::function<std::string()>& attempt) {
    try {
      checkups.push_back({topic, Health::good, attempt()});
      return true;
    } catch (const Error& failure) {
      checkups.push_back({topic, failing, as_sentence(failure.what()) + " " + consequence});
      return false;
    }
  };
  Course course;
  const bool has_course = check("course", Health::broken, "", [&] {
    course = open_course();
    return fmt::format("{} in {}", counted(course.exercise_ids().size(), "exercise"),
                       course.root.string());
  });
  check("compiler", Health::limited,
        "A file that includes one, such as cuda_fp16.h, will not compile.", try_compiler);
  if (has_course) {
    check("workspace", Health::limited, "Make one of your own with `labrun init DIR`.",
          [&] { return try_workspace(course); });
    check("simulator", Health::broken, "", [&] { return try_backend(course, Backend::sim); });
  }
  if (check("GPU", Health::limited, "The simulator judges everything but speed.", try_gpu)) {
    if (has_course) {
      check("GPU run", Health::broken, "", [&] { return try_backend(course, Backend::gpu); });
    }
    check("cuBLAS", Health::limited, "Exercises that compare with cuBLAS cannot be timed.",
          try_cublas);
  }
  check("confinement", Health::limited, "That matters only if you check other people's files.", [] {
    if (!can_confine()) {
      throw Error(
          "this system has no Landlock, so labrun cannot limit which files the compiler reads");
    }
    return "the compiler can read only the toolkit's headers";
  });
  for (const auto& [tool, use] : {std::pair{"nvcc", "building what `labrun export` writes"},
                                  {"ncu", "`labrun profile --ncu`"},
                                  {"nvdisasm", "showing machine code (SASS) in `labrun ptx`"}}) {
    check(tool, Health::limited, fmt::format("It is needed only for {}.", use),
          [name = tool] { return try_tool(name); });
  }
  return checkups;
}

}  // namespace labrun
