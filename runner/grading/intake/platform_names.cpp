#include "grading/intake/platform_names.h"

#include <yaml-cpp/yaml.h>

#include "grading/formats/names.h"
#include "grading/formats/timestamp.h"
#include "support/error.h"
#include "support/lines.h"

namespace labrun::grading {
namespace {

// Takes the text up to the next underscore off the front, with that underscore.
std::string_view take_part(std::string_view& text) {
  const std::size_t end = text.find('_');
  if (end == std::string_view::npos) {
    return {};
  }
  const std::string_view part = text.substr(0, end);
  text.remove_prefix(end + 1);
  return part;
}

NamedFile canvas_file(std::string_view name, std::string_view id, std::string_view attachment,
                      std::string_view file) {
  const bool late = name.ends_with("_LATE") || name.ends_with("_late");
  name.remove_suffix(late ? std::string_view("_LATE").size() : 0);
  return {{.name = std::string(squeezed(name).empty() ? id : name),
           .id = std::string(id),
           .platform = Platform::canvas,
           .arrival = {.late = late}},
          std::string(file),
          number_from<std::uint64_t>(attachment).value_or(0)};
}

std::optional<NamedFile> read_anonymous_name(std::string_view rest) {
  std::string_view part = take_part(rest);
  const bool late = part == "LATE";
  part = late ? take_part(rest) : part;
  const std::string id(take_part(rest));
  if (part != "anon" || id.empty() || id == "LATE") {
    return std::nullopt;
  }
  std::string_view after = rest;
  const std::string_view attachment = take_part(after);
  NamedFile named = canvas_file("anon_" + id, id, attachment, is_digits(attachment) ? after : rest);
  named.owner.arrival.late = late;
  return named;
}

// The reading in which the user's id follows the underscore at `end`.
std::optional<NamedFile> reading_at(std::string_view name, std::size_t end) {
  std::string_view rest = name.substr(end + 1);
  const std::string_view user = take_part(rest);
  const bool is_typed = rest == "text.html" || rest == "link.html";
  const std::string_view attachment = is_typed ? "0" : take_part(rest);
  if (!is_digits(user) || !is_digits(attachment) || rest.empty()) {
    return std::nullopt;
  }
  return canvas_file(name.substr(0, end), user, attachment, rest);
}

// A quiz runs the name and the id together, and a name may end in a digit. The longest id is first.
std::vector<NamedFile> quiz_readings(const NamedFile& plain) {
  constexpr std::string_view marker = "_question";
  std::string_view who = plain.owner.name;
  std::vector<NamedFile> readings;
  if (!who.ends_with(marker)) {
    return readings;
  }
  who.remove_suffix(marker.size());
  for (std::size_t id = who.find_last_not_of("0123456789") + 1; id < who.size(); ++id) {
    NamedFile& named = readings.emplace_back(canvas_file(
        who.substr(0, id), who.substr(id), std::to_string(plain.attachment), plain.file));
    named.owner.arrival.untold = "The download of a Canvas quiz does not say who was late.";
  }
  return readings;
}

// The reading that the roster bears out, or else the first.
NamedFile likeliest(const std::vector<NamedFile>& readings, const NamesById& roster) {
  std::vector<NamedFile> enrolled;
  for (const NamedFile& reading : readings) {
    if (const auto row = roster.find(reading.owner.id); row != roster.end()) {
      const std::string& name = reading.owner.name;
      if (could_be_named(name == reading.owner.id ? "" : name, row->second)) {
        return reading;
      }
      enrolled.push_back(reading);
    }
  }
  return enrolled.empty() ? readings.front() : enrolled.front();
}

std::string text_at(const YAML::Node& map, const char* key) {
  return map[key] && map[key].IsScalar() ? map[key].Scalar() : "";
}

}  // namespace

// The id is the first or second number of the first run of numbers, and never a later one: the
// student chooses the file's name, and could put a classmate's numbers in it.
std::optional<NamedFile> read_canvas_name(std::string_view name, const NamesById& roster) {
  constexpr std::size_t digits_of_a_group = 3;
  std::optional<NamedFile> named = read_anonymous_name(name);
  for (std::size_t end = name.find('_'); !named && end != std::string_view::npos;
       end = name.find('_', end + 1)) {
    const std::optional<NamedFile> first = reading_at(name, end);
    if (!first) {
      continue;
    }
    if (const std::vector<NamedFile> quiz = quiz_readings(*first); !quiz.empty()) {
      return likeliest(quiz, roster);
    }
    std::vector<NamedFile> readings{*first};
    if (const std::optional<NamedFile> second = reading_at(name, name.find('_', end + 1));
        second && !first->owner.arrival.late) {
      const std::size_t digits = first->owner.id.size();
      const bool is_a_group = digits <= digits_of_a_group && digits < second->owner.id.size();
      readings.insert(is_a_group ? readings.begin() : readings.end(), *second);
    }
    named = likeliest(readings, roster);
    named->guessed = readings.size() > 1 && roster.empty();
  }
  // Feedback goes back under an upload's name, so it must be of a kind that can hold some.
  const std::string plain = folded(name);
  if (named && named->attachment != 0 &&
      (plain.ends_with(".cu") || plain.ends_with(".txt") || plain.ends_with(".zip"))) {
    named->owner.upload = name;
  }
  return named;
}

std::optional<NamedFile> read_moodle_name(std::string_view name) {
  constexpr std::string_view marker = "_assignsubmission_";
  const std::size_t at = name.find(marker);
  if (at == std::string_view::npos || at == 0) {
    return std::nullopt;
  }
  const std::string_view prefix = name.substr(0, at);
  const std::size_t before = prefix.rfind('_');
  const std::string_view id = before == std::string_view::npos ? "" : prefix.substr(before + 1);
  if (before != std::string_view::npos && !is_digits(id)) {
    return std::nullopt;
  }
  const std::size_t file = name.find('_', at + marker.size());
  return NamedFile{
      {.name = std::string(prefix.substr(0, before)),
       .id = std::string(id),
       .platform = Platform::moodle,
       .arrival = {.untold = "Moodle's download does not say who was late, and no worksheet has "
                             "told of this hand-in. Download the worksheet now, and give it as "
                             "--roster."},
       .upload = std::string(prefix)},
      std::string(file == std::string_view::npos ? "" : name.substr(file + 1))};
}

std::map<std::string, std::vector<Identity>> read_gradescope_metadata(const std::string& yaml) {
  std::map<std::string, std::vector<Identity>> submitters;
  try {
    for (const auto& submission : YAML::Load(yaml)) {
      for (const YAML::Node& person : submission.second[":submitters"]) {
        const std::string sid = text_at(person, ":sid");
        const std::string email = text_at(person, ":email");
        Arrival arrival{.submitted = parse_timestamp(text_at(submission.second, ":created_at"))};
        arrival.untold = arrival.submitted ? "" : "Gradescope's export gives it no time.";
        submitters[submission.first.Scalar()].push_back(
            {.name = text_at(person, ":name"),
             .id = sid.empty() ? email : sid,
             .email = email,
             .platform = Platform::gradescope,
             .arrival = arrival,
             .team = submission.second[":submitters"].size() > 1 ? submission.first.Scalar() : ""});
      }
    }
  } catch (const YAML::Exception& mistake) {
    throw Error("{} is not as Gradescope writes it ({}). Export the submissions again.",
                gradescope_metadata, mistake.what());
  }
  return submitters;
}

}  // namespace labrun::grading
