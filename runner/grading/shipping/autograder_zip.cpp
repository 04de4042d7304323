// Builds the zip that Gradescope is given.
#include <fmt/core.h>
#include <link.h>
#include <sys/auxv.h>

#include <algorithm>

#include "compile/toolkit.h"
#include "course/questions.h"
#include "grading/formats/archive.h"
#include "grading/grades/adjustments.h"
#include "grading/pages/document.h"
#include "grading/shipping/autograder.h"
#include "grading/shipping/handout.h"
#include "support/files.h"

namespace labrun::grading {
namespace {

void add_program(ZipWriter& zip) {
  load_nvrtc_builtins();
  std::vector<std::pair<fs::path, ElfW(Addr)>> libraries;
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* found) {
        static_cast<decltype(libraries)*>(found)->emplace_back(library->dlpi_name,
                                                               library->dlpi_addr);
        return 0;
      },
      &libraries);
  for (const auto& [file, address] : libraries) {
    if (address == getauxval(AT_BASE)) {
      zip.add("lib/loader", read_file(file), true);
    } else if (file.has_parent_path()) {  // The program itself and the kernel's own have none.
      zip.add("lib/" + file.filename().string(), read_file(file));
    }
  }
  zip.add("bin/labrun", read_file("/proc/self/exe"), true);
}

// The runner looks for these beside the folder of NVRTC's library.
void add_toolkit_headers(ZipWriter& zip) {
  if (toolkit_include_folders().empty()) {
    throw Error("this labrun cannot find the CUDA toolkit's headers, which the autograder needs.");
  }
  const fs::path& headers = toolkit_include_folders().front();
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(headers)) {
    if (entry.is_regular_file()) {
      zip.add("include/" + entry.path().lexically_relative(headers).string(),
              read_file(entry.path()));
    }
  }
}

std::string settings_text(const Selection& selection, const AutograderSettings& settings) {
  std::string text = fmt::format("format: 2\nseed: {}\nallow_unconfined: {}\n", settings.seed,
                                 settings.allow_unconfined);
  text += selection.names.empty() ? "" : "only:\n";
  for (const std::string& name : selection.names) {
    text += fmt::format("  - '{}'\n", name);
  }
  return text;
}

}  // namespace

void write_autograder(const Selection& selection, const AutograderSettings& settings,
                      const fs::path& file) {
  const Course& course = *selection.course;
  require_replaceable_zip(file, "an autograder", [](const std::vector<std::string>& paths) {
    return std::ranges::count(paths, "autograder.yaml") > 0;
  });
  NamedFiles named = named_files(course);
  std::set<fs::path> course_files = named.open;
  course_files.merge(named.references);
  const Adjustments adjustments =
      settings.adjustments ? load_adjustments({*settings.adjustments}, selection) : Adjustments();
  for (const Lab* lab : selection.whole_labs) {
    if (fs::exists(course.answers_file(*lab))) {
      course_files.insert(course.answers_file(*lab).lexically_relative(course.root));
    }
    for (const Question& question : load_questions(course, *lab)) {
      if (!question.key && adjustments.notebook.answer > 0) {
        throw Error("answers earn points, but {} has no answer key for '{}'.",
                    course.answers_file(*lab).string(), question.id);
      }
    }
  }

  ZipWriter zip(file);
  for (const char* const script : {"setup.sh", "run_autograder"}) {
    zip.add(script, text_of(grading_files(), script), true);
  }
  zip.add("autograder.yaml", settings_text(selection, settings));
  zip.add("adjustments.yaml",
          settings.adjustments ? read_file(*settings.adjustments) : "format: 1\n");
  for (const fs::path& path : course_files) {
    zip.add("course/" + path.string(), read_file(course.root / path));
  }
  add_program(zip);
  add_toolkit_headers(zip);
  zip.finish();
}

}  // namespace labrun::grading
