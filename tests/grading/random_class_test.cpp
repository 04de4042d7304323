// Random classes on each platform, graded in any order, against a plain model of the rules.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "grading.h"
#include "grading/formats/names.h"
#include "grading/formats/timestamp.h"

using namespace labrun;
using namespace labrun::grading;

namespace {

constexpr std::int64_t day = 86400;
constexpr std::int64_t due = 1772438340;  // 2026-03-01 23:59 -08:00.

enum class Layout { folders, canvas, canvas_groups, canvas_quiz, moodle, moodle_teams, gradescope };

struct Work {
  int points = 0;          // 3, 1 or 0; -1 for a report and no code.
  std::int64_t delay = 0;  // Not above 0 if it was on time.
};

// A team, or a student alone. It may hand in before the first download, and before the second.
struct Party {
  std::array<std::optional<Work>, 2> work;

  std::optional<Work> until(int round) const { return round == 1 && work[1] ? work[1] : work[0]; }
};

struct Person {
  std::string name;
  std::string login;
  int id = 0;
  std::size_t party = 0;
  std::string cell;  // What the roster has already.
  std::optional<int> points, extension, days_late, mark, penalty;
};

struct RandomClass : test::Grading {
  std::mt19937 random;
  Layout layout;
  std::vector<Party> parties;
  std::vector<Person> people;
  bool has_late_rule = chance(80);
  bool has_due = chance(70);
  bool has_unknown_days = chance(40);
  std::string joint = std::array{"/", "_/", "_"}.at(random() % 3);
  std::string wrapper = std::array{"", "submissions/", "spring/lab1/"}.at(random() % 3);

  bool chance(unsigned percent) { return random() % 100 < percent; }
  int up_to(int most) { return static_cast<int>(random() % static_cast<unsigned>(most + 1)); }
  bool is_moodle() const { return layout == Layout::moodle || layout == Layout::moodle_teams; }

  explicit RandomClass(unsigned seed) : random(seed), layout(static_cast<Layout>(seed % 7)) {
    const bool has_teams = layout == Layout::moodle_teams || layout == Layout::gradescope;
    for (const char* const name :
         {"Ann One", "Bob Two", "Cy Three", "Di Four", "Jo Müller", "Li Wu"}) {
      if (parties.size() < 2 || !has_teams || chance(50)) {
        add_party();
      }
      const auto maybe = [&](int most) {
        return chance(20) ? std::optional(up_to(most)) : std::nullopt;
      };
      // In Moodle, groups' ids and participants' overlap.
      const int number = static_cast<int>(people.size());
      people.push_back({name, fmt::format("user{}", number), (is_moodle() ? 11 : 1815) + number,
                        parties.size() - 1, chance(15) ? "6.50" : "", maybe(7), maybe(3), maybe(4),
                        maybe(9), maybe(100)});
    }
  }

  // The first two have work in both downloads, so that neither is empty.
  void add_party() {
    Party& party = parties.emplace_back();
    std::int64_t delay = -3 * day;
    for (std::optional<Work>& work : party.work) {
      if (parties.size() <= 2 || chance(60)) {
        delay += 60 * (1 + up_to(5 * 24 * 60)) + 7;
        work = {std::array{3, 3, 1, 0, -1}.at(random() % (parties.size() <= 2 ? 4 : 5)), delay};
      }
    }
  }

  std::string adjustments() {
    std::string yaml = "format: 1\n";
    if (has_late_rule) {
      yaml += fmt::format("late: {{percent_per_day: 15, {}{}reason: Late, as agreed.}}\n",
                          has_due ? "due: 2026-03-01 23:59 -08:00, " : "",
                          has_unknown_days ? "unknown_days: 2, " : "");
    }
    yaml += "students:\n";
    for (const Person& person : people) {
      for (const auto& [key, value] : {std::pair{"exercise: copy, points", person.points},
                                       {"extension_days", person.extension},
                                       {"days_late", person.days_late},
                                       {"mark: report, points", person.mark},
                                       {"penalty_percent", person.penalty}}) {
        const std::string who = chance(50) ? person.name : person.login + "@example.edu";
        yaml +=
            value ? fmt::format("  - {{student: {}, {}: {}, reason: Why not?}}\n", who, key, *value)
                  : "";
        yaml += chance(5) ? "---\nstudents:\n" : "";
      }
    }
    return yaml;
  }

  std::string folder_of(const Person& person, int round, const Work& work) const {
    const std::size_t party = person.party;
    const int upload = 9000 + 100 * round + person.id % 100;
    const char* const late = work.delay > 0 ? "LATE_" : "";
    switch (layout) {
      case Layout::folders:
        return person.login + "/";
      case Layout::canvas:
        return fmt::format("{}_{}{}_{}_", squeezed(person.name), late, person.id, upload);
      case Layout::canvas_groups:
        return fmt::format("team_{}_{}{}_{}_", party + 1, late, person.id, upload);
      case Layout::canvas_quiz:
        return fmt::format("{}{}_question_77_{}_", squeezed(person.name), person.id, upload);
      case Layout::moodle:
        return fmt::format("{}_{}_assignsubmission_file{}", person.name, person.id, joint);
      case Layout::moodle_teams:
        return fmt::format("Team {}_{}_assignsubmission_file{}", party, 12 + party, joint);
      default:
        return fmt::format("submission_{}{}/", round + 1, party);
    }
  }

  // The second download has everyone, or only those who have handed in since the first.
  std::filesystem::path download(int round) {
    const bool has_everyone = chance(50);
    test::Files files;
    std::map<std::string, std::string> metadata;
    for (const Person& person : people) {
      const Party& party = parties[person.party];
      const int last = round == 1 && party.work[1] ? 1 : 0;
      const std::optional<Work> work = party.until(round);
      if (!work || (last != round && !has_everyone)) {
        continue;
      }
      const std::string folder = folder_of(person, last, *work);
      files[wrapper + folder + (work->points < 0 ? "report.pdf" : "copy.cu")] =
          work->points == 3   ? right
          : work->points == 1 ? starter
                              : wrong;
      std::string& entry = metadata[folder];
      if (entry.empty()) {
        entry =
            fmt::format("{}:\n  :created_at: {}\n  :submitters:\n",
                        folder.substr(0, folder.size() - 1), timestamp_text(due + work->delay, ""));
      }
      entry +=
          fmt::format("  - {{':name': {}, ':email': {}@example.edu}}\n", person.name, person.login);
    }
    for (const auto& [folder, entry] : metadata) {
      if (layout == Layout::gradescope) {
        files[wrapper + "submission_metadata.yml"] += entry;
      }
    }
    return zip(fmt::format("round{}.zip", round), files, due + 10 * day * (round + 1));
  }

  static std::string status_of(const std::optional<Work>& work) {
    if (!work || work->delay <= 0) {
      return work ? "Submitted for grading" : "No submission";
    }
    const std::int64_t hours = work->delay % day / 3600;
    return fmt::format("Submitted for grading - {} late",
                       work->delay < day
                           ? fmt::format("{} hours {} mins", hours, work->delay % 3600 / 60)
                       : hours == 0 ? fmt::format("{} days", work->delay / day)
                                    : fmt::format("{} days {} hours", work->delay / day, hours));
  }

  std::filesystem::path roster(int round) const {
    std::string text =
        is_moodle()
            ? "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade\n"
            : "Student,ID,SIS Login ID,Section,Essay (54),Lab 1 (55)\nPoints Possible,,,,10,7\n";
    for (const Person& person : people) {
      text += is_moodle()
                  ? fmt::format(
                        "Participant {},{},{}@example.edu,{},{},{},7.00\n", person.id, person.name,
                        person.login, status_of(parties[person.party].until(round)),
                        layout == Layout::moodle_teams ? fmt::format("Team {}", person.party) : "",
                        person.cell)
                  : fmt::format("{},{},{}@example.edu,A,9,{}\n", person.name, person.id,
                                person.login, person.cell);
    }
    return scratch.write(fmt::format("roster{}.csv", round), text);
  }

  // The model.
  std::optional<double> days_late_of(const Person& person, const std::optional<Work>& work) const {
    if (person.days_late || !work || layout == Layout::folders) {
      return person.days_late.value_or(0);
    }
    if (is_moodle() || (layout == Layout::gradescope && has_due)) {
      return std::ceil(static_cast<double>(work->delay) / day);
    }
    if (layout == Layout::gradescope) {
      return std::nullopt;
    }
    if (layout != Layout::canvas_quiz && work->delay <= 0) {
      return 0;
    }
    return has_unknown_days ? std::optional(2.0) : std::nullopt;
  }

  std::optional<double> total_of(const Person& person) const {
    const std::optional<Work> work = parties[person.party].until(1);
    const std::optional<double> days = days_late_of(person, work);
    double total = person.points.value_or(work ? std::max(work->points, 0) : 0);
    if ((!work && !person.points && !person.mark) || (has_late_rule && !days && total > 0)) {
      return std::nullopt;
    }
    if (has_late_rule) {
      total *= 1 - std::clamp(0.15 * (days.value_or(0) - person.extension.value_or(0)), 0.0, 1.0);
    }
    return (total + person.mark.value_or(0)) * (1 - person.penalty.value_or(0) / 100.0);
  }
};

}  // namespace

TEST_CASE("each cell of a random class is the model's, whatever the order of the runs") {
  const unsigned seed = GENERATE(range(0U, 140U));
  RandomClass lab(seed);
  lab.adjust(lab.adjustments());
  const std::array downloads{lab.download(0), lab.download(1)};
  const std::array rosters{lab.roster(0), lab.roster(1)};
  // Only the order of the runs can say which of two folders is the later.
  const std::size_t first = lab.layout != Layout::folders && lab.chance(50) ? 1 : 0;
  std::string runs;
  for (std::size_t run = 0; run < 2 || lab.chance(50); ++run) {
    const std::size_t round = run < 2 ? first ^ run : lab.random() % 2;
    const bool with_roster = run < 2 || lab.chance(50);
    runs += fmt::format("{}{} ", round, with_roster ? "+roster" : "");
    lab.grade(downloads.at(round),
              {.roster = with_roster ? std::optional(rosters.at(round)) : std::nullopt});
  }

  CAPTURE(seed, runs, read_file(lab.out.adjustments()), read_file(lab.out.gradebook()),
          read_file(lab.out.attention()));
  const auto entered = lab.is_moodle() ? lab.cells("roster-filled.csv", "Full name", "Grade")
                                       : lab.cells("roster-filled.csv", "Student", "Lab 1 (55)");
  std::map<std::string, std::string> totals = lab.cells("grades.csv", "id", "total");
  totals.merge(lab.cells("grades.csv", "student", "total"));
  for (const Person& person : lab.people) {
    CAPTURE(person.name);
    const std::optional<double> total = lab.total_of(person);
    const std::string listed = totals[std::to_string(person.id)] + totals[person.login] +
                               totals[person.login + "@example.edu"];
    REQUIRE(listed.empty() == !total);
    CHECK(number_in(listed).value_or(0) == Approx(total.value_or(0)).margin(0.011));
    if (total && person.cell.empty()) {
      const double mark = lab.is_moodle() ? std::min(*total, 7.0) : *total;
      CHECK(number_in(entered.at(person.name)).value_or(-1) == Approx(mark).margin(0.011));
    } else {
      // Moodle passes over a cell that is as it was. Canvas is not given the row at all.
      CHECK((entered.contains(person.name)
                 ? number_in(entered.at(person.name)) == number_in(person.cell)
                 : !lab.is_moodle()));
    }
  }
}
