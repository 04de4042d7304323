#include "compile/compiler.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "compile/diagnostics.h"
#include "compile/kernel_calls.h"
#include "compile/kernel_errors.h"
#include "compile/nvrtc_log.h"
#include "compile/nvrtc_run.h"
#include "compile/rewrite.h"
#include "compile/scanning.h"
#include "compile/solve_signature.h"
#include "compile/stand_ins.h"
#include "compile/tokens.h"
#include "compile/toolkit.h"
#include "model/error.h"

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
    return {"-ewp", "-lineinfo", "-arch=sm_" + target, "--ptxas-options=-v"};
  }
  return {"-rdc=true", build == Build::checked ? "-G" : "-lineinfo", "-arch=compute_" + target};
}

std::vector<Finding> explain_failure(const std::string& log, const CompileRequest& request,
                                     const std::vector<StudentFile>& files,
                                     const std::string& target) {
  const std::vector<LoggedError> errors = errors_in(log);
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
                    : explain_failure(alone.log, {}, files, target);
  }
  // When ptxas fails NVRTC keeps no PTX, which alone leads back to the source's lines.
  const std::string ptx =
      errors[0].places.empty() && request.build == Build::optimised
          ? run_nvrtc(files, "", {"-ewp", "-lineinfo", "-arch=compute_" + target}).ptx
          : "";
  std::vector<Finding> findings;
  for (const LoggedError& error : errors) {
    const bool in_epilogue = !error.places.empty() && error.places[0].path == epilogue_path;
    if (findings.size() == max_findings || (in_epilogue && !findings.empty())) {
      continue;
    }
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

}  // namespace

Compilation compile(const CompileRequest& request) {
  if (const std::optional<Finding> refusal = refusal_of(request.source)) {
    return {.findings = {*refusal}};
  }
  const std::vector<StudentFile> files = rewrite_for_nvrtc(request.source);
  Compilation compilation{.findings = forbidden_includes(files)};
  if (!compilation.ok()) {
    return compilation;
  }

  const std::string target = target_for(request.architecture, files);
  const bool needs_solve = !request.signature.empty();
  NvrtcOutput output = run_nvrtc(files, needs_solve ? solve_check_for(request.signature) : "",
                                 options_for(request.build, target));
  if (!output.ok) {
    return {.findings = explain_failure(output.log, request, files, target)};
  }

  for (const StudentFile& file : files) {
    if (const std::optional<Finding> finding = kernel_called_without_launch(file)) {
      return {.findings = {*finding}};
    }
  }

  if (request.build == Build::optimised) {
    compilation.kernels = kernel_resources_in(output.log);
    // CUDA 12.4 lets this through. Only a target such as sm_90a allows more.
    const int limit = max_static_shared_bytes;
    for (const KernelResources& kernel : compilation.kernels) {
      if (kernel.static_shared_bytes > limit && !target.ends_with('a')) {
        return {.findings = {too_much_shared_memory(kernel.kernel, kernel.static_shared_bytes,
                                                    limit, files)}};
      }
    }
    for (const SerialWgmma& serial : serial_wgmma_in(output.log)) {
      compilation.advice.push_back(explain_serial_wgmma(serial, files));
    }
  } else {
    compilation.solve = solve_name_in(output.ptx);
    if (needs_solve && compilation.solve.empty()) {
      compilation.findings = {explain_wrong_solve(request.signature, files)};
    }
  }
  compilation.ptx = std::move(output.ptx);
  compilation.cubin = std::move(output.cubin);
  for (const StudentFile& file : files) {
    compilation.student_files.push_back(path_of(file).substr(1));
  }
  return compilation;
}

std::string compiler_fingerprint() {
  std::string prelude;
  for (const EmbeddedFile& file : compile_files()) {
    prelude += file.text;
  }
  return fmt::format("labrun {}, NVRTC {}.{}, prelude {:016x}", LABRUN_VERSION,
                     nvrtc_version() / 100, nvrtc_version() % 100,
                     std::hash<std::string>{}(prelude));
}

}  // namespace labrun
