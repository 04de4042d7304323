#include "compile/nvrtc_log.h"

#include <algorithm>

#include "compile/scanning.h"

namespace labrun {
namespace {

using namespace scanning;

// A quoted source line, and the caret under it, are indented by this much.
constexpr std::size_t quote_indent = 2;

LoggedError placed_before(std::string_view line, std::string_view marker) {
  const std::string_view place = line.substr(0, line.find(marker));
  const std::size_t open = place.rfind('(');
  return {std::string(after(line, marker)),
          {{std::string(place.substr(0, open)), number_in(place.substr(open + 1))}}};
}

// Reads 'PATH(LINE): error: TEXT', 'PATH(LINE): warning #NUMBER-D: TEXT', or an error of ptxas or
// of the optimiser.
std::optional<LoggedError> error_starting_at(std::string_view line) {
  const std::string_view severity = after(line, "): ");
  if (severity.starts_with("warning")) {
    LoggedError warning = placed_before(line, "): warning");
    warning.number = std::max(1, number_in(after(warning.text, "#")));
    warning.text = std::string(after(severity, ": "));
    return warning;
  }
  for (const std::string_view marker : {"): error: ", "): catastrophic error: ", "): Error: "}) {
    if (has(line, marker)) {
      LoggedError error = placed_before(line, marker);
      error.is_fatal = has(marker, "catastrophic");
      return error;
    }
  }
  for (const std::string_view marker : {"error   : ", "fatal   : ", "error: ", "Error: "}) {
    if (has(line, marker) && !has(line, "aborted due to errors")) {
      return LoggedError{.text = std::string(after(line, marker)),
                         .ptx_line = number_in(after(line, "ptx input, line "))};
    }
  }
  return std::nullopt;
}

// An instantiation ends 'at line 6', or 'at line 6 of PATH' if that is not the error's own file.
void add_detail(LoggedError& error, std::string_view line) {
  const std::string_view text = trimmed(line);
  const std::size_t place = text.rfind(" at line ");
  if (text == "^") {
    error.caret = line.size() - 1 - std::min(quote_indent, line.size() - 1);
  } else if (text.starts_with("argument types are: ") || text.starts_with("operand types are: ")) {
    error.argument_types = after(text, ": ");
  } else if (error.caret && !error.places.empty() && place != std::string_view::npos) {
    const std::string_view rest = after(text.substr(place), " at line ");
    const std::string path =
        has(rest, " of ") ? std::string(after(rest, " of ")) : error.places[0].path;
    error.places.push_back({path, number_in(rest)});
  }
}

// The 12 of '12 bytes smem', for the label ' bytes smem'.
int number_before(std::string_view line, std::string_view label) {
  const std::string_view start = line.substr(0, line.find(label));
  return has(line, label) ? number_in(start.substr(start.rfind(' ') + 1)) : 0;
}

std::vector<LoggedError> read_log(std::string_view log, bool wants_warnings) {
  std::vector<LoggedError> errors;
  for (const std::string_view line : lines_of(log)) {
    if (line.starts_with(' ')) {
      if (!errors.empty()) {
        add_detail(errors.back(), line);
      }
    } else if (std::optional<LoggedError> error = error_starting_at(line)) {
      errors.push_back(std::move(*error));
    }
  }
  std::erase_if(errors,
                [&](const LoggedError& error) { return (error.number != 0) != wants_warnings; });
  return errors;
}

}  // namespace

std::vector<LoggedError> errors_in(std::string_view log) {
  return read_log(log, false);
}

std::vector<LoggedError> warnings_in(std::string_view log) {
  return read_log(log, true);
}

std::vector<KernelResources> kernel_resources_in(std::string_view log) {
  std::vector<KernelResources> kernels;
  std::string_view function;  // Whose properties follow; it may be one that a kernel calls.
  for (const std::string_view line : lines_of(log)) {
    if (has(line, "Compiling entry function '")) {
      kernels.push_back({std::string(between(line, "'", "'"))});
    } else if (has(line, "Function properties for ")) {
      function = after(line, "Function properties for ");
    } else if (kernels.empty()) {
      continue;
    } else if (has(line, " bytes stack frame") && function == kernels.back().kernel) {
      kernels.back().stack_bytes = number_before(line, " bytes stack frame");
      kernels.back().spill_store_bytes = number_before(line, " bytes spill stores");
      kernels.back().spill_load_bytes = number_before(line, " bytes spill loads");
    } else if (has(line, ": Used ")) {
      kernels.back().registers = number_before(line, " registers");
      kernels.back().static_shared_bytes = number_before(line, " bytes smem");
    }
  }
  return kernels;
}

std::vector<SerialWgmma> serial_wgmma_in(std::string_view log) {
  std::vector<SerialWgmma> kernels;
  for (const std::string_view line : lines_of(log)) {
    const std::string_view rest =
        after(line, "wgmma.mma_async instructions are serialized due to ");
    // The cause is followed by "in the function 'NAME'", or "for the function".
    const std::string_view cause = rest.substr(0, rest.find(" the function '"));
    if (!rest.empty()) {
      kernels.push_back(
          {std::string(between(rest, "'", "'")), std::string(cause.substr(0, cause.rfind(' ')))});
    }
  }
  return kernels;
}

}  // namespace labrun
