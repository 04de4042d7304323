#include "compile/compiler.h"

#include <fmt/core.h>

#include <algorithm>

#include "compile/diagnostics.h"
#include "compile/kernel_calls.h"
#include "compile/kernel_errors.h"
#include "compile/nvrtc_log.h"
#include "compile/nvrtc_run.h"
#include "compile/repairs.h"
#include "compile/rewrite.h"
#include "compile/scanning.h"
#include "compile/solve_signature.h"
#include "compile/space_check.h"
#include "compile/stand_ins.h"
#include "compile/tokens.h"
#include "compile/toolkit.h"
#include "compile/warnings.h"
#include "support/error.h"
#include "support/lists.h"
#include "support/saved_text.h"
#include "support/sha256.h"
#include "support/version.h"

namespace labrun {
namespace {

using scanning::has;

// Later errors mostly follow from the first ones.
constexpr std::size_t max_findings = 5;

std::optional<Finding> refusal_of(const Source& source) {
  std::size_t bytes = source.text.size();
  for (const Header& header : source.headers) {
    bytes += header.text.size();
  }
  if (bytes > max_source_bytes || source.headers.size() > max_source_headers) {
    return Finding{FindingKind::compile_error,
                   fmt::format("This file is too large. labrun compiles at most {} KiB of source, "
                               "counting up to {} headers of your own.",
                               max_source_bytes >> 10U, max_source_headers)};
  }
  if (const auto fault = encoding_fault(source.text)) {
    return Finding{FindingKind::compile_error, *fault};
  }
  for (const Header& header : source.headers) {
    if (const auto fault = encoding_fault(header.text)) {
      return Finding{FindingKind::compile_error,
                     fmt::format("{}: {}", header.name, *fault),
                     {.file = header.name}};
    }
  }
  return std::nullopt;
}

// Some instructions exist only for a target such as sm_90a, whose code runs on no other GPU.
std::string target_for(int architecture, const std::vector<StudentFile>& files) {
  for (const StudentFile& file : files) {
    for (const Token& token : code_tokens(file.text)) {
      for (const std::string_view feature :
           {"wgmma.", "setmaxnreg.", "tcgen05", "__CUDA_ARCH_FEAT_"}) {
        if (architecture >= 90 && has(token.text, feature)) {
          return fmt::format("{}a", architecture);
        }
      }
    }
  }
  return std::to_string(architecture);
}

std::vector<std::string> options_for(Build build, const std::string& target) {
  if (build == Build::optimised) {
    return {"-ewp", "-lineinfo", "-arch=sm_" + target, "--ptxas-options=-v",
            "-DLABRUN_KERNELS_ONLY"};
  }
  return {"-rdc=true", build == Build::checked ? "-G" : "-lineinfo", "-arch=compute_" + target};
}

std::vector<Finding> explain_failure(const std::string& log, const std::vector<LoggedError>& errors,
                                     const CompileRequest& request,
                                     const std::vector<StudentFile>& files,
                                     const std::string& target) {
  if (has(log, "Broken module")) {
    throw Error(
        "CUDA's compiler, NVRTC, failed for a reason of its own (\"Broken module\"). CUDA 12.4 "
        "does that for a function that is written inside a macro and calls another: write it out, "
        "or make it a template.");
  }
  if (errors.empty()) {
    throw Error("CUDA's compiler, NVRTC, failed for a reason of its own: " +
                as_utf8(log.substr(0, 500)));
  }
  if (std::optional<Finding> brace = unclosed_brace(errors, files[0])) {
    return {*brace};
  }
  // The check of `solve` may have failed only because the file ends in the middle of something.
  if (!errors[0].places.empty() && errors[0].places[0].path == epilogue_path &&
      !request.signature.empty()) {
    const NvrtcOutput alone = run_nvrtc(files, "", options_for(Build::checked, target));
    return alone.ok ? std::vector{explain_wrong_solve(request.signature, files)}
                    : explain_failure(alone.log, errors_in(alone.log), {}, files, target);
  }
  // When ptxas fails NVRTC keeps no PTX, which alone leads back to the source's lines.
  const std::string ptx =
      errors[0].places.empty() && request.build == Build::optimised
          ? run_nvrtc(files, "",
                      {"-ewp", "-lineinfo", "-arch=compute_" + target, "-DLABRUN_KERNELS_ONLY"})
                .ptx
          : "";
  std::vector<Finding> findings;
  bool has_skipped = false;
  for (const LoggedError& error : errors) {
    const bool in_epilogue = !error.places.empty() && error.places[0].path == epilogue_path;
    // After a missing semicolon NVRTC skips a statement, and then misses whatever that declared.
    const bool lacks_semicolon = error.text.starts_with("expected a \";\"");
    if (findings.size() == max_findings || (in_epilogue && !findings.empty()) ||
        (has_skipped && !lacks_semicolon)) {
      continue;
    }
    has_skipped = lacks_semicolon;
    const Finding finding = error.places.empty() ? explain_kernel_error(error, ptx, files)
                                                 : explain_source_error(error, files);
    const bool repeats = std::ranges::any_of(findings, [&](const Finding& earlier) {
      return (earlier.where.line == finding.where.line &&
              earlier.where.file == finding.where.file) ||
             earlier.message == finding.message;
    });
    if (!repeats) {
      findings.push_back(finding);
    }
  }
  return findings;
}

std::vector<Finding> check_kernels(Compilation& compilation, const Repaired& built,
                                   const std::string& target) {
  compilation.kernels = kernel_resources_in(built.output.log);
  // CUDA 12.4 lets this through. Only a target such as sm_90a allows more.
  const int limit = max_static_shared_bytes;
  for (const KernelResources& kernel : compilation.kernels) {
    if (kernel.static_shared_bytes > limit && !target.ends_with('a')) {
      return {
          too_much_shared_memory(kernel.kernel, kernel.static_shared_bytes, limit, built.files)};
    }
  }
  for (const SerialWgmma& serial : serial_wgmma_in(built.output.log)) {
    compilation.advice.push_back(explain_serial_wgmma(serial, built.files));
  }
  return {};
}

// What was left out matters if `solve` can reach it. Where labrun is the cause, host code is
// refused only once it runs, since much of that stands in error handlers.
std::vector<Finding> check_omissions(const std::string& solve, const Repaired& host,
                                     const CodeGraph& host_graph, const Repaired& device,
                                     const CodeGraph& device_graph) {
  std::set<std::string_view> on_host;
  std::set<std::string_view> on_device;
  for (const auto& [name, symbol] : host_graph) {
    if (solve.empty() || name == solve) {
      on_host.merge(reached_from(name, host_graph));
    }
  }
  for (const std::string_view name : on_host) {
    if (host_graph.at(name).kind == CodeSymbol::Kind::kernel) {
      on_device.merge(reached_from(name, device_graph));
    }
  }
  const std::vector<Omission> of_kernels = device.omissions_among(on_device);
  std::vector<Finding> findings;
  for (const std::vector<Omission>& omissions : {host.omissions_among(on_host), of_kernels}) {
    for (const Omission& omission : omissions) {
      if (omission.cause != Cause::labrun &&
          std::ranges::count(findings, omission.finding.where, &Finding::where) == 0) {
        findings.push_back(omission.finding);
      }
    }
  }
  if (findings.empty() && !of_kernels.empty()) {
    throw Unsupported(of_kernels[0].finding.message);
  }
  return findings;
}

// Both are the same build unless the source asks for __CUDA_ARCH__.
std::vector<Finding> check_sides(Compilation& compilation, const Repaired& host,
                                 const Repaired& device) {
  const CodeGraph device_graph = graph_of(device.output.ptx);
  const CodeGraph own_graph = &host == &device ? CodeGraph() : graph_of(host.output.ptx);
  const CodeGraph& host_graph = &host == &device ? device_graph : own_graph;
  const Outlines device_outlines(device.files, device.output.log);
  const Outlines host_outlines(host.files, host.output.log);
  if (const std::optional<Finding> launch = launch_of_plain_function(host_outlines, host_graph)) {
    return {*launch};
  }
  if (const std::optional<Finding> solve =
          solve_on_device(compilation.solve, host_graph, host_outlines)) {
    return {*solve};
  }
  std::vector<Finding> findings = check_spaces(device_graph, device_outlines, Space::device);
  std::ranges::move(check_spaces(host_graph, host_outlines, Space::host),
                    std::back_inserter(findings));
  std::ranges::move(advice_from(device.output.log, device_outlines), std::back_inserter(findings));
  for (const Finding& finding : findings) {
    if (!is_error(finding.kind) && compilation.advice.size() < max_findings) {
      compilation.advice.push_back(finding);
    }
  }
  std::erase_if(findings, [](const Finding& finding) { return !is_error(finding.kind); });
  return findings.empty()
             ? check_omissions(compilation.solve, host, host_graph, device, device_graph)
             : findings;
}

class SourceBuild {
 public:
  SourceBuild(const CompileRequest& request, const std::vector<StudentFile>& files)
      : request_(request), files_(files), target_(target_for(request.architecture, files)) {}

  Compilation run() && {
    Repaired device = build(files_);
    std::optional<Repaired> host;
    if (auto for_host = rewrite_for_host(files_); for_host && has_solve() && compilation_.ok()) {
      host = build(std::move(*for_host));
    }
    if (compilation_.ok()) {
      compilation_.findings = check(host ? *host : device, device);
    }
    if (!compilation_.ok()) {
      compilation_.findings.resize(std::min(compilation_.findings.size(), max_findings));
      return {.findings = std::move(compilation_.findings)};
    }
    compilation_.ptx = std::move(device.output.ptx);
    compilation_.host_ptx = host ? std::move(host->output.ptx) : "";
    compilation_.cubin = std::move(device.output.cubin);
    for (const StudentFile& file : files_) {
      compilation_.student_files.push_back(path_of(file).substr(1));
    }
    return std::move(compilation_);
  }

 private:
  bool has_solve() const { return request_.build != Build::optimised; }

  Repaired build(std::vector<StudentFile> files) {
    const std::string epilogue =
        request_.signature.empty() ? "" : solve_check_for(request_.signature);
    const Compiler compiler = [&](const std::vector<StudentFile>& texts) {
      return run_nvrtc(texts, epilogue, options_for(request_.build, target_));
    };
    Repaired built = compile_with_repairs(std::move(files), compiler);
    if (has_solve()) {
      initialise_globals(built, compiler);
    }
    if (!built.output.ok) {
      compilation_.findings =
          explain_failure(built.output.log, built.errors, request_, built.files, target_);
    }
    return built;
  }

  std::vector<Finding> check(const Repaired& host, const Repaired& device) {
    for (const StudentFile& file : host.files) {
      if (const std::optional<Finding> finding = kernel_called_without_launch(file)) {
        return {*finding};
      }
    }
    if (!has_solve()) {
      return check_kernels(compilation_, device, target_);
    }
    compilation_.solve = solve_name_in(host.output.ptx);
    if (!request_.signature.empty() && compilation_.solve.empty()) {
      return {explain_wrong_solve(request_.signature, host.files)};
    }
    return request_.build == Build::checked ? check_sides(compilation_, host, device)
                                            : std::vector<Finding>();
  }

  const CompileRequest& request_;
  const std::vector<StudentFile>& files_;
  std::string target_;
  Compilation compilation_;
};

}  // namespace

Compilation compile(const CompileRequest& request) {
  if (const std::optional<Finding> refusal = refusal_of(request.source)) {
    return {.findings = {*refusal}};
  }
  const std::vector<StudentFile> files = rewrite_for_nvrtc(request.source);
  if (std::vector<Finding> forbidden = forbidden_includes(files); !forbidden.empty()) {
    return {.findings = std::move(forbidden)};
  }
  return SourceBuild(request, files).run();
}

std::string compiler_fingerprint() {
  const std::string prelude = joined(compile_files(), "", &EmbeddedFile::text);
  return fmt::format("labrun {}, NVRTC {}.{}, prelude {:.16}", labrun_version(),
                     nvrtc_version() / 100, nvrtc_version() % 100, sha256(prelude));
}

}  // namespace labrun
