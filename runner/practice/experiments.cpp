#include "practice/experiments.h"

#include "compile/source.h"
#include "compile/source_text.h"
#include "course/measure.h"
#include "judge/advice.h"
#include "practice/standing.h"
#include "support/error.h"
#include "support/files.h"
#include "support/lines.h"
#include "support/saved_text.h"
#include "workspace/digest.h"
#include "workspace/projects.h"

namespace labrun {
namespace {

// The history grows at every save, so it keeps only the start of what a check says.
constexpr std::size_t most_diagnoses = 3;
constexpr std::size_t longest_text = 1000;
constexpr std::uintmax_t max_notes_bytes = 1 << 20;

std::string code_at(const SourceTexts& sources, const SourceLine& where) {
  return as_utf8(trimmed(line_at(sources, where)).substr(0, longest_text));
}

// A project has no rung to miss, so waste that is spread over several lines would draw no advice.
void advise_on_waste(Result& result, const Profile& profile, const Work& work) {
  const Counters& all = profile.totals;
  const auto traffic =
      static_cast<double>(all.global_load_sectors + all.global_store_sectors +
                          all.shared_load_wavefronts + all.shared_store_wavefronts);
  std::vector<Evidence> misses;
  for (const Measure& measure : measures()) {
    if ((measure.advice == FindingKind::uncoalesced ||
         measure.advice == FindingKind::bank_conflict) &&
        measure.blame(all) > traffic / 4) {
      misses.push_back({.measure = measure.name,
                        .value = measure.count(profile),
                        .line = measure.line_to_blame(profile)});
    }
  }
  if (result.findings.empty()) {
    result.findings = advise(profile, work, misses);
  }
}

void keep_text(Experiment& experiment, const WorklogStep& step, SourceTexts sources) {
  if (const std::string digest = digest_of(sources); !step.texts.contains(digest)) {
    for (auto& [name, text] : sources) {
      text = with_plain_lines(saved_as_utf8(text));
    }
    experiment.texts[digest] = std::move(sources);
  }
}

// Markdown in valid UTF-8, and empty if there is no such file.
std::string read_notes(const Exercise& project) {
  const std::filesystem::path file = project.project / project_notes;
  if (!std::filesystem::is_regular_file(file)) {
    return "";
  }
  if (std::filesystem::file_size(file) > max_notes_bytes) {
    throw Error("{} is over 1 MiB, which is too long for notes.", file.string());
  }
  const std::string saved = read_file(file);
  if (saved.find('\0') != std::string::npos) {
    throw Error("{} is not UTF-8 text. Save it again as UTF-8.", file.string());
  }
  return as_utf8(with_plain_lines(saved));
}

}  // namespace

Experiment experiment_of(Result& result, const Exercise& project, const Problem& problem,
                         const Observation& observation, const Workspace& workspace,
                         const Notebook& notebook) {
  Experiment experiment{.is_baseline = digest_of(result.sources) ==
                                       digest_of_file(project.project / project_baseline),
                        .hypothesis = notebook.value(EntryKind::hypothesis, project.name),
                        .prediction = notebook.prediction(project),
                        .timed_case = result.timed_case};
  const WorklogStep step = step_of(project, notebook, read_history(workspace.history_file()));
  keep_text(experiment, step, result.sources);
  // A history of format 1 has no texts. This gives its baseline one, to compare the rest with.
  if (const auto baseline = project.project / project_baseline; std::filesystem::exists(baseline)) {
    keep_text(experiment, step, texts_of(read_source(baseline)));
  }
  if (observation.profile && is_correct(result.verdict)) {
    const Sizes& sizes = observation.profile_sizes;
    advise_on_waste(result, *observation.profile, {problem.flops(sizes), problem.bytes(sizes)});
    experiment.counted_case = describe(problem, sizes);
    for (const ProjectCount& count : project_counts) {
      experiment.counts[std::string(count.measure)] =
          measure_named(count.measure).count(*observation.profile);
    }
    result.summary = counts_in_words(step, experiment);
  }
  for (const Finding& finding : result.findings) {
    if (experiment.diagnoses.size() < most_diagnoses) {
      experiment.diagnoses.push_back({finding.kind, finding.message.substr(0, longest_text),
                                      finding.where.line, code_at(result.sources, finding.where)});
    }
  }
  return experiment;
}

ProjectWriteUp story_of(const Exercise& project, const Workspace& workspace,
                        const std::vector<Attempt>& history) {
  ProjectWriteUp story{
      step_of(project, Notebook::load(workspace.notebook_file(project.lab)), history)};
  story.stale = !story.step.versions.empty() &&
                story.step.versions.back().digest != digest_of_file(workspace.file_of(project));
  const auto try_to_read = [&story](const auto& read) {
    try {
      return read();
    } catch (const Error& mistake) {
      story.mistakes.emplace_back(mistake.what());
      return std::string();
    }
  };
  story.signature = try_to_read([&] { return signature_of(load_problem(project)); });
  story.notes = try_to_read([&] { return read_notes(project); });
  return story;
}

}  // namespace labrun
