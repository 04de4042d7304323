// The folder that `grade` writes to, and what it remembers there between runs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "support/descriptor.h"

namespace labrun::grading {

// What stays the same for the whole class, however often the command is run.
struct Settings {
  std::uint64_t seed = 0;
  std::string gpu;          // The model; empty until one has been used.
  std::string secret;       // Keeps students from working out each other's aliases.
  std::string adjustments;  // The file last named by --adjustments.
  std::string only;         // The part of the course that is graded here; empty until a run.
  std::string roster;       // The file last named by --roster, of which a copy is kept.
  std::string column;       // The key of the column that was filled in it.
  bool scale = false;
};

// The lock is held by one process, and not by its children. It goes with the descriptor, or with
// that process. `waiting` is called if another process has it, before waiting.
Descriptor lock_file(const std::filesystem::path& file, const std::function<void()>& waiting = {});

struct GradingFolder {
  std::filesystem::path root;

  std::filesystem::path sources() const { return root / "sources"; }
  std::filesystem::path feedback() const { return root / "feedback"; }
  std::filesystem::path filled_roster() const { return root / "roster-filled.csv"; }
  std::filesystem::path gradebook() const { return root / "grades.csv"; }
  std::filesystem::path results() const { return root / "results.jsonl"; }
  std::filesystem::path class_page() const { return root / "class.html"; }
  std::filesystem::path attention() const { return root / "attention.txt"; }
  std::filesystem::path moodle_feedback() const { return root / "feedback-moodle.zip"; }
  std::filesystem::path canvas_feedback() const { return root / "feedback-canvas.zip"; }
  std::filesystem::path adjustments() const { return root / "adjustments.yaml"; }
  std::filesystem::path slurm_logs() const { return root / "slurm"; }
  std::filesystem::path state() const { return root / ".grading"; }
  std::filesystem::path records() const { return state() / "records"; }
  std::filesystem::path store() const { return state() / "files"; }
  std::filesystem::path receipts() const { return state() / "hand-ins.json"; }
  std::filesystem::path kept_roster() const { return state() / "roster.csv"; }
  std::filesystem::path write_log() const { return state() / "written.txt"; }
  std::filesystem::path before_upgrade() const { return state() / "before-upgrade"; }

  // The files that a run replaces, apart from the feedback pages.
  std::vector<std::filesystem::path> outputs() const {
    return {gradebook(), filled_roster(),   results(),        class_page(),
            attention(), moodle_feedback(), canvas_feedback()};
  }

  // Reads the settings, or starts them with a fresh seed, and saves what `change` makes of them.
  // Processes on several machines may call this at once.
  Settings settle(const std::function<void(Settings&)>& change = {}) const;
};

}  // namespace labrun::grading
