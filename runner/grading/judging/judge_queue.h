// The JudgeQueue judges every distinct file that has no settled Record yet.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "execute/check_runner.h"
#include "grading/intake/student.h"
#include "grading/judging/machine.h"
#include "grading/judging/record.h"
#include "grading/judging/record_keys.h"

namespace labrun::grading {

struct Job {
  std::string exercise;
  std::string source;  // The folder under sources/.

  auto operator<=>(const Job&) const = default;
};

// Each distinct file once.
std::vector<Job> jobs_of(const std::vector<Student>& students);

// Told the stage, such as "Judging", and how many of its files are done.
using ProgressReport =
    std::function<void(const std::string& stage, std::size_t done, std::size_t all)>;

struct JudgeQueue {
  const Course& course;
  const RecordKeys& keys;
  std::filesystem::path sources;
  RecordStore records;
  unsigned workers = 1;
  ProgressReport progress;

  std::vector<Job> unsettled(const std::vector<Job>& jobs) const;

  // First on all cores. Then, with the machine quiet, whatever failed, was too near a pass mark to
  // call, or is timed with the host's launch gaps. Each Record is saved as soon as it is made.
  void judge(const std::vector<Job>& jobs, const Gpus& gpus) const;

 private:
  struct Pass {
    std::string stage;
    bool quiet = false;
  };

  void run(const Pass& pass, const std::vector<Job>& jobs, const Gpus& gpus) const;
  Record examine(const Job& job, WorkerPool& pool, const GpuSeats& seats, bool quiet) const;
  void keep(const Job& job, Record record) const;
};

// Whether noise could have put the speed on the other side of a pass mark.
bool is_near_a_mark(const Result& result);

}  // namespace labrun::grading
