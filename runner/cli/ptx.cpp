// labrun ptx: a file's kernels beside the PTX and the SASS that they become.
#include <fmt/core.h>

#include "cli/checking.h"
#include "cli/command.h"
#include "cli/command_context.h"
#include "cli/context.h"
#include "cli/options.h"
#include "compile/listing.h"
#include "compile/source.h"
#include "execute/card_queries.h"
#include "execute/tool.h"
#include "report/render.h"
#include "sim/program.h"
#include "support/files.h"

namespace labrun::ptx_command {
namespace {

// Any CUDA file will do, whether or not it answers an exercise.
fs::path file_in(const Arguments& arguments) {
  const std::string& file = arguments.values.at("FILE").front();
  if (std::error_code ignored; fs::is_regular_file(file, ignored)) {
    return file;
  }
  return CommandContext(arguments).lookup().find(file, std::nullopt).path;
}

// cuobjdump has nvdisasm do this work, and shows no lines, so it serves only to find nvdisasm.
std::optional<fs::path> find_disassembler() {
  if (std::optional<fs::path> nvdisasm = find_tool("nvdisasm")) {
    return nvdisasm;
  }
  if (const std::optional<fs::path> cuobjdump = find_tool("cuobjdump")) {
    if (fs::path beside = fs::canonical(*cuobjdump).replace_filename("nvdisasm");
        fs::exists(beside)) {
      return beside;
    }
  }
  return std::nullopt;
}

Listing with_source_names(Listing listing) {
  for (ListedFunction& function : listing) {
    function.name = sim::source_name(function.name);
  }
  return listing;
}

void add_sass(Page& page, const std::string& cubin, const SourceTexts& sources, int architecture) {
  const std::optional<fs::path> nvdisasm = find_disassembler();
  if (!nvdisasm) {
    page.gap().paragraph(
        "The GPU runs machine code (SASS), which is made from this PTX. To see it too, install "
        "nvdisasm, which comes with the CUDA toolkit, and put it on the PATH.",
        Ink::faint);
    return;
  }
  const TemporaryFolder bench;
  write_file(bench.folder() / "kernels.cubin", cubin);
  const ToolRun sass =
      bench.run(*nvdisasm, {"--print-code", "--print-line-info-inline", "kernels.cubin"});
  if (sass.succeeded) {
    add_listing(page, with_source_names(list_sass(sass.output)), sources,
                fmt::format("SASS for sm_{}", architecture));
  } else {
    page.gap().paragraph(
        fmt::format("There is no SASS to show. {} may be older than labrun's toolkit; it says: {}",
                    nvdisasm->string(), sass.output),
        Ink::yellow);
  }
}

ExitStatus run(const Arguments& arguments) {
  const Source source = read_source(file_in(arguments));
  const int architecture = tour_card(backend_in(arguments)).device.architecture();
  const std::optional<Compilation> compiled =
      compile_or_show({source, Build::optimised, architecture});
  if (!compiled) {
    return ExitStatus::falls_short;
  }
  Page page(output_terminal());
  const Listing ptx = with_source_names(list_ptx(compiled->ptx));
  if (ptx.empty()) {
    page.paragraph(
        "This file has no kernel, and only kernels become PTX. Put __global__ before a function to "
        "make it a kernel.");
  } else {
    add_listing(page, ptx, texts_of(source), "PTX");
    add_sass(page, compiled->cubin, texts_of(source), architecture);
  }
  show(page.text());
  return ExitStatus::success;
}

const Registration registration(
    {.name = "ptx",
     .group = Group::measuring,
     .summary = "Show the assembly code (PTX and SASS) that a file's kernels compile to",
     .options = {{.name = "FILE", .help = "Any CUDA file", .required = true}, backend_option()},
     .run = run});

}  // namespace
}  // namespace labrun::ptx_command
