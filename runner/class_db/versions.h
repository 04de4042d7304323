// Every Version of a file that a student has saved on the host, and the one that counts for a
// grade. The host, the student's page and `labrun grade` all read that from here.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "class_db/database.h"
#include "model/result.h"

namespace labrun::class_db {

inline constexpr std::string_view counting_rule =
    "Of each exercise, the correct version with the most points counts, and of equals the last. If "
    "none was found correct, the last one saved counts.";

// For each student, over all versions.
inline constexpr std::int64_t most_stored_bytes = std::int64_t{64} << 20;

enum class VersionState {
  saved,
  wrong,
  handed_in,  // It waits for the host's verdict, and counts as correct until then.
  correct,
};

std::string_view name_of(VersionState state);

// What the latest check of a version said.
struct Outcome {
  VersionState state = VersionState::saved;
  std::string verdict;
  std::string rung;  // The highest that did not fail.
  std::optional<double> percent;
  std::string finding;  // The kind of the first one.
  std::string message;
  std::int64_t line = 0;
  // Until the host has judged it, these two are the word of the student's own simulator.
  std::int64_t points = 0;
  std::int64_t pending_points = 0;
  std::string judged_under;  // Hashes of the exercise and of its pass marks, as they then were.
};

struct Version {
  std::int64_t number = 0;
  std::int64_t student = 0;
  std::string subject;  // An exercise's id, or a lab's for its notebook.
  std::int64_t arrived = 0;
  std::int64_t seen = 0;
  Outcome outcome;
  std::string digest;  // The same for the same texts.

  bool is_notebook() const { return subject.find('/') == std::string::npos; }
};

// The subject's latest version if that has these files, and otherwise a new one. Of a notebook,
// only the file named "" is its text. Throws Error past the student's limit.
Version save_version(Database& database, std::int64_t student, const std::string& subject,
                     const SourceTexts& files, std::int64_t now);

void set_outcome(Database& database, std::int64_t version, const Outcome& outcome);

std::optional<Version> version_numbered(Database& database, std::int64_t number);
std::optional<Version> counted_version(Database& database, std::int64_t student,
                                       const std::string& subject);
std::optional<std::string> counted_notebook(Database& database, std::int64_t student,
                                            const std::string& lab);
// By student. With none named, of the whole class.
std::vector<Version> counted_versions(Database& database, std::optional<std::int64_t> student = {});

// The oldest first.
std::vector<Version> versions_of(Database& database, std::int64_t student,
                                 const std::string& subject);
// Those that wait for the host's verdict, and that no later check has replaced.
std::vector<Version> waiting_versions(Database& database);

// Empty unless the student has sent a text with this SHA-256 for the subject.
std::string text_sent(Database& database, std::int64_t student, const std::string& subject,
                      const std::string& hash);

SourceTexts files_of(Database& database, std::int64_t version);

}  // namespace labrun::class_db
