#include "execute/compiled_reference.h"

#include <fmt/core.h>

#include "execute/compile_job.h"
#include "support/error.h"
#include "support/lines.h"
#include "support/lists.h"

namespace labrun {
namespace {

// The file is this line, and then sections, each under a line such as "== kernels".
constexpr std::string_view heading = "labrun's compiled reference, format 1\n";
constexpr std::string_view section_mark = "\n== ";
constexpr int oldest_architecture = 75;
constexpr int simulated_architecture = 90;

// Line numbers and debugging sections would clash with those of the carrier.
std::string body_of(const std::string& ptx) {
  std::string body;
  bool in_section = false;
  for (const std::string_view whole : lines_of(ptx)) {
    const std::string_view line = trimmed(whole.substr(0, whole.find("//")));
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    if (in_section || word == ".section") {
      in_section = !line.ends_with('}');
    } else if (!line.empty() && word != ".loc" && word != ".file" && word != ".version" &&
               word != ".target" && word != ".address_size") {
      body.append(line).append("\n");
    }
  }
  return body;
}

std::string section_of(const Source& file, std::string_view name) {
  const std::string title = fmt::format("{}{}\n", section_mark, name);
  const std::size_t at = file.text.find(title);
  const std::size_t end =
      at == std::string::npos ? at : file.text.find(section_mark, at + title.size());
  if (end == std::string::npos) {
    throw Error("{} is damaged. Get the course again.", file.path.string());
  }
  return file.text.substr(at + title.size(), end - at - title.size());
}

}  // namespace

bool is_compiled_reference(const std::filesystem::path& file) {
  return file.extension() == compiled_reference_extension;
}

std::string compile_reference(const Problem& problem) {
  const Source source = read_source(problem.reference);
  if (is_compiled_reference(source.path)) {
    return source.text;
  }
  const auto built = [&](Build build, int architecture) {
    return CompileJob({source, build, architecture, signature_of(problem)}, Author::course)
        .result();
  };
  const Compilation interpreted = built(Build::trusted, simulated_architecture);
  std::string kernels;
  int architecture = 0;
  for (const int oldest : {oldest_architecture, 80, simulated_architecture}) {
    try {
      kernels = body_of(built(Build::optimised, architecture = oldest).ptx);
      break;
    } catch (const Error&) {
      if (oldest == simulated_architecture) {
        throw;
      }
    }
  }
  const std::string files = joined(interpreted.student_files, "\n") + "\n";
  const std::string text = fmt::format(
      "{1}{0}solve\n{2}{0}files\n{3}{0}interpreted\n{4}{0}architecture\n{5}{0}kernels\n{6}{0}end\n",
      section_mark, heading, interpreted.solve, files, interpreted.ptx, architecture, kernels);
  if (text.size() > max_source_bytes) {
    throw Error("{} compiles to over {} KiB, which is too much to hand out. Unroll less of it.",
                source.path.string(), max_source_bytes >> 10);
  }
  // If it cannot be assembled, the instructor should hear of that, and not a student with a GPU.
  const Source compiled{
      std::filesystem::path(source.path).replace_extension(compiled_reference_extension), text};
  CompileJob({compiled, Build::optimised, simulated_architecture}, Author::course).result();
  return text;
}

CompiledReference read_compiled_reference(const Source& file) {
  // git may have given it Windows' line ends.
  const Source plain{file.path, replaced(file.text, "\r\n", "\n")};
  if (!plain.text.starts_with(heading)) {
    throw Error("{} is damaged, or was written by a newer labrun. Update labrun.",
                file.path.string());
  }
  CompiledReference reference{.kernels = section_of(plain, "kernels")};
  reference.interpreted.ptx = section_of(plain, "interpreted");
  reference.interpreted.solve = section_of(plain, "solve");
  const std::string files = section_of(plain, "files");
  for (const std::string_view name : lines_of(files)) {
    reference.interpreted.student_files.emplace_back(name);
  }
  reference.architecture = number_from<int>(section_of(plain, "architecture")).value_or(0);
  return reference;
}

// NVRTC takes PTX only inside a function, so the text closes one kernel and opens another.
Source CompiledReference::carrier() const {
  std::string text = "extern \"C\" __global__ void labrun_before() { asm volatile(\"ret; }\\n\"\n";
  for (const std::string_view line : lines_of(kernels)) {
    text += fmt::format("\"{}\\n\"\n", replaced(line, "\"", "\\\""));
  }
  return {"reference.cu", text + "\".visible .entry labrun_after() {\"); }\n"};
}

}  // namespace labrun
