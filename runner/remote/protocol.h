// The one request and the one answer that pass between labruns, each as a line of JSON.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/class_standing.h"
#include "model/leaderboard.h"
#include "model/result.h"
#include "model/roofline.h"

namespace labrun::remote {

inline constexpr int protocol_format = 1;
// A file with its headers and a notebook, in base64.
inline constexpr std::size_t max_request_bytes = std::size_t{4} << 20;
inline constexpr std::size_t max_notebook_bytes = std::size_t{256} << 10;

enum class Ask {
  greeting,     // Who are you, what is your GPU, and is your course mine?
  check,        // Judge my own file for this exercise. A host also takes it as handed in.
  trial,        // Judge this file, and keep nothing.
  save,         // For a host: keep my file and my notebook, and judge nothing.
  roofs,        // Measure your GPU's roofs.
  leaderboard,  // For a host.
  standing,     // For a host: which of my files count?
};

// What the near side's simulator said. It is shown to the instructor, and earns nothing. Its points
// only rank the file among the student's own while it waits.
struct OwnVerdict {
  Verdict verdict = Verdict::error;
  std::optional<Finding> finding;
  int points = 0;
  int pending_points = 0;
};

struct Request {
  Ask ask = Ask::greeting;
  std::string version;                           // Of labrun.
  std::string course;                            // Its title.
  std::map<std::string, std::string> standards;  // By exercise: see standards.h.

  std::string exercise;  // For a leaderboard, it may be a lab.
  SourceTexts sources;
  SourceTexts project;                // The grader and baseline of a student's own project.
  std::optional<std::uint64_t> seed;  // With none, the far side draws one.
  std::string sizes;                  // The one case to run, as --size has it.

  std::string lab;  // Whose notebook it is.
  std::optional<std::string> notebook;
  std::string notebook_before;  // The SHA-256 of the last that this workspace handed in.
  std::string notebook_typed;   // The entries that the student has typed since, as a notebook.
  std::optional<OwnVerdict> own_verdict;
  std::optional<bool> shows_name;  // On the leaderboard, from now on.
};

struct Answer {
  std::string refusal;      // Why it was not done, and what to do, in sentences.
  double wait_seconds = 0;  // The same request will not be refused after so long.
  std::string remark;       // A host's word on which version of the file now counts.

  // Of a greeting.
  std::string machine;
  std::string student;
  std::optional<Tour> card;
  bool confined = false;

  std::optional<Result> result;
  bool is_settled = true;  // False if the machine, and not the file, may have shaped the result.
  std::optional<Roofs> roofs;
  std::optional<Leaderboard> leaderboard;
  std::optional<ClassStanding> standing;
  SourceTexts notebooks;  // Those that count, by lab: all with a standing, or else the one sent.
};

// The far side sends any number of steps, and then the answer. An empty step says only that it
// is alive.
struct Reply {
  std::string step;
  std::optional<Answer> answer;
};

// With its line end.
std::string line_of(const Request& request);
std::string line_of(const Reply& reply);

// Throws an Error that says what is wrong with it.
Request request_in(std::string_view line);

// Empty for a line that is not labrun's, such as a login's banner. A reply in another format
// becomes a refusal.
std::optional<Reply> reply_in(std::string_view line);

}  // namespace labrun::remote
