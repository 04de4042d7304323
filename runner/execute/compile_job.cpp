#include "execute/compile_job.h"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>

#include "execute/compiled_reference.h"
#include "gpu/kernel_files.h"
#include "support/lines.h"
#include "support/phase_log.h"
#include "support/user_cache.h"

namespace labrun {
namespace {

constexpr double compile_backstop_seconds = 120;

Compilation rejected(const std::string& what_happened) {
  return {.findings = {{FindingKind::compile_error,
                        what_happened +
                            " Look for a template or macro that expands without end, a huge "
                            "#pragma unroll, or a huge array with an initialiser."}}};
}

// Under a lower limit than labrun's own, running out says nothing about the file.
void refuse_if_machine_limits(const Limits& limits, bool of_memory) {
  const auto is_below = [](auto resource, rlim_t wanted) {
    rlimit limit{};
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur < wanted;
  };
  // Address space counts the libraries too.
  if (of_memory ? is_below(RLIMIT_AS, 2 * limits.memory_bytes) ||
                      is_below(RLIMIT_DATA, limits.memory_bytes)
                : is_below(RLIMIT_CPU, limits.cpu_seconds)) {
    throw Error(
        "The compiler ran out of {} under this machine's limit, which is lower than labrun's own. "
        "That is not held against the file. Raise the limit, which `ulimit -a` shows, and try "
        "again.",
        of_memory ? "memory" : "processor time");
  }
}

// Everything that a compilation depends on.
std::string cache_key_for(const CompileRequest& request) {
  // An empty Compilation's size stands for the layout, which changes when it gains a member.
  std::string key =
      fmt::format("format 1.{}\n{}\n{} {} {} {}\n{}", encode(Compilation()).size(),
                  compiler_fingerprint(), static_cast<int>(request.build), request.architecture,
                  request.source.path.filename().string(), request.signature, request.source.text);
  for (const Header& header : request.source.headers) {
    key += fmt::format("\n{} {}\n{}", header.name, header.text.size(), header.text);
  }
  return key;
}

// An entry that is missing or damaged only costs a compile.
std::optional<Compilation> cached_compilation(const std::string& key) {
  const std::optional<std::string> bytes = load_cached(key);
  try {
    return bytes ? std::optional(decode<Compilation>(*bytes)) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool tells_of(const Compilation& compilation, std::string_view words) {
  return std::ranges::any_of(compilation.findings, [&](const Finding& finding) {
    return lower_case(finding.message).find(words) != std::string::npos;
  });
}

}  // namespace

CompileJob::CompileJob(const CompileRequest& request, Author author, Limits limits)
    : file_(request.source.path.string()), limits_(limits) {
  CompileRequest wanted = request;
  if (author == Author::course && is_compiled_reference(request.source.path)) {
    const CompiledReference reference = read_compiled_reference(request.source);
    if (request.build != Build::optimised) {
      result_ = reference.interpreted;
      return;
    }
    wanted = {reference.carrier(), request.build, request.architecture};
  }
  if (author == Author::course) {
    cache_key_ = cache_key_for(wanted);
    if (std::optional<Compilation> cached = cached_compilation(cache_key_)) {
      result_ = std::move(*cached);
      return;
    }
  }
  child_.emplace("the compiler", limits, [&](Channel& parent) {
    const Compilation compilation = compile(wanted);
    log_phase(fmt::format("compiled {}", request.source.path.filename().string()));
    parent.send(compilation);
  });
}

const Compilation& CompileJob::result() {
  if (child_) {
    result_ = receive();
    child_.reset();
    if (!cache_key_.empty() && result_.ok()) {
      store_cached(cache_key_, encode(result_));
    }
  }
  if (!cache_key_.empty() && !result_.ok()) {
    const Finding& first = result_.findings.front();
    throw Error("{}:{}: this file, which labrun checks yours with, does not compile: {}", file_,
                first.where.line, first.message);
  }
  return result_;
}

Compilation CompileJob::receive() {
  const auto out_of_memory = [this] {
    refuse_if_machine_limits(limits_, true);
    return rejected(fmt::format("Compiling needed more than {} MiB of memory, and was stopped.",
                                limits_.memory_bytes >> 20));
  };
  try {
    auto compilation = child_.value().receive<Compilation>(compile_backstop_seconds);
    // NVRTC's front end survives a refused allocation, and says only this.
    if (!compilation.ok() && compilation.findings.back().message == "Out of memory.") {
      Compilation explained = out_of_memory();
      explained.findings.front().where = compilation.findings.back().where;
      return explained;
    }
    if (tells_of(compilation, "out of memory") || tells_of(compilation, "memory allocation fail")) {
      refuse_if_machine_limits(limits_, true);
    }
    if (tells_of(compilation, "too many open files")) {
      throw Error("The compiler could not open a file, since this machine has too many open.");
    }
    return compilation;
  } catch (const ChildLost& lost) {
    switch (lost.loss) {
      case Loss::out_of_time:
        refuse_if_machine_limits(limits_, false);
        return rejected(
            fmt::format("Compiling took more than {} s, and was stopped.", limits_.cpu_seconds));
      case Loss::out_of_memory:
        return out_of_memory();
      case Loss::crashed:
        refuse_if_machine_limits(limits_, true);
        return rejected("The compiler ran out of memory or crashed on this file.");
      default:
        throw;
    }
  }
}

std::string own_cubin(std::string_view file, int architecture) {
  const std::string header = "element_rules.h";
  const Source source{
      file, std::string(gpu::kernel_file(file)), {{header, std::string(gpu::kernel_file(header))}}};
  return CompileJob({source, Build::optimised, architecture}, Author::course).result().cubin;
}

}  // namespace labrun
