// A student's file as one run of NVRTC saw it: the branches that were taken, its declarations, and
// the execution space of each.
#pragma once

#include <deque>
#include <optional>
#include <string_view>
#include <vector>

#include "compile/nvrtc_log.h"
#include "compile/outline.h"
#include "compile/source_text.h"

namespace labrun {

// `either` is for __host__ __device__, and for whatever a macro leaves in doubt.
enum class Space { host, device, either };

class OutlinedFile {
 public:
  OutlinedFile(const StudentFile& student_file, const std::vector<LoggedError>& warnings);
  OutlinedFile(const OutlinedFile&) = delete;  // The tokens are views of the text.
  OutlinedFile& operator=(const OutlinedFile&) = delete;

  // Empty past either end.
  std::string_view text_at(std::size_t token) const;
  int line_of(std::size_t token) const { return lines_[token]; }
  SourceLine place_of(std::size_t token) const { return file.place_of(tokens[token].offset); }

  // The first token at or after a byte of a line, or the number of tokens.
  std::size_t token_at(int line, std::size_t byte = 0) const;

  // The innermost, or null.
  const Declaration* declaration_around(std::size_t token) const;

  // The first token of the statement that holds this one.
  std::size_t statement_start(std::size_t token) const;

  // By its own marks alone. A kernel is on the device.
  Space space_of(const Declaration& declaration) const;
  bool has_marks(std::size_t first, std::size_t end) const;

  const StudentFile file;
  const std::vector<Token> tokens;
  const std::vector<Declaration> declarations;

 private:
  struct Marks {
    bool host = false;
    bool device = false;
  };

  std::vector<int> lines_;
  std::vector<Marks> marks_;  // Both have one for each token.
};

// All of the student's files, the checked one first.
class Outlines {
 public:
  Outlines(const std::vector<StudentFile>& student_files, std::string_view log);

  // The file that NVRTC knows by this path, or null.
  const OutlinedFile* at(std::string_view path) const;

  // Whether this token is anywhere in them.
  bool mention(std::string_view word) const;

  std::vector<StudentFile> texts() const;

  std::deque<OutlinedFile> files;
};

}  // namespace labrun
