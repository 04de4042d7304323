// A lab's Notebook: the plain file of a student's answers, predictions, hypotheses and counts.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "course/course.h"
#include "model/worksheet.h"

namespace labrun {

// The first word of a line such as "prediction transpose: 90".
enum class EntryKind { answer, prediction, hypothesis, flops, bytes, regime };

std::string_view name_of(EntryKind kind);

inline constexpr std::string_view notebook_name = "notebook.txt";

class Notebook {
 public:
  struct Entry {
    EntryKind kind = EntryKind::answer;
    std::string subject;  // A question's id, an exercise's name, or a worksheet_subject.
    std::string value;
    std::size_t line = 0;       // Counted from 1.
    std::size_t last_line = 0;  // A hypothesis may go on over indented lines.
  };

  Notebook() = default;

  // A line that cannot be read goes to `mistakes`, and costs the student no other. `name` is what
  // those call the file.
  Notebook(std::string_view text, std::string name);

  // Empty if there is no such file.
  static Notebook load(const std::filesystem::path& file);

  // Null if there is no such line. Its value is empty if the student was asked, and passed.
  const Entry* find(EntryKind kind, std::string_view subject) const;
  std::string value(EntryKind kind, std::string_view subject) const;

  std::optional<double> prediction(const Exercise& exercise) const;
  std::optional<Regime> regime(const Exercise& exercise, std::string_view label) const;

  const std::vector<Entry>& entries() const { return entries_; }
  const std::vector<std::string>& mistakes() const { return mistakes_; }
  std::string place(std::size_t line) const;

  // The file with one entry changed or added, and every other line as it was. Throws Error if the
  // file is not one that this labrun can write to.
  std::string text_with(EntryKind kind, std::string_view subject, std::string_view value) const;

 private:
  void read_line(std::size_t number);
  void check_value(const Entry& entry);

  std::string name_;
  std::vector<std::string> lines_;
  std::vector<Entry> entries_;
  std::map<std::pair<EntryKind, std::string>, std::size_t> positions_;
  std::vector<std::string> mistakes_;
  bool unreadable_ = false;
};

// "count_relu n=1024", from the label of one of its worksheet's cases.
std::string worksheet_subject(const Exercise& exercise, std::string_view label);

class NotebookWriter {
 public:
  explicit NotebookWriter(std::filesystem::path file) : file_(std::move(file)) {}

  const std::filesystem::path& file() const { return file_; }
  // As a notebook of its own: all that has been written, whether or not it changed the file.
  const std::string& typed() const { return typed_; }

  // Reads the file afresh, so that an edit made by hand a moment ago is kept.
  void write(EntryKind kind, std::string_view subject, std::string_view value);

 private:
  std::filesystem::path file_;
  std::string typed_;
};

}  // namespace labrun
