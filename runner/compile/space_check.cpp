#include "compile/space_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "compile/host_constructs.h"
#include "compile/mangled_names.h"
#include "compile/scanning.h"
#include "compile/symbol_spaces.h"

namespace labrun {
namespace {

using scanning::has;

// The student's line that is running, or that made the calls which are.
struct Site {
  const OutlinedFile* file = nullptr;
  int line = 0;
};

// The PTX gives the first line of a statement, so the name is looked for from there to its end.
std::optional<std::size_t> find_name(Site site, std::string_view name) {
  const OutlinedFile& file = *site.file;
  for (std::size_t token = file.token_at(site.line); token < file.tokens.size(); ++token) {
    if (file.line_of(token) > site.line && is_among(file.text_at(token - 1), {";", "{", "}"})) {
      break;
    }
    if (file.text_at(token) == name) {
      return token;
    }
  }
  return std::nullopt;
}

std::string where_defined(const Definition& definition) {
  const std::string& header = definition.file->file.name;
  return fmt::format("line {}{}", definition.line(), header.empty() ? "" : " of " + header);
}

std::string explain_call(const std::string& name, const Definition& callee, Space side) {
  if (callee.is_lambda) {
    return fmt::format(
        "This line runs on the GPU, and calls a lambda or local class of the host function `{}`. "
        "Write a struct outside that function, with a __device__ operator(), and pass that.",
        callee.file->text_at(callee.declaration->name));
  }
  if (side == Space::device) {
    return fmt::format(
        "`{}` is a host function, and this line runs on the GPU, which cannot call one. Put "
        "__device__ before its definition on {}, or __host__ __device__ if the host calls it too.",
        name, where_defined(callee));
  }
  return fmt::format(
      "`{}` is a __device__ function, and this line runs on the host, which cannot call one. On "
      "{}, "
      "write __host__ __device__ so that both can, or call it from a kernel.",
      name, where_defined(callee));
}

std::string explain_library_call(const std::string& name, std::string_view path) {
  std::string remedy = "Do this in `solve`, or use `cuda::std`, which is made for kernels.";
  if (path.ends_with("streams.cuh") || is_among(name, {"fprintf", "puts", "putchar"})) {
    remedy = "A kernel can print with printf.";
  } else if (path.ends_with("exceptions.cuh")) {
    return "This line runs on the GPU, which has no exceptions. Use assert, or set a flag that the "
           "host reads.";
  } else if (has(path, "runtime")) {
    remedy = "Call it from `solve`.";
  }
  return fmt::format(
      "This line runs on the GPU, and nvcc has {} for the host only. {}",
      name == "operator" ? "this operator of the C++ library" : fmt::format("this `{}`", name),
      remedy);
}

std::string explain_constexpr_call(const std::string& name, std::string_view remedy) {
  return fmt::format(
      "{} is for the host. nvcc lets this line, which runs on the GPU, call it only with the "
      "option "
      "--expt-relaxed-constexpr. To do without that, {}.",
      name == "operator" ? "This operator" : fmt::format("This `{}`", name), remedy);
}

std::string_view remedy_for_library(const std::string& name, std::string_view path) {
  if (is_among(name, {"min", "max", "clamp"})) {
    return "use CUDA's own min and max, with no std:: before them";
  }
  return path.ends_with("host_math.cuh") ? "make all its arguments floats, or all doubles"
                                         : "use `cuda::std`, which is made for kernels";
}

std::string explain_gpu_only(std::string_view name) {
  if (is_among(name, {"threadIdx", "blockIdx", "blockDim", "gridDim", "warpSize"})) {
    return fmt::format(
        "`{}` exists only inside a kernel, and this line runs on the host. {}", name,
        name.ends_with("Idx")
            ? "Move this work into a kernel, or mark the function __global__ or __device__."
            : "Keep the size in a variable of your own, as in `const int threads = 256;`. If this "
              "function is for kernels, mark it __device__.");
  }
  return fmt::format(
      "`{}` works only on the GPU, and this line runs on the host. Move it into a kernel, or mark "
      "the function __global__ or __device__.",
      name);
}

// NVRTC's own functions have no place, or one in its built-in header.
bool is_gpu_intrinsic(const std::string& name, const CodeSymbol& function) {
  const bool is_built_in =
      function.start.path.empty() || function.start.path.ends_with("builtin_header.h");
  return is_built_in && (name.starts_with("__") || name.starts_with("atomic"));
}

class SpaceCheck {
 public:
  SpaceCheck(const CodeGraph& graph, const Outlines& outlines, Space side)
      : graph_(graph), outlines_(outlines), side_(side) {}

  std::vector<Finding> run() && {
    for (const auto& [name, symbol] : graph_) {
      if (symbol.has_body && definition(name).space == side_) {
        waiting_.push_back({name, {}});
      }
    }
    std::set<std::string_view> visited;
    while (!waiting_.empty()) {
      const auto [name, caller] = waiting_.back();
      waiting_.pop_back();
      if (visited.insert(name).second) {
        check_function(name, caller);
      }
    }
    std::ranges::stable_sort(findings_, {}, [](const Finding& finding) {
      return std::tie(finding.where.file, finding.where.line);
    });
    return std::move(findings_);
  }

 private:
  const Definition& definition(std::string_view name) {
    const auto known = definitions_.find(name);
    return known != definitions_.end()
               ? known->second
               : definitions_[name] = definition_of(name, graph_.at(name), outlines_);
  }

  bool is_foreign(const Definition& other) const {
    return other.space != Space::either && other.space != side_ && other.declaration != nullptr;
  }

  void report(Site site, std::string_view name, std::string message,
              FindingKind kind = FindingKind::compile_error) {
    if (site.file == nullptr) {
      return;
    }
    const std::optional<std::size_t> token = find_name(site, name);
    const SourceLine where =
        token ? site.file->place_of(*token) : SourceLine{site.line, 0, site.file->file.name};
    if (reported_.emplace(where.file, where.line, kind).second) {
      findings_.push_back({kind, std::move(message), where});
    }
  }

  void check_function(std::string_view name, Site site) {
    const CodeSymbol& function = graph_.at(name);
    const Definition& own = definition(name);
    bool in_foreign_code = false;
    for (const CodeUse& use : function.uses) {
      const OutlinedFile* file = outlines_.at(use.place.path);
      if (use.kind == CodeUse::Kind::line && file != nullptr && use.place.line > 0) {
        const Definition inlined = own.holds(file, use.place.line)
                                       ? Definition()
                                       : inlined_at(use.place, function.start, outlines_);
        in_foreign_code =
            is_foreign(inlined) && !(side_ == Space::device && inlined.is_constexpr());
        if (in_foreign_code) {
          const std::string callee(file->text_at(inlined.declaration->name));
          report(site, callee, explain_call(callee, inlined, side_));
        } else {
          site = {file, use.place.line};
        }
      } else if (use.kind != CodeUse::Kind::line && !in_foreign_code) {
        check_use(use, site, file != nullptr);
      }
    }
    if (side_ == Space::device && own.declaration != nullptr && !own.is_lambda) {
      check_folded_limits(*own.file, *own.declaration);
    }
  }

  void check_use(const CodeUse& use, Site site, bool by_student) {
    if (use.kind == CodeUse::Kind::gpu_only) {
      if (side_ == Space::host) {
        report(site, use.name, explain_gpu_only(use.name));
      }
    } else if (use.kind == CodeUse::Kind::call) {
      check_call(use.name, site, by_student);
    } else if (graph_.at(use.name).is_variable()) {
      check_variable(use.name, site);
    }
  }

  void check_call(std::string_view mangled, Site site, bool by_student) {
    const CodeSymbol& callee = graph_.at(mangled);
    const std::string name = bare_name(mangled);
    const Definition& defined = definition(mangled);
    if (side_ == Space::device && is_foreign(defined) && defined.is_constexpr()) {
      report(site, name, explain_constexpr_call(name, "mark it __host__ __device__"),
             FindingKind::warning);
      waiting_.emplace_back(mangled, site);
    } else if (side_ == Space::device && is_constexpr_in_library(mangled, callee)) {
      report(site, name, explain_constexpr_call(name, remedy_for_library(name, callee.start.path)),
             FindingKind::warning);
    } else if (is_foreign(defined)) {
      if (callee.kind != CodeSymbol::Kind::kernel) {
        report(site, name, explain_call(name, defined, side_));
      }
    } else if (side_ == Space::device && is_host_library(callee)) {
      report(site, name, explain_library_call(name, callee.start.path));
    } else if (side_ == Space::host && by_student && is_gpu_intrinsic(name, callee) &&
               outlines_.mention(name)) {
      report(site, name, explain_gpu_only(name));
    } else if (callee.has_body) {
      waiting_.emplace_back(mangled, site);
    } else if (side_ == Space::device && by_student && name.starts_with("cuda") &&
               outlines_.mention(name)) {
      report(site, name, explain_library_call(name, "runtime"));
    } else if (mangled.starts_with("_Z") && side_ == Space::host) {
      if (const Definition prototype = prototype_of(mangled, outlines_);
          prototype.file != nullptr) {
        report(site, name,
               fmt::format("`{}` is declared on {}, but has no body with those parameters. Give it "
                           "one, and check that the two agree.",
                           name, where_defined(prototype)));
      }
    }
  }

  void check_variable(std::string_view mangled, Site site) {
    const Definition& variable = definition(mangled);
    std::string name = bare_name(mangled);
    name.erase(0, name.starts_with(storage_prefix) ? storage_prefix.size() : 0);
    if (side_ == Space::host && graph_.at(mangled).kind == CodeSymbol::Kind::shared) {
      report(site, "__shared__", explain_gpu_only("__shared__"));
    } else if (side_ == Space::device && is_foreign(variable) && variable.is_constant) {
      report(
          site, name,
          fmt::format(
              "`{0}` is a constant of the host. The GPU can use its value, but this line "
              "needs its address, as a reference parameter does, or a ?: that has a volatile "
              "value on its other side. Use a copy: +{0} for a number, or else a local variable.",
              name));
    } else if (side_ == Space::device && is_foreign(variable)) {
      report(site, name,
             fmt::format("`{}` is a variable of the host, and this line runs on the GPU, which "
                         "cannot see it. Pass it to the kernel as an argument. Or put __constant__ "
                         "before it on {}, and change it only with cudaMemcpyToSymbol.",
                         name, where_defined(variable)));
    } else if (is_foreign(variable) && site.file != nullptr && touches(site, name)) {
      report(site, name,
             fmt::format("`{}` lies on the GPU. The host has a copy of its own, which is what this "
                         "line uses. Use cudaMemcpyToSymbol or cudaMemcpyFromSymbol.",
                         name),
             FindingKind::warning);
    }
  }

  // And does not just hand it to a function, which may be one that takes a symbol.
  static bool touches(Site site, std::string_view name) {
    const std::optional<std::size_t> token = find_name(site, name);
    return token && site.file->text_at(*token - 1) != "&" &&
           (!is_among(site.file->text_at(*token + 1), {",", ")"}) ||
            site.file->text_at(*token - 2) == "writable");
  }

  // NVRTC works these calls out so early that the PTX has no trace of them.
  void check_folded_limits(const OutlinedFile& file, const Declaration& function) {
    for (std::size_t token = function.body; token < function.last; ++token) {
      if (file.text_at(token) != "numeric_limits" || file.text_at(token - 3) != "std" ||
          file.text_at(token - 4) == ":" || file.tokens[token].in_directive) {
        continue;
      }
      std::size_t member = token;
      while (member < function.last && file.text_at(member - 1) != ">") {
        ++member;
      }
      const bool is_constant =
          any_among(file.tokens, file.statement_start(token), token,
                    {"constexpr", "static_assert", "case", "enum", "__shared__"});
      if (file.text_at(member + 3) == "(" && !is_constant) {
        report({&file, file.line_of(token)}, "numeric_limits",
               explain_constexpr_call("std::numeric_limits",
                                      "use a constant such as INFINITY, FLT_MAX or INT_MAX"),
               FindingKind::warning);
      }
    }
  }

  const CodeGraph& graph_;
  const Outlines& outlines_;
  Space side_;
  std::map<std::string_view, Definition> definitions_;
  std::vector<std::pair<std::string_view, Site>> waiting_;
  std::set<std::tuple<std::string, int, FindingKind>> reported_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> check_spaces(const CodeGraph& graph, const Outlines& outlines, Space side) {
  return SpaceCheck(graph, outlines, side).run();
}

std::optional<Finding> solve_on_device(std::string_view solve, const CodeGraph& graph,
                                       const Outlines& outlines) {
  const auto symbol = graph.find(solve);
  const Definition found =
      symbol == graph.end() ? Definition() : definition_of(solve, symbol->second, outlines);
  if (found.space != Space::device || found.declaration == nullptr) {
    return std::nullopt;
  }
  return Finding{FindingKind::compile_error, "`solve` runs on the host. Remove __device__ from it.",
                 found.file->place_of(found.declaration->name)};
}

}  // namespace labrun
