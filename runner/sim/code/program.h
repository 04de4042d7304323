// What can be asked about a loaded PTX module from outside the simulator.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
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

struct CompiledFile {
  std::string_view ptx;
  std::string_view cubin;  // May be empty.
};

// The name that a SourceLine has for the file at a path, if that is one of the user's own.
using FileNamer = std::function<std::optional<std::string>(const std::string& path)>;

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

std::optional<KernelSignature> kernel_named(const Program& program, const std::string& name);

// "line 14", or "line 3 of tile.cuh".
std::string line_text(const SourceLine& line);

// "transpose" for "_Z9transposePKfPfii"; a template keeps its arguments.
std::string source_name(const std::string& mangled);

}  // namespace labrun::sim
