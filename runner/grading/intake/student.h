// A Student of a class: who they are, and what the grader found in their hand-in.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace labrun::grading {

enum class Platform { folders, canvas, moodle, gradescope, host };

inline std::string_view name_of(Platform platform) {
  switch (platform) {
    case Platform::canvas:
      return "Canvas";
    case Platform::moodle:
      return "Moodle";
    case Platform::gradescope:
      return "Gradescope";
    case Platform::host:
      return "labrun host";
    default:
      return "a folder each";
  }
}

// When a class's host got one part of a hand-in.
struct PartArrival {
  std::int64_t time = 0;
  // The host gave it these points, and first gave the student as many at that time.
  double points = 0;
  std::int64_t points_since = 0;
  // When the student first had as many pending too, which is as much evidence. At most `time`.
  std::int64_t evidence_since = time;
};

// Besides the exercises, these are the parts.
inline std::string answers_part(const std::string& lab) {
  return "the answers of " + lab;
}

inline std::string predictions_part(const std::string& lab) {
  return "the predictions of " + lab;
}

// What the platform says of when a hand-in came. With nothing set, it was on time.
struct Arrival {
  bool late = false;
  std::optional<std::int64_t> delay;         // In seconds past the platform's deadline.
  std::optional<std::int64_t> submitted;     // In seconds since 1970.
  std::string shown;                         // The time in the platform's own words.
  std::string untold;                        // Why not even that much is known, as a sentence.
  std::map<std::string, PartArrival> parts;  // The last of these that earns anything sets the time.
};

struct Identity {
  std::string name;
  std::string id;  // The platform's; a folder has none.
  std::string email;
  Platform platform = Platform::folders;
  Arrival arrival;
  std::string team;                  // Shared by those who handed in together.
  std::string upload;                // The platform's name for the hand-in, which feedback needs.
  std::vector<std::string> aliases;  // Their name, logins and addresses on the roster.

  // "Ada Lovelace (1815)".
  std::string label() const { return id.empty() || id == name ? name : name + " (" + id + ")"; }
};

// The file for one exercise, or the notebook of one lab.
struct Submission {
  std::string file;      // Its path in the hand-in.
  std::string hash;      // Of that file's bytes.
  std::string source;    // The folder under sources/ that holds it, with its headers.
  bool starter = false;  // Its code is untouched.
  std::string doubt;     // Why a person must decide. If there is one, the rest is empty.
  std::string copy_of;   // The reference, if it has the same code.
  std::string borrowed;  // The other exercise whose starter it is, if it is one.
};

struct Contents {
  std::map<std::string, Submission> exercises;  // By id. One that is missing is not here.
  // Other files that may be meant for an exercise. They matter only if they would earn more.
  std::multimap<std::string, Submission> rivals;
  std::map<std::string, Submission> notebooks;  // By lab.
  std::vector<std::string> remarks;             // A sentence for each file that is not graded.
};

struct Student {
  Identity identity;
  Contents contents;
};

}  // namespace labrun::grading
