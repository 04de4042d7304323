#include "grading/enrolment.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "grading/formats/names.h"
#include "grading/grades/addressees.h"
#include "grading/grades/moodle_status.h"
#include "grading/grades/roster_rows.h"
#include "support/error.h"
#include "support/lines.h"
#include "support/lists.h"

namespace labrun::grading {
namespace {

using Kind = Adjustment::Kind;

void take_from_roster(Enrolled& student, const Roster& roster, std::size_t row) {
  Identity& identity = student.identity;
  const Identity person = person_at(roster, row);
  student.row = row;
  identity.aliases = person.aliases;
  identity.aliases.push_back(person.name);
  if (identity.platform == Platform::canvas && roster.platform == Platform::canvas &&
      identity.name != identity.id && !could_be_named(identity.name, person.name)) {
    // Canvas gives a group's hand-in the group's name, and the id of one of its members.
    identity.team = std::exchange(identity.name, person.name);
  } else if (identity.platform == Platform::folders && roster.platform == Platform::moodle) {
    identity.arrival = arrival_at(roster, row).value_or(Arrival());
  }
}

void match_with_roster(Enrolment& enrolment, const Roster& roster,
                       const std::vector<Identity>& idle) {
  RowMatches matches = match_rows(roster, mapped(enrolment.students, &Enrolled::identity), idle);
  enrolment.remarks = std::move(matches.remarks);
  for (std::size_t index = 0; index < matches.rows.size(); ++index) {
    if (const std::optional<std::size_t>& row = matches.rows[index]) {
      take_from_roster(enrolment.students[index], roster, *row);
    }
  }
  for (const std::size_t row : matches.unclaimed) {
    Enrolled& absent = enrolment.students.emplace_back(Enrolled{person_at(roster, row)});
    absent.row = row;
    absent.identity.aliases.push_back(absent.identity.name);
  }
}

// With no roster, a student who handed in nothing is known only from the adjustments. Canvas and
// Moodle always have a roster to give, which tells such a student from a mistyped id, and a host
// knows them all.
void add_strangers(Enrolment& enrolment, const std::vector<Adjustment>& entries) {
  const Addressees known(mapped(enrolment.students, &Enrolled::identity));
  const bool could_have_roster = std::ranges::any_of(enrolment.students, [](const Enrolled& one) {
    return one.identity.platform != Platform::folders &&
           one.identity.platform != Platform::gradescope;
  });
  std::set<std::string> added;
  for (const Adjustment& entry : entries) {
    if (!known.find(entry.student, entry.place).empty() || !added.insert(entry.student).second) {
      continue;
    }
    if (could_have_roster || known.is_a_slip(entry.student)) {
      known.refuse(entry.student, entry.place);
    }
    enrolment.students.push_back(
        {{.name = entry.student, .id = is_digits(entry.student) ? entry.student : ""}});
  }
}

// A partner with no hand-in gets the other's, and is as late as that was.
void join_partners(Enrolment& enrolment, const std::vector<Adjustment>& entries) {
  std::vector<Enrolled>& students = enrolment.students;
  const Addressees addressees(mapped(students, &Enrolled::identity));
  const auto one_named = [&](const std::string& written, const std::string& place) -> Enrolled& {
    const std::set<std::size_t> found = addressees.find(written, place);
    if (found.empty()) {
      addressees.refuse(written, place);
    }
    return students[*found.begin()];
  };
  for (const Adjustment& entry : entries) {
    if (entry.kind != Kind::partner) {
      continue;
    }
    Enrolled& student = one_named(entry.student, entry.place);
    Enrolled& partner = one_named(entry.subject, entry.place);
    if (partner.hand_in == nullptr) {
      throw Error("{}: {} has no hand-in. 'partner' must name the student who handed the work in.",
                  entry.place, partner.identity.label());
    }
    if (partner.identity.team.empty()) {
      partner.identity.team = "the team of " + partner.identity.label();
    }
    student.identity.team = partner.identity.team;
    if (student.hand_in == nullptr) {
      student.hand_in = partner.hand_in;
      student.identity.arrival = partner.identity.arrival;
    } else if (student.hand_in != partner.hand_in) {
      enrolment.remarks.push_back(
          fmt::format("{} has a hand-in of their own, so the entry at {} does not give them {}'s.",
                      student.identity.label(), entry.place, partner.identity.label()));
    }
  }
}

// An extension alone is no reason to enter a zero: the work may still come.
bool has_a_grade(const Enrolled& student) {
  return student.hand_in != nullptr ||
         std::ranges::any_of(student.adjustments, [](const Adjustment& entry) {
           return entry.kind == Kind::points || entry.kind == Kind::mark;
         });
}

}  // namespace

void read_worksheet_into(Receipts& receipts, const Roster& worksheet) {
  const WorksheetIndex index(worksheet);
  for (auto& [key, receipt] : receipts.by_key) {
    const Identity& named = receipt.delivery.owner;
    const MoodleRows found =
        named.platform == Platform::moodle ? index.rows_of(named) : MoodleRows();
    if (found.rows.empty()) {
      continue;
    }
    const bool is_current = !receipt.outdated_worksheets.contains(worksheet.hash);
    std::vector<Identity> members;
    for (const std::size_t row : found.rows) {
      Identity& member = members.emplace_back(named);
      if (found.is_team) {
        member.team = std::exchange(member.name, worksheet.name_at(row));
        member.id = worksheet.id_at(row);
      }
      const auto earlier = std::ranges::find(receipt.members, member.id, &Identity::id);
      if (const auto arrival = is_current ? arrival_at(worksheet, row) : std::nullopt) {
        member.arrival = *arrival;
        receipt.worksheets.insert(worksheet.hash);
      } else if (earlier != receipt.members.end()) {
        member.arrival = earlier->arrival;
      }
    }
    // A worksheet of some of the class, or from before a change of teams, drops nobody.
    for (const Identity& earlier : receipt.members) {
      if (!index.has_id(earlier.id)) {
        members.push_back(earlier);
      }
    }
    receipt.members = std::move(members);
  }
}

Enrolment enrol(const Receipts& receipts, const std::vector<Identity>& idle, const Roster* roster,
                const Adjustments& adjustments) {
  Enrolment enrolment;
  std::vector<Enrolled>& students = enrolment.students;
  for (const auto& [key, receipt] : receipts.by_key) {
    for (const Identity& member :
         receipt.members.empty() ? std::vector{receipt.delivery.owner} : receipt.members) {
      students.push_back({member, &receipt.delivery.hand_in});
    }
  }
  if (roster != nullptr) {
    match_with_roster(enrolment, *roster, idle);
  } else {
    for (const Identity& account : idle) {
      if (!receipts.by_key.contains(Delivery{account}.key())) {
        students.push_back({account});
      }
    }
    add_strangers(enrolment, adjustments.entries);
  }
  join_partners(enrolment, adjustments.entries);
  auto shares = Addressees(mapped(students, &Enrolled::identity)).share_out(adjustments.entries);
  for (std::size_t index = 0; index < students.size(); ++index) {
    Enrolled& student = students[index];
    student.adjustments = std::move(shares[index]);
    if (student.hand_in == nullptr && !student.adjustments.empty()) {
      enrolment.remarks.push_back(
          fmt::format("{} has no hand-in, so the entry at {} {}.", student.identity.label(),
                      student.adjustments.front().place,
                      has_a_grade(student) ? "decides their total" : "does nothing yet"));
    }
    const Identity& who = student.identity;
    if (who.platform == Platform::canvas && !who.team.empty() &&
        std::ranges::count(students, who.team,
                           [](const Enrolled& one) { return one.identity.team; }) == 1) {
      enrolment.remarks.push_back(
          fmt::format("'{}' seems to be a group, but Canvas names only {}. Give each other member "
                      "an entry with 'partner'.",
                      who.team, who.label()));
    }
    if ((student.row || who.platform == Platform::host) && !has_a_grade(student)) {
      enrolment.absent.push_back(student.identity.label());
    }
  }
  std::erase_if(students, [](const Enrolled& student) { return !has_a_grade(student); });
  std::ranges::stable_sort(students, {}, [](const Enrolled& student) {
    return std::tuple(folded(student.identity.name), student.identity.id);
  });
  return enrolment;
}

}  // namespace labrun::grading
