#include "workspace/notebook.h"

#include <fmt/core.h>

#include <algorithm>

#include "course/typed_values.h"
#include "support/error.h"
#include "support/files.h"
#include "support/lines.h"
#include "support/saved_text.h"
#include "support/wording.h"

namespace labrun {
namespace {

constexpr std::string_view notebook_format = "1";
constexpr std::size_t max_notebook_bytes = std::size_t{1} << 20;
constexpr std::string_view opening =
    "# Your notebook for this lab. Edit it as you like, and hand it in with your code.\n"
    "format: 1\n\n";

const std::vector<std::string>& kind_names() {
  static const std::vector<std::string> names{"answer", "prediction", "hypothesis",
                                              "flops",  "bytes",      "regime"};
  return names;
}

// "1", and the "1.0" or "1 # comment" that people make of it.
bool is_our_format(std::string_view value) {
  value = trimmed(value.substr(0, value.find('#')));
  return value == notebook_format ||
         (value.starts_with(std::string(notebook_format) + ".") &&
          value.find_first_not_of('0', notebook_format.size() + 1) == std::string_view::npos);
}

// Letter case and spaces tell no two subjects apart.
std::pair<EntryKind, std::string> key_of(EntryKind kind, std::string_view subject) {
  std::string key = lower_case(subject);
  std::erase(key, ' ');
  return {kind, key};
}

}  // namespace

std::string_view name_of(EntryKind kind) {
  return kind_names()[static_cast<std::size_t>(kind)];
}

Notebook::Notebook(std::string_view text, std::string name) : name_(std::move(name)) {
  const std::string utf8 = without_utf16(text);
  text = utf8;
  if (text.size() > max_notebook_bytes || text.find('\0') != std::string_view::npos) {
    unreadable_ = true;
    mistakes_.push_back(name_ + (text.size() > max_notebook_bytes
                                     ? " is over 1 MiB, which is too long for a notebook."
                                     : " is not UTF-8 text. Save it again as UTF-8."));
    return;
  }
  for (const std::string_view line : lines_of(text)) {
    lines_.emplace_back(line);
  }
  for (std::size_t number = 1; number <= lines_.size() && !unreadable_; ++number) {
    read_line(number);
  }
  for (const Entry& entry : entries_) {
    check_value(entry);
  }
}

void Notebook::read_line(std::size_t number) {
  const std::string spaced = replaced(replaced(lines_[number - 1], "\u00a0", " "), "\t", " ");
  const std::string_view line = trimmed(spaced);
  if (line.empty() || line.starts_with('#')) {
    return;
  }
  const std::size_t colon = line.find(':');
  const std::string_view head =
      colon == std::string_view::npos ? "" : trimmed(line.substr(0, colon));
  const std::string value(trimmed(line.substr(colon + 1)));
  const std::string word = lower_case(head.substr(0, head.find(' ')));
  const std::string subject(trimmed(head.substr(word.size())));
  const auto kind = std::ranges::find(kind_names(), word);

  if (word == "format" && subject.empty()) {
    if (!is_our_format(value)) {
      unreadable_ = true;
      mistakes_.push_back(fmt::format("{}: this labrun reads format {} only. Update labrun.",
                                      place(number), notebook_format));
    }
  } else if (kind != kind_names().end() && !subject.empty()) {
    const Entry entry{static_cast<EntryKind>(kind - kind_names().begin()), subject, value, number,
                      number};
    if (const Entry* earlier = find(entry.kind, subject);
        earlier != nullptr && !earlier->value.empty() && earlier->value != value) {
      mistakes_.push_back(fmt::format("{}: line {} gives '{}' too, and this later one counts.",
                                      place(number), earlier->line, head));
    }
    positions_[key_of(entry.kind, subject)] = entries_.size();
    entries_.push_back(entry);
  } else if (spaced.starts_with(' ') && !entries_.empty() &&
             entries_.back().kind == EntryKind::hypothesis) {
    Entry& hypothesis = entries_.back();
    hypothesis.value.append(hypothesis.value.empty() ? "" : " ").append(line);
    hypothesis.last_line = number;
  } else {
    mistakes_.push_back(fmt::format(
        "{}: this line is not an entry such as 'answer NAME: 4'.{}", place(number),
        kind == kind_names().end() ? suggestion(word, kind_names(), " Start a comment with #.")
                                   : ""));
  }
}

void Notebook::check_value(const Entry& entry) {
  try {
    if (entry.kind == EntryKind::prediction && !entry.value.empty()) {
      read_prediction(entry.value);
    } else if (entry.kind == EntryKind::regime && !entry.value.empty()) {
      read_regime(entry.value);
    }
  } catch (const Error& mistake) {
    mistakes_.push_back(fmt::format("{}: {}", place(entry.line), mistake.what()));
  }
}

Notebook Notebook::load(const std::filesystem::path& file) {
  return {std::filesystem::exists(file) ? read_file(file) : "",
          (file.parent_path().filename() / file.filename()).string()};
}

std::string Notebook::place(std::size_t line) const {
  return fmt::format("{}:{}", name_, line);
}

const Notebook::Entry* Notebook::find(EntryKind kind, std::string_view subject) const {
  const auto found = positions_.find(key_of(kind, subject));
  return found == positions_.end() ? nullptr : &entries_[found->second];
}

std::string Notebook::value(EntryKind kind, std::string_view subject) const {
  const Entry* const entry = find(kind, subject);
  return entry == nullptr ? "" : entry->value;
}

std::optional<double> Notebook::prediction(const Exercise& exercise) const {
  try {
    return read_prediction(value(EntryKind::prediction, exercise.name));
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::optional<Regime> Notebook::regime(const Exercise& exercise, std::string_view label) const {
  try {
    return read_regime(value(EntryKind::regime, worksheet_subject(exercise, label)));
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::string Notebook::text_with(EntryKind kind, std::string_view subject,
                                std::string_view value) const {
  if (unreadable_) {
    throw Error(mistakes_.back());
  }
  std::string written = fmt::format("{} {}:", name_of(kind), subject);
  for (const std::string_view part : lines_of(value)) {
    written.append(" ").append(trimmed(part));
  }
  const Entry* const old = find(kind, subject);
  std::string text(lines_.empty() ? opening : "");
  for (std::size_t number = 1; number <= lines_.size(); ++number) {
    const std::string& line = lines_[number - 1];
    if (old != nullptr && number == old->line) {
      text += written + "\n";
    } else if (old == nullptr || number < old->line || number > old->last_line ||
               trimmed(line).starts_with('#')) {
      text += line + "\n";
    }
  }
  return old == nullptr ? text + written + "\n" : text;
}

std::string worksheet_subject(const Exercise& exercise, std::string_view label) {
  return fmt::format("{} {}", exercise.name, label);
}

void NotebookWriter::write(EntryKind kind, std::string_view subject, std::string_view value) {
  write_file(file_, Notebook::load(file_).text_with(kind, subject, value));
  typed_ = Notebook(typed_, "").text_with(kind, subject, value);
}

}  // namespace labrun
