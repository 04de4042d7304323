// A value in a YAML file that knows where it stands, so that any mistake names file, line and key.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "course/formula.h"
#include "support/error.h"

namespace labrun {

// Each accessor throws an Error if the value is not what it asks for.
class YamlValue {
 public:
  // Of a file with one document. A second, after a line of ---, is a mistake.
  static YamlValue load(const std::filesystem::path& file);

  // The same, for a file that every command reads. Parsing those took most of labrun's start-up.
  static YamlValue load_through_cache(const std::filesystem::path& file);

  // Each document of a file's text that is not empty.
  static std::vector<YamlValue> documents_in(std::string text, const std::filesystem::path& file);

  bool is_empty() const { return shape_ != Shape::scalar && children_.empty(); }

  const std::string& key() const { return key_; }
  int line() const { return line_; }  // Of its key, if it has one. Counted from 1.

  // "course.yaml:12: points".
  std::string place() const;
  [[noreturn]] void fail(std::string_view mistake) const;

  // Runs `step`, and makes any Error of it a mistake in this value. `ending` follows its text.
  template <class Step>
  decltype(auto) blame(const Step& step, const char* ending = ".") const {
    try {
      return step();
    } catch (const Error& mistake) {
      fail(std::string(mistake.what()) + ending);
    }
  }

  const std::string& text() const;
  const std::string& name() const;  // Letters, digits, '_' and '-'.
  double number() const;
  double percent() const;    // Above 0.
  int whole_number() const;  // Not negative.
  bool flag() const;
  Formula formula() const;
  std::size_t one_of(const std::vector<std::string>& choices) const;
  std::filesystem::path file_under(const std::filesystem::path& folder) const;
  void require_file(const std::filesystem::path& path) const;

  const std::vector<YamlValue>& items() const;    // Of a list that is not empty.
  const std::vector<YamlValue>& entries() const;  // Of a map.
  void allow_keys(const std::vector<std::string>& keys) const;
  bool has_flag(std::string_view key) const;  // False if the key is missing.
  void require_format(int format) const;
  const YamlValue* find(std::string_view key) const;
  const YamlValue& at(std::string_view key) const;

 private:
  enum class Shape { nothing, scalar, list, map };
  class Builder;

  static YamlValue only_document_in(const std::string& text, const std::filesystem::path& file);

  std::shared_ptr<const std::string> file_;
  int line_ = 1;
  std::string key_;  // An item of a list has the list's key.
  Shape shape_ = Shape::nothing;
  std::string text_;
  std::vector<YamlValue> children_;
};

}  // namespace labrun
