#include "class_db/versions.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/error.h"
#include "support/sha256.h"

namespace labrun::class_db {
namespace {

constexpr std::array<std::string_view, 4> state_names{"saved", "wrong", "handed_in", "correct"};
constexpr std::size_t longest_message = 1000;
constexpr std::int64_t bytes_of_a_row = 1500;

std::vector<Version> versions_where(Database& database, std::string_view condition,
                                    const std::vector<Value>& values) {
  std::vector<Version> versions;
  for (const Row& row :
       database.run(fmt::format("SELECT number, student, subject, arrived, seen, state, verdict, "
                                "rung, percent, finding, message, line, points, pending_points, "
                                "judged_under, digest FROM versions WHERE {}",
                                condition),
                    values)) {
    const auto state = std::ranges::find(state_names, row.text(5)) - state_names.begin();
    versions.push_back(
        {row.integer(0),
         row.integer(1),
         row.text(2),
         row.integer(3),
         row.integer(4),
         {static_cast<VersionState>(state), row.text(6), row.text(7),
          row.is_null(8) ? std::nullopt : std::optional(row.real(8)), row.text(9), row.text(10),
          row.integer(11), row.integer(12), row.integer(13), row.text(14)},
         row.text(15)});
  }
  return versions;
}

std::optional<Version> first_of(const std::vector<Version>& versions) {
  return versions.empty() ? std::nullopt : std::optional(versions.front());
}

// This is `counting_rule`. Points that are pending count as earned, until they are measured.
void recount(Database& database, const Version& version) {
  database.run(
      "INSERT OR REPLACE INTO counted SELECT student, subject, number FROM versions WHERE student "
      "= ? AND subject = ? ORDER BY state IN ('handed_in', 'correct') DESC, points + "
      "pending_points DESC, points DESC, number DESC LIMIT 1",
      {version.student, version.subject});
}

std::string hash_of_files(const SourceTexts& files, bool is_notebook) {
  std::vector<std::string> parts;
  for (const auto& [name, text] : files) {
    if (name.empty() || !is_notebook) {
      parts.insert(parts.end(), {name, text});
    }
  }
  return sha256_of_parts(parts);
}

// A text that the student has sent before keeps its first time, so a second check is never late.
void add_version(Database& database, const Version& version, const SourceTexts& files) {
  std::int64_t bytes = bytes_of_a_row;
  for (const auto& [name, text] : files) {
    bytes += std::ssize(name) + std::ssize(text);
  }
  const std::int64_t stored =
      database.run("SELECT sum(bytes) FROM versions WHERE student = ?", {version.student})
          .at(0)
          .integer(0);
  if (stored + bytes > most_stored_bytes) {
    throw Error(
        "you have saved the {} MiB that the host keeps for one student. Tell "
        "your instructor",
        most_stored_bytes >> 20);
  }
  database.run(
      "INSERT INTO versions (student, subject, digest, bytes, arrived, seen) SELECT ?1, ?2, ?3, "
      "?4, coalesce(min(arrived), ?5), ?5 FROM versions WHERE student = ?1 AND subject = ?2 AND "
      "digest = ?3",
      {version.student, version.subject, hash_of_files(files, version.is_notebook()), bytes,
       version.seen});
  const std::int64_t number = database.run("SELECT last_insert_rowid()").at(0).integer(0);
  for (const auto& [name, text] : files) {
    const std::string hash = sha256(text);
    database.run("INSERT OR IGNORE INTO texts VALUES (?, CAST(? AS BLOB))", {hash, text});
    database.run("INSERT INTO version_files VALUES (?, ?, ?)", {number, name, hash});
  }
  recount(database, version);
}

}  // namespace

std::string_view name_of(VersionState state) {
  return state_names.at(static_cast<std::size_t>(state));
}

Version save_version(Database& database, std::int64_t student, const std::string& subject,
                     const SourceTexts& files, std::int64_t now) {
  const auto latest = [&] {
    return first_of(versions_where(
        database, "student = ? AND subject = ? ORDER BY number DESC LIMIT 1", {student, subject}));
  };
  Version version{.student = student, .subject = subject, .seen = now};
  database.transaction([&] {
    if (const std::optional<Version> last = latest();
        !last || files_of(database, last->number) != files) {
      add_version(database, version, files);
    }
    version = latest().value();
    if (!version.is_notebook()) {
      database.run("UPDATE versions SET seen = ? WHERE number = ?", {now, version.number});
      database.run("UPDATE students SET last_version = ? WHERE number = ?",
                   {version.number, student});
    }
  });
  return version;
}

void set_outcome(Database& database, std::int64_t version, const Outcome& outcome) {
  database.transaction([&] {
    database.run(
        "UPDATE versions SET state = ?, verdict = ?, rung = ?, percent = ?, finding = ?, message = "
        "?, line = ?, points = ?, pending_points = ?, judged_under = ? WHERE number = ?",
        {std::string(name_of(outcome.state)), outcome.verdict, outcome.rung,
         outcome.percent ? Value(*outcome.percent) : Value(), outcome.finding,
         outcome.message.substr(0, longest_message), outcome.line, outcome.points,
         outcome.pending_points, outcome.judged_under, version});
    recount(database, version_numbered(database, version).value());
  });
}

std::optional<Version> version_numbered(Database& database, std::int64_t number) {
  return first_of(versions_where(database, "number = ?", {number}));
}

std::optional<Version> counted_version(Database& database, std::int64_t student,
                                       const std::string& subject) {
  return first_of(versions_where(
      database, "number = (SELECT version FROM counted WHERE student = ? AND subject = ?)",
      {student, subject}));
}

std::optional<std::string> counted_notebook(Database& database, std::int64_t student,
                                            const std::string& lab) {
  const std::optional<Version> version = counted_version(database, student, lab);
  return version && version->is_notebook()
             ? std::optional(files_of(database, version->number).at(""))
             : std::nullopt;
}

std::vector<Version> counted_versions(Database& database, std::optional<std::int64_t> student) {
  return versions_where(database,
                        "number IN (SELECT version FROM counted WHERE student BETWEEN ? AND ?) "
                        "ORDER BY student, subject",
                        {student.value_or(0), student.value_or(INT64_MAX)});
}

std::vector<Version> versions_of(Database& database, std::int64_t student,
                                 const std::string& subject) {
  return versions_where(database, "student = ? AND subject = ? ORDER BY number",
                        {student, subject});
}

std::vector<Version> waiting_versions(Database& database) {
  return versions_where(
      database,
      "state = 'handed_in' AND number IN (SELECT max(number) FROM versions WHERE state IN "
      "('handed_in', 'correct') GROUP BY student, subject) ORDER BY number",
      {});
}

std::string text_sent(Database& database, std::int64_t student, const std::string& subject,
                      const std::string& hash) {
  const std::vector<Row> rows = database.run(
      "SELECT texts.bytes FROM versions JOIN version_files ON version = number JOIN texts USING "
      "(hash) WHERE student = ? AND subject = ? AND hash = ? LIMIT 1",
      {student, subject, hash});
  return rows.empty() ? "" : rows[0].text(0);
}

SourceTexts files_of(Database& database, std::int64_t version) {
  SourceTexts files;
  for (const Row& row : database.run(
           "SELECT name, bytes FROM version_files JOIN texts USING (hash) WHERE version = ?",
           {version})) {
    files[row.text(0)] = row.text(1);
  }
  return files;
}

}  // namespace labrun::class_db
