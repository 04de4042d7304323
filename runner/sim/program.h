// A PTX module made ready for the interpreter, and what can be asked about it from outside.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/plan.h"

namespace labrun::sim {

struct Program;

// What else is known of a module than its PTX. Either may be empty.
struct ProgramContext {
  std::map<std::string, std::string> sources;  // By the name that a SourceLine has for the file.
  std::string_view cubin;                      // For counting what the machine code does.
};

// `student_files` are as Compilation lists them. Throws Unsupported if the PTX cannot be parsed.
// An instruction that the simulator lacks is refused only when a thread reaches it.
std::shared_ptr<const Program> load_program(std::string_view ptx,
                                            const std::vector<std::string>& student_files,
                                            const ProgramContext& context = {});

struct KernelSignature {
  struct Parameter {
    std::uint32_t offset = 0;
    std::uint32_t bytes = 0;
  };

  std::string name;  // Mangled.
  std::vector<Parameter> parameters;
  std::uint32_t argument_bytes = 0;
  std::uint64_t max_threads = 0;           // From __launch_bounds__, or 0.
  std::array<std::uint32_t, 3> cluster{};  // From __cluster_dims__, or zeros.
};

// "transpose" for "_Z9transposePKfPfii"; a template keeps its arguments.
std::string source_name(const std::string& mangled);

}  // namespace labrun::sim
