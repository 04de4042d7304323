// A Course, as course.yaml describes it: labs, their exercises, and what each rung asks for.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "course/formula.h"
#include "course/problem.h"
#include "model/result.h"

namespace labrun {

struct EvidenceRule {
  std::string measure;
  std::optional<Formula> at_least;
  std::optional<Formula> at_most;
  std::string place;   // Its file, line and key, for a mistake that only the grader reveals.
  std::string remedy;  // In the lesson's words; it replaces the measure's own, and its advice.
};

struct SpeedMarks {
  double cautious = 0;
  std::map<std::string, double> by_model;

  // The mark of the longest model that is whole words of the GPU's name, or else the default.
  PassMark on(std::string_view gpu) const;
};

struct Rung {
  std::string name;
  int points = 0;
  std::optional<SpeedMarks> speed;
  std::vector<EvidenceRule> evidence;  // Empty beside `speed` only if declared speed-only.
  std::string place;
};

// The cases for which the student counts FLOPs and bytes, and predicts the regime.
struct Worksheet {
  std::vector<Sizes> cases;
  double flops_within = 0.02;  // As fractions of the true counts.
  double bytes_within = 0.02;
  std::string place;
};

struct Exercise {
  std::string lab;
  std::string name;
  std::string title;
  std::filesystem::path grader;
  std::vector<Rung> rungs;
  std::optional<Worksheet> worksheet;  // With one, the kernel is given.
  bool on_ladder = false;
  std::filesystem::path project;  // The folder of a student's own project; empty in the course.

  bool is_project() const { return !project.empty(); }
  std::string id() const { return lab + "/" + name; }
  // Where its source lies under labs/, solutions/ or a workspace.
  std::filesystem::path file() const { return id() + ".cu"; }
  int max_points() const;
  std::size_t first_paid_rung() const;  // Past the last, if none has points.
  // As solutions' files and recordings name a rung: empty for the top one.
  std::string name_below_top(const Rung& rung) const {
    return rung.name == rungs.back().name ? "" : rung.name;
  }
  std::vector<SpeedMarks> speed_marks() const;
  // Its speed is part of the lesson, so the student is asked to predict it.
  bool asks_prediction() const;
};

struct LadderStep {
  std::string exercise;           // Its name in the lab.
  std::optional<double> lecture;  // The percentage that the lecture quotes.
};

struct Lab {
  std::string id;
  std::string title;
  bool track = false;
  std::vector<Exercise> exercises;
  std::vector<LadderStep> ladder;
  std::vector<std::filesystem::path> files;  // Its own YAML file, and those that it lists.

  bool holds_projects() const { return !exercises.empty() && exercises.front().is_project(); }
};

struct Course {
  std::filesystem::path root;
  std::string title;
  std::vector<Lab> labs;

  std::filesystem::path labs_folder() const { return root / "labs"; }
  std::filesystem::path solutions_folder() const { return root / "solutions"; }

  // For a project these are its baseline and its notes.
  std::filesystem::path starter_file(const Exercise& exercise) const;
  std::filesystem::path lesson_file(const Exercise& exercise) const;
  // These four need not exist.
  std::filesystem::path solution_file(const Exercise& exercise, const Rung& rung) const;
  std::filesystem::path questions_file(const Lab& lab) const;
  std::filesystem::path answers_file(const Lab& lab) const;
  std::filesystem::path demo_file(const Lab& lab) const;

  const Lab* find_lab(std::string_view id) const;
  // By its id, or by its name alone if only one lab has that name. Projects come second.
  const Exercise* find_exercise(std::string_view id) const;
  // Throws an Error that suggests the nearest id.
  const Exercise& exercise(std::string_view id) const;
  std::vector<const Exercise*> exercises() const;  // Of every lab, in order.
  std::vector<std::string> exercise_ids() const;
};

// Both throw an Error that gives the file, line and key of a mistake. Graders are read only when
// they are asked for, so that starting up does not slow down as the course grows.
Course load_course(const std::filesystem::path& root);
Problem load_problem(const Exercise& exercise);

// Reads a grader by itself, with no rungs to hold it against.
Problem load_grader(const std::filesystem::path& file);

}  // namespace labrun
