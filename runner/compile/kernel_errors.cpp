#include "compile/kernel_errors.h"

#include <fmt/core.h>

#include "compile/mangled_names.h"
#include "compile/nvrtc_run.h"
#include "compile/outline.h"
#include "compile/scanning.h"

namespace labrun {
namespace {

using namespace scanning;

SourceLine definition_of(const std::string& name, const std::vector<StudentFile>& files) {
  for (const StudentFile& file : files) {
    const std::vector<Token> tokens = code_tokens(file.text);
    for (const Declaration& function : outline_of(tokens)) {
      if (function.is_definition() && tokens[function.name].text == name) {
        return file.place_of(tokens[function.name].offset);
      }
    }
  }
  return {};
}

// The last of the student's lines that a .loc names, itself or as `inlined_at`, above a PTX line.
SourceLine source_of(const std::vector<std::string_view>& ptx, std::size_t ptx_line,
                     const std::vector<StudentFile>& files) {
  auto paths = paths_in(ptx);
  for (std::size_t i = std::min(ptx_line, ptx.size()); i-- > 0;) {
    if (!trimmed(ptx[i]).starts_with(".loc\t")) {
      continue;
    }
    for (const std::string_view place : {after(ptx[i], ".loc\t"), after(ptx[i], "inlined_at ")}) {
      const StudentFile* file = file_at(files, paths[number_in(place)]);
      const int line = number_in(after(place, " "));
      if (file != nullptr && line > 0) {
        return {line, 0, file->name};
      }
    }
  }
  return {};
}

SourceLine first_call_of(std::string_view function, std::string_view ptx,
                         const std::vector<StudentFile>& files) {
  const std::vector<std::string_view> lines = lines_of(ptx);
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if ((has(lines[i], "\tcall") || has(lines[i - 1], "\tcall")) && has(lines[i], function)) {
      return source_of(lines, i, files);
    }
  }
  return {};
}

}  // namespace

Finding too_much_shared_memory(std::string_view kernel, int bytes, int limit,
                               const std::vector<StudentFile>& files) {
  const std::string name = bare_name(kernel);
  return {FindingKind::compile_error,
          fmt::format("The __shared__ arrays of `{}` take {} bytes, and a block can declare at "
                      "most {}. Make the tiles smaller, or use `extern __shared__` memory, whose "
                      "limit cudaFuncSetAttribute can raise.",
                      name, bytes, limit),
          definition_of(name, files)};
}

Finding explain_serial_wgmma(const SerialWgmma& serial, const std::vector<StudentFile>& files) {
  const std::string name = bare_name(serial.kernel);
  return {
      FindingKind::serial_wgmma,
      fmt::format("Each wgmma of `{}` waits for the one before to end, which is slower. {}", name,
                  has(serial.cause, "accumulator registers")
                      ? "The compiler found other code that uses the sums while one may be "
                        "running. Leave them to wgmma until all have been waited for, and do not "
                        "even clear them: let the first product replace them."
                      : fmt::format("The assembler, ptxas, gives this cause: {}.", serial.cause)),
      definition_of(name, files)};
}

Finding explain_kernel_error(const LoggedError& error, std::string_view ptx,
                             const std::vector<StudentFile>& files) {
  const std::string_view symbol = between(error.text, "'", "'");
  const std::string name = bare_name(symbol);
  Finding finding;
  if (has(error.text, "too much shared data")) {
    finding = too_much_shared_memory(symbol, number_in(after(error.text, "(0x"), 16),
                                     number_in(after(error.text, ", 0x"), 16), files);
  } else if (symbol.starts_with("__cudaCDP2")) {
    const bool launches = has(symbol, "GetParameterBuffer") || has(symbol, "LaunchDevice");
    finding.message = fmt::format(
        "A kernel {}. That is dynamic parallelism, which labrun does not offer: do it from "
        "`solve`.",
        launches ? "launches another kernel"
                 : fmt::format("calls `cuda{}`", after(symbol, "CDP2")));
    finding.where = first_call_of(symbol, ptx, files);
  } else if (has(error.text, "Unresolved extern function")) {
    finding.message = fmt::format(
        "A kernel calls `{}`, which has no definition for the GPU. If it is a function of yours, "
        "give it a body; if it belongs to the C library or the CUDA runtime, call it from `solve`.",
        name == "labrun_throw" ? "throw" : name);
    finding.where = first_call_of(symbol, ptx, files);
  } else if (error.ptx_line > 0) {
    finding.message =
        fmt::format("The assembler, ptxas, rejects the PTX of this line: {}.", error.text);
    finding.where = source_of(lines_of(ptx), static_cast<std::size_t>(error.ptx_line), files);
  } else {
    finding.message = fmt::format("The kernels cannot be built for the GPU: {}.", error.text);
    finding.where = definition_of(name, files);
  }
  return finding;
}

}  // namespace labrun
