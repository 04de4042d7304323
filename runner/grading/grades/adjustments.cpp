#include "grading/grades/adjustments.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "course/yaml_value.h"
#include "grading/formats/names.h"
#include "grading/formats/timestamp.h"
#include "grading/grades/free_text.h"
#include "support/error.h"
#include "support/files.h"
#include "support/saved_text.h"

namespace labrun::grading {
namespace {

using Kind = Adjustment::Kind;

constexpr int adjustments_format = 1;
constexpr double unbounded = 1e6;

double read_amount(const YamlValue& value, double most) {
  if (value.number() < 0 || value.number() > most) {
    value.fail(fmt::format("expected a number from 0 to {}, not {}.", most, value.text()));
  }
  return value.number();
}

LateRule read_late_rule(const YamlValue& value) {
  value.allow_keys({"percent_per_day", "due", "unknown_days", "reason"});
  LateRule rule{.percent_per_day = read_amount(value.at("percent_per_day"), 100),
                .reason = value.at("reason").text()};
  if (const YamlValue* due = value.find("due")) {
    rule.due_text = due->text();
    rule.due = parse_timestamp(rule.due_text);
    if (!rule.due) {
      due->fail("write the date, the time and its zone, as in 2026-03-01 23:59 -08:00.");
    }
  }
  if (const YamlValue* days = value.find("unknown_days")) {
    rule.unknown_days = read_amount(*days, unbounded);
  }
  return rule;
}

const Exercise& read_exercise(const YamlValue& value, const Course& course) {
  return *value.blame([&] { return &course.exercise(value.text()); }, "");
}

// Empty if it is about a part of the course that is not being graded.
std::optional<Adjustment> read_entry(const YamlValue& value, const Selection& selection) {
  value.allow_keys({"student", "reason", "exercise", "lab", "points", "file", "mark",
                    "extension_days", "days_late", "penalty_percent", "partner"});
  Adjustment entry{.student = plain_id(value.at("student").text()),
                   .reason = value.at("reason").text(),
                   .place = value.at("student").place()};
  const auto has_just = [&](const std::vector<std::string>& keys) {
    return value.entries().size() == keys.size() + 2 &&
           std::ranges::all_of(keys,
                               [&](const std::string& key) { return value.find(key) != nullptr; });
  };
  const auto take = [&](Kind kind, const char* key, double most) {
    entry.kind = kind;
    entry.amount = read_amount(value.at(key), most);
  };
  bool selected = true;
  if (has_just({"exercise", "points"}) || has_just({"exercise", "file"})) {
    const Exercise& exercise = read_exercise(value.at("exercise"), *selection.course);
    entry.subject = exercise.id();
    selected = selection.has(exercise);
    if (value.find("points") != nullptr) {
      take(Kind::points, "points", exercise.max_points());
    } else if (exercise.worksheet) {
      value.fail("a worksheet is in its lab's notebook, so give 'lab' in place of 'exercise'.");
    }
  } else if (has_just({"lab", "file"}) || has_just({"lab", "points"})) {
    entry.subject = value.at("lab").text();
    const Lab* const lab = selection.course->find_lab(entry.subject);
    if (lab == nullptr) {
      value.at("lab").fail(fmt::format("there is no lab '{}'.", entry.subject));
    }
    selected = std::ranges::count(selection.labs, lab) > 0;
    if (value.find("points") != nullptr) {
      take(Kind::points, "points", unbounded);
    }
  } else if (has_just({"partner"})) {
    entry.kind = Kind::partner;
    entry.subject = value.at("partner").text();
  } else if (has_just({"mark", "points"})) {
    entry.subject = value.at("mark").text();
    take(Kind::mark, "points", unbounded);
  } else if (has_just({"extension_days"})) {
    take(Kind::extension, "extension_days", unbounded);
  } else if (has_just({"days_late"})) {
    take(Kind::days_late, "days_late", unbounded);
  } else if (has_just({"penalty_percent"})) {
    take(Kind::penalty, "penalty_percent", 100);
  } else {
    value.fail(
        "beside 'student' and 'reason', give one of: 'exercise' with 'points' or 'file'; 'lab' "
        "with 'points' or 'file'; 'mark' with 'points'; 'extension_days'; 'days_late'; "
        "'penalty_percent'; 'partner'.");
  }
  if (const YamlValue* file = value.find("file")) {
    entry.kind = Kind::file;
    entry.file = file->text();
  }
  return selected ? std::optional(entry) : std::nullopt;
}

NotebookRule read_notebook_rule(const YamlValue& value) {
  value.allow_keys({"answer", "prediction"});
  NotebookRule rule;
  for (const YamlValue& weight : value.entries()) {
    (weight.key() == "answer" ? rule.answer : rule.prediction) = read_amount(weight, unbounded);
  }
  return rule;
}

class Reader {
 public:
  explicit Reader(const Selection& selection) : selection_(selection) {}

  void read(const YamlValue& document) {
    document.allow_keys({"format", "late", "notebook", "students"});
    for (const YamlValue& part : document.entries()) {
      if (part.is_empty()) {
        continue;
      }
      if (part.key() == "late") {
        set_once(adjustments.late, std::optional(read_late_rule(part)), part);
      } else if (part.key() == "notebook") {
        set_once(adjustments.notebook, read_notebook_rule(part), part);
      } else if (part.key() == "students") {
        read_entries(part);
      } else if (part.number() != adjustments_format) {
        part.fail(fmt::format("this labrun reads format {} only.", adjustments_format));
      }
    }
  }

  Adjustments adjustments;

 private:
  template <typename Rule>
  void set_once(Rule& rule, const Rule& read, const YamlValue& value) {
    if (const auto [first, is_new] = places_.emplace(value.key(), value.place());
        !is_new && rule != read) {
      value.fail(fmt::format("this differs from the rule at {}. Keep one of them.", first->second));
    }
    rule = read;
  }

  // One file is often a copy of the other, so an entry that both have counts once.
  void read_entries(const YamlValue& list) {
    const auto said = [](const Adjustment& entry) {
      return std::tie(entry.kind, entry.student, entry.subject, entry.file, entry.amount,
                      entry.reason);
    };
    const std::vector<Adjustment> earlier = adjustments.entries;
    for (const YamlValue& item : list.items()) {
      const std::optional<Adjustment> entry = read_entry(item, selection_);
      if (entry && std::ranges::count(earlier, said(*entry), said) == 0) {
        adjustments.entries.push_back(*entry);
      }
    }
  }

  const Selection& selection_;
  std::map<std::string, std::string> places_;
};

}  // namespace

const Adjustment* find_entry(const std::vector<Adjustment>& entries, Kind kind,
                             const std::string& subject) {
  const auto found = std::ranges::find_if(entries, [&](const Adjustment& entry) {
    return entry.kind == kind && entry.subject == subject;
  });
  return found == entries.end() ? nullptr : &*found;
}

Adjustments load_adjustments(const std::vector<std::filesystem::path>& files,
                             const Selection& selection) {
  Reader reader(selection);
  for (const std::filesystem::path& file : files) {
    const std::string text = with_free_text_quoted(saved_as_utf8(read_file(file)));
    if (text.empty()) {
      throw Error(
          "{} is empty, and may have lost your decisions. If you have none, write "
          "'format: 1' in it.",
          file.string());
    }
    for (const YamlValue& document : YamlValue::documents_in(text, file)) {
      reader.read(document);
    }
  }
  return reader.adjustments;
}

std::vector<std::string> Adjustments::marks() const {
  std::vector<std::string> names;
  for (const Adjustment& entry : entries) {
    if (entry.kind == Kind::mark && std::ranges::count(names, entry.subject) == 0) {
      names.push_back(entry.subject);
    }
  }
  return names;
}

}  // namespace labrun::grading
