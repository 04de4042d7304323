#include "native/program_build.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <future>
#include <thread>

#include "compile/nvrtc_log.h"
#include "compile/stand_ins.h"
#include "model/cards.h"
#include "support/error.h"
#include "support/files.h"
#include "support/lines.h"
#include "support/lists.h"

namespace labrun {

std::span<const EmbeddedFile> native_files();

namespace native {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// NVIDIA's libraries, by how the names of their functions begin. The first that fits counts.
struct Library {
  std::string_view prefix;
  std::string_view name;
};
constexpr std::array libraries{
    Library{"cuda", "cudart"},       Library{"__cuda", "cudart"}, Library{"cublasLt", "cublasLt"},
    Library{"cublas", "cublas"},     Library{"curand", "curand"}, Library{"cufft", "cufft"},
    Library{"cusparse", "cusparse"}, Library{"cudnn", "cudnn"},   Library{"cusolver", "cusolver"},
    Library{"nvrtc", "nvrtc"},       Library{"nccl", "nccl"},     Library{"nvml", "nvidia-ml"}};

// Empty for a function that is not NVIDIA's. Those of the driver are named as cuInit is.
std::string library_of(std::string_view function) {
  for (const Library& library : libraries) {
    if (function.starts_with(library.prefix)) {
      return std::string(library.name);
    }
  }
  const bool is_drivers =
      function.size() > 2 && function.starts_with("cu") && std::isupper(function[2]) != 0;
  return is_drivers ? "cuda" : "";
}

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

// nvcc splits an option's value at commas, and drops its quotes.
std::string as_one_value(std::string_view text) {
  std::string value;
  for (const char character : text) {
    value.append(character == ',' || character == '"' ? 1 : 0, '\\').push_back(character);
  }
  return value;
}

bool has_kernels(const fs::path& file) {
  return file.extension() == ".cu";
}

// One file's way through nvcc, in a folder of its own.
struct Unit {
  std::string source;
  Words options;
  std::unique_ptr<TemporaryFolder> scratch;
  ToolRun outcome;

  std::string object() const { return scratch->folder() / "unit.o"; }
};

class Build {
 public:
  Build(const RunRequest& request, const Toolchain& tools, const TemporaryFolder& folder)
      : request_(request), tools_(tools), folder_(folder) {}

  void add(std::string source, Words options) {
    units.push_back({std::move(source), std::move(options),
                     std::make_unique<TemporaryFolder>(folder_.folder())});
  }

  // `cuda_options` are only for the .cu files.
  void add_own_files(const Words& options, const Words& cuda_options) {
    Words common = options;
    for (const std::string& folder : request_.include_folders) {
      common.push_back("-I" + as_one_value(folder));
    }
    for (const std::string& macro : request_.macros) {
      common.push_back("-D" + as_one_value(macro));
    }
    for (const std::string& file : request_.files) {
      Words own = has_kernels(file)
                      ? cuda_options + Words{"--extended-lambda", "--expt-relaxed-constexpr"}
                      : Words();
      if (read_file(file).find("<omp.h>") != std::string::npos) {
        own.emplace_back("-Xcompiler=-fopenmp");
      }
      add(file, common + own);
    }
  }

  // Those that have been added since the last call, on all cores.
  void compile() {
    const std::size_t first = std::exchange(compiled_, units.size());
    std::atomic<std::size_t> next = first;
    std::vector<std::future<void>> workers(std::max(std::thread::hardware_concurrency(), 1U));
    for (std::future<void>& worker : workers) {
      worker = std::async(std::launch::async, [&] {
        for (std::size_t index = next++; index < units.size(); index = next++) {
          Unit& unit = units[index];
          unit.outcome =
              unit.scratch->run(tools_.nvcc,
                                unit.options + Words{"--keep", "--keep-dir", unit.scratch->folder(),
                                                     "-c", unit.source, "-o", unit.object()},
                                fs::current_path());
        }
      });
    }
    for (std::future<void>& worker : workers) {
      worker.get();
    }
    for (const Unit& unit : std::span(units).subspan(first)) {
      require(unit.outcome, "compile " + unit.source);
    }
    if (first < units.size()) {
      defined_ = symbols("--defined-only");
      undefined = symbols("--undefined-only");
    }
  }

  std::set<std::string> imports() const {
    if (!defined_.contains("main")) {
      throw Error(
          "{} has no `main`, so it is not a whole program. If `main` is in another file, name "
          "that one too. For an exercise with a `solve`, use `labrun check`.",
          request_.files.front());
    }
    std::set<std::string> names = undefined;
    std::erase_if(names, [&](const std::string& name) { return defined_.contains(name); });
    return names;
  }

  fs::path link(Words options) const {
    const auto is_openmp = [](const std::string& name) {
      return name.starts_with("GOMP_") || name.starts_with("omp_");
    };
    if (std::ranges::any_of(undefined, is_openmp)) {
      options.emplace_back("-lgomp");
    }
    fs::path program = folder_.folder() / "program";
    require(
        folder_.run(tools_.nvcc, objects() + options + Words{"-lpthread", "-ldl", "-o", program}),
        "link the program");
    return program;
  }

  std::vector<Unit> units;
  std::set<std::string> undefined;  // In one object or more, though another may define it.

 private:
  Words objects() const { return mapped(units, &Unit::object); }

  // The symbols of all objects that nm lists with this option.
  std::set<std::string> symbols(const std::string& option) const {
    const ToolRun listing = folder_.run(tools_.nm, Words{"-gP", option} + objects());
    std::set<std::string> names;
    for (const std::string_view line : lines_of(listing.output)) {
      names.emplace(line.substr(0, line.find(' ')));
    }
    return names;
  }

  // The report that a profile asks of ptxas is not for the user.
  static void require(const ToolRun& run, const std::string& job) {
    for (const std::string_view line : lines_of(run.output)) {
      if (!line.starts_with("ptxas info") && line.find("bytes stack frame") == std::string::npos) {
        fmt::print(stderr, "{}\n", line);
      }
    }
    if (run.succeeded) {
      return;
    }
    const auto says = [&](const char* text) { return run.output.find(text) != std::string::npos; };
    throw Error("nvcc could not {}. Its messages are above; start with the first error.{}", job,
                says("No such file") ? " If a header is in another folder, add -I FOLDER."
                : says("undefined reference")
                    ? " If a function is in another file, name that file too."
                : says("\"cudaDeviceProp\" has no member")
                    ? " CUDA 13 has removed some members of cudaDeviceProp, such as clockRate. "
                      "Ask cudaDeviceGetAttribute for those."
                    : "");
  }

  const RunRequest& request_;
  const Toolchain& tools_;
  const TemporaryFolder& folder_;
  std::size_t compiled_ = 0;
  std::set<std::string> defined_;
};

// Empty if nvcc has kept no such file.
std::string kept_file(const Unit& unit, std::string_view extension) {
  for (const fs::path& file : fs::directory_iterator(unit.scratch->folder())) {
    if (file.extension() == extension) {
      return read_file(file);
    }
  }
  return {};
}

// Whether a stand-in, other than the one that every program gets, is the place for this function.
bool offers(const EmbeddedFile& file, const std::string& function) {
  const std::string library = library_of(function);
  return library == "cudart"
             ? file.name.starts_with("cudart_") && file.text.find(function) != std::string::npos
             : file.name == library + ".cpp";
}

// Writes out the stand-ins and their headers, and returns their folder.
fs::path write_stand_ins(const TemporaryFolder& folder) {
  fs::path own = folder.folder() / "stand_ins";
  for (const EmbeddedFile& file : native_files()) {
    write_file(own / file.name, file.text);
  }
  for (const EmbeddedFile& file : compile_files()) {
    if (file.name.starts_with("labrun/runtime")) {
      write_file(own / file.name, file.text);
    }
  }
  return own;
}

// The option by which a program finds the toolkit's libraries when it runs.
std::string library_path(const Toolchain& tools) {
  return fmt::format("-Xlinker=-rpath={0}/lib64:{0}/lib", tools.toolkit_folder.string());
}

// Each is refused only if it is called, since helper headers name many that never are.
std::string refusals_for(const std::set<std::string>& functions) {
  std::string text = "#include \"forwarding.h\"\n";
  for (const std::string& name : functions) {
    text += fmt::format("extern \"C\" void {0}() {{ call_labrun(\"labrun_refuse\", +\"{0}\"); }}\n",
                        name);
  }
  return text;
}

}  // namespace

SimulatedProgram build_for_simulator(const RunRequest& request, const Toolchain& tools,
                                     const TemporaryFolder& folder) {
  const fs::path own = write_stand_ins(folder);
  const std::string removed_properties =
      "-Xcompiler=-include," + (own / "removed_properties.h").string();
  const Words stand_in_options{"-w", "-I" + own.string(), removed_properties, "-Xcompiler=-fPIC"};
  // Checks need each access as the source has it. A profile needs what a GPU would really run.
  const int architecture = course_card().architecture();
  const Words device_options =
      request.profiles
          ? Words{fmt::format("-gencode=arch=compute_{0}a,code=sm_{0}a", architecture), "-lineinfo",
                  "-Xptxas=-v"}
          : Words{fmt::format("-gencode=arch=compute_{0}a,code=compute_{0}a", architecture), "-G",
                  "-I" + (own / "wrappers").string()};

  Build build(request, tools, folder);
  build.add_own_files({"-Xcompiler=-fPIC,-g1", removed_properties},
                      device_options + Words{"-include", own / "removed_calls.h"});
  build.add(own / "cudart.cpp", stand_in_options + Words{"-Xcompiler=-fkeep-inline-functions"});
  build.compile();

  SimulatedProgram program{.imports = build.undefined};
  const std::set<std::string> missing = build.imports();
  for (const EmbeddedFile& file : native_files()) {
    if (std::ranges::any_of(missing, [&](const std::string& name) { return offers(file, name); })) {
      build.add(own / file.name, file.name == "cublas.cpp"
                                     ? stand_in_options + Words{"-O2", "-Xcompiler=-march=native"}
                                     : stand_in_options);
    }
  }
  build.compile();
  std::ranges::copy_if(build.imports(),
                       std::inserter(program.not_offered, program.not_offered.end()),
                       [](const std::string& name) { return !library_of(name).empty(); });
  if (!program.not_offered.empty()) {
    write_file(own / "refusals.cpp", refusals_for(program.not_offered));
    build.add(own / "refusals.cpp", stand_in_options);
    build.compile();
  }
  // The program's own functions must win over any of the same name that labrun has loaded.
  Words linking{"-shared",
                "-cudart=none",
                "-cudadevrt=none",
                "--no-device-link",
                "-Xlinker=-Bsymbolic,--no-undefined",
                library_path(tools)};
  // The C++ library that labrun has loaded may be older than this compiler needs.
  if (tools.has_static_cpp_library) {
    linking = linking + Words{"-Xcompiler=-static-libstdc++", "-Xlinker=--exclude-libs=ALL"};
  }
  program.library = build.link(linking);
  for (const Unit& unit : build.units) {
    if (has_kernels(unit.source)) {
      program.device_code.push_back({unit.source, kept_file(unit, ".ptx"),
                                     kept_file(unit, ".cubin"),
                                     kernel_resources_in(unit.outcome.output)});
    }
  }
  return program;
}

fs::path build_for_gpu(const RunRequest& request, const Toolchain& tools,
                       const TemporaryFolder& folder, int architecture) {
  const std::string target = fmt::format("-gencode=arch=compute_{0}{1},code=sm_{0}{1}",
                                         architecture, architecture == 90 ? "a" : "");
  Build build(request, tools, folder);
  build.add_own_files(
      {"-O2"}, {target, "-lineinfo", "-include", write_stand_ins(folder) / "removed_calls.h"});
  build.compile();
  std::set<std::string> linked;
  for (const std::string& function : build.imports()) {
    if (const std::string library = library_of(function); !library.empty() && library != "cudart") {
      linked.insert("-l" + library);
    }
  }
  return build.link(Words(linked.begin(), linked.end()) + Words{target, library_path(tools)});
}

}  // namespace native
}  // namespace labrun
