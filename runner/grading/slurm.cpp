#include "grading/slurm.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "execute/tool.h"
#include "grading/pages/document.h"
#include "support/error.h"
#include "support/files.h"
#include "support/lines.h"

namespace labrun::grading {
namespace {

constexpr std::string_view list_heading = "format 1";
constexpr std::size_t jobs_in_a_task = 200;
constexpr std::size_t most_tasks_unasked = 32;

fs::path list_file(const GradingFolder& folder) {
  return folder.state() / "slurm-jobs.txt";
}

// Returns the job's id. --parsable prints "id" or "id;cluster", perhaps among warnings.
std::string sbatch(const std::vector<std::string>& words, const std::string& what) {
  const std::optional<fs::path> tool = find_tool("sbatch");
  if (!tool) {
    throw Error(
        "--slurm needs sbatch, which is not on the PATH. Run this on the cluster's login node.");
  }
  const ToolRun run = TemporaryFolder().run(*tool, words, fs::current_path());
  for (const std::string_view line : lines_of(run.output)) {
    if (const std::string_view id = line.substr(0, line.find(';'));
        run.succeeded && is_digits(id)) {
      return std::string(id);
    }
  }
  throw Error("Slurm did not accept {}. Pass it options with --sbatch=OPTION. It said: {}", what,
              trimmed(replaced(run.output, "\n", " ")));
}

// --gres also asks for things such as disk space, and its value may be the next word.
bool asks_for_gpus(const std::vector<std::string>& options) {
  for (std::size_t index = 0; index < options.size(); ++index) {
    const std::string& option = options[index];
    const bool takes_next = option.find('=') == std::string::npos && index + 1 < options.size();
    const std::string value = takes_next ? options[index + 1] : option.substr(option.find('=') + 1);
    const bool lists_resources = option == "--gres" || option.starts_with("--gres=") ||
                                 option.starts_with("--tres-per-task");
    if (option.starts_with("--gpus") || option.starts_with("-G") ||
        (lists_resources && std::ranges::any_of(split(value, ','), [](const std::string& resource) {
           const std::string name = resource.substr(
               resource.starts_with("gres") ? std::min<std::size_t>(5, resource.size()) : 0);
           return name.starts_with("gpu") || name.starts_with("mps") || name.starts_with("shard");
         }))) {
      return true;
    }
  }
  return false;
}

}  // namespace

SlurmJobs submit_to_slurm(const GradingFolder& folder, const std::vector<Job>& jobs,
                          const SlurmOrder& order) {
  std::string list = fmt::format("{}\n", list_heading);
  for (const Job& job : jobs) {
    list += fmt::format("{} {}\n", job.exercise, job.source);
  }
  write_file(list_file(folder), list);
  const fs::path script = fs::absolute(folder.state() / "slurm-job.sh");
  write_file(script, text_of(grading_files(), "slurm-job.sh"));

  const std::size_t tasks = order.tasks > 0
                                ? order.tasks
                                : std::min(jobs.size() / jobs_in_a_task + 1, most_tasks_unasked);
  SlurmJobs submitted{
      .tasks = static_cast<unsigned>(std::clamp<std::size_t>(jobs.size(), 1, tasks)),
      .logs = fs::absolute(folder.slurm_logs())};
  fs::create_directories(submitted.logs);
  // The jobs start in the current folder, so that relative paths mean what they meant when typed.
  const std::string output = "--output=" + replaced(submitted.logs.string(), "%", "%%");
  const auto words_for = [&](const std::vector<std::string>& own, const std::string& role) {
    std::vector<std::string> words{"--parsable", "--requeue", "--open-mode=append"};
    if (order.backend == Backend::gpu && !asks_for_gpus(order.sbatch_options)) {
      words.emplace_back("--gpus=1");
    }
    for (const std::vector<std::string>& more :
         {order.sbatch_options, own, {script.string(), role}, order.command}) {
      words.insert(words.end(), more.begin(), more.end());
    }
    return words;
  };
  submitted.array = sbatch(words_for({"--job-name=labrun-grade", output + "/task-%A-%a.log",
                                      fmt::format("--array=0-{}", submitted.tasks - 1)},
                                     std::to_string(submitted.tasks)),
                           "the job array");
  // With afterok, one failed task would leave the merge waiting for ever.
  submitted.merge =
      sbatch(words_for({"--job-name=labrun-merge", output + "/merge-%j.log",
                        "--dependency=afterany:" + submitted.array},
                       "merge"),
             fmt::format("the merge job, so run this command without --slurm once job {} has ended",
                         submitted.array));
  return submitted;
}

std::vector<Job> share_of(const GradingFolder& folder, const std::string& task) {
  std::size_t index = 0;
  std::size_t tasks = 0;
  char slash = 0;
  if (!(std::istringstream(task) >> index >> slash >> tasks) || slash != '/' || index >= tasks) {
    throw Error("--task takes a task's index and the number of tasks, such as 0/8, not '{}'.",
                task);
  }
  const std::string list = read_file(list_file(folder));
  const std::vector<std::string_view> lines = lines_of(list);
  if (lines.empty() || lines.front() != list_heading) {
    throw Error("{} is from another version of labrun. Submit the class again.",
                list_file(folder).string());
  }
  std::vector<Job> jobs;
  for (std::size_t line = index + 1; line < lines.size(); line += tasks) {
    if (const std::vector<std::string> words = split(lines[line], ' '); words.size() == 2) {
      jobs.push_back({words[0], words[1]});
    }
  }
  return jobs;
}

}  // namespace labrun::grading
