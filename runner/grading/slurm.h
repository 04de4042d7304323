// Spreads a class's jobs over a Slurm cluster: an array of tasks, and a merge job after it.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "grading/judging/grading_folder.h"
#include "grading/judging/judge_queue.h"

namespace labrun::grading {

struct SlurmOrder {
  // The `grade` command without --slurm, with absolute paths. The merge job is just this command,
  // so it also judges whatever a lost task left.
  std::vector<std::string> command;
  std::vector<std::string> sbatch_options;
  Backend backend = Backend::gpu;
  unsigned tasks = 0;  // 0 to go by the number of jobs.
};

struct SlurmJobs {
  unsigned tasks = 0;
  std::string array;
  std::string merge;
  std::filesystem::path logs;
};

// Throws an Error with sbatch's own words if it refuses.
SlurmJobs submit_to_slurm(const GradingFolder& folder, const std::vector<Job>& jobs,
                          const SlurmOrder& order);

// The jobs of one task, which is written "3/8" and counted from 0.
std::vector<Job> share_of(const GradingFolder& folder, const std::string& task);

}  // namespace labrun::grading
