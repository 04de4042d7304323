#include "grading/grades/roster_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "grading/formats/names.h"
#include "support/lines.h"

namespace labrun::grading {
namespace {

using Rows = std::set<std::size_t>;

// Under blind marking the download says "Participant", as the identifier does.
bool moodle_name_fits(const Roster& roster, std::size_t row, const Identity& named) {
  return could_be_named(named.name, roster.name_at(row)) ||
         squeezed(named.name + named.id) == squeezed(roster.rows[row][roster.id_column]);
}

// Moodle turns a name's underscores into spaces, and drops what no file name can hold.
std::string as_in_a_folder(const std::string& group) {
  std::string name = replaced(group, "_", " ");
  std::erase_if(name, [](char sign) {
    return std::string_view("&<>\"`|':\\/").find(sign) != std::string_view::npos;
  });
  return std::string(trimmed(name));
}

// In another language, the group is in one of the columns between the name and the grade.
std::vector<std::size_t> group_columns(const Roster& worksheet) {
  if (const std::optional<std::size_t> titled = worksheet.column_titled("Group")) {
    return {*titled};
  }
  std::vector<std::size_t> columns;
  if (!worksheet.column_titled("Identifier")) {
    for (std::size_t column = worksheet.name_columns[0] + 1; column < worksheet.grade_column;
         ++column) {
      columns.push_back(column);
    }
  }
  return columns;
}

class Directory {
 public:
  Directory(const Roster& roster, const std::vector<Identity>& known) : roster_(roster) {
    for (const std::size_t row : roster.people) {
      const Identity person = person_at(roster, row);
      by_id_[id_key(person.id)].insert(row);
      by_name_[name_key(person.name)].insert(row);
      for (const std::string& alias : person.aliases) {
        by_alias_[id_key(alias)].insert(row);
        by_alias_[id_key(alias.substr(0, alias.find('@')))].insert(row);
      }
    }
    std::size_t accounts = 0;
    for (const Identity& account : known) {
      if (account.platform == Platform::host) {
        ++accounts;
        accounted_.merge(rows_with_id_and_name(account));
      }
    }
    has_hosts_ids_ = !accounted_.empty() && 2 * accounted_.size() >= accounts;
  }

  // The platform's own number decides alone: a name could be somebody else's.
  Rows rows_of(const Identity& student) const {
    if (student.platform == roster_.platform) {
      Rows rows = find(by_id_, id_key(student.id));
      std::erase_if(rows, [&](std::size_t row) {
        return student.platform == Platform::moodle && student.name != roster_.name_at(row) &&
               !moodle_name_fits(roster_, row, student);
      });
      return rows;
    }
    // A host's accounts may have been made from this very roster, and then the same holds.
    const bool is_hosted = student.platform == Platform::host;
    const bool id_decides = is_hosted && has_hosts_ids_ && is_digits(student.id);
    if (Rows own = id_decides  ? find(by_id_, id_key(student.id))
                   : is_hosted ? rows_with_id_and_name(student)
                               : Rows();
        !own.empty()) {
      return own;
    }
    Rows named = find(by_name_, id_decides ? "" : name_key(student.name));
    std::erase_if(named, [&](std::size_t row) { return is_hosted && accounted_.contains(row); });
    // Canvas's and Moodle's own numbers mean nothing to any other system.
    const bool has_own_id = student.platform == Platform::gradescope || is_hosted;
    for (const Rows& rows :
         {find(by_alias_, has_own_id ? id_key(student.id) : ""),
          find(by_alias_, id_key(student.email)),
          find(by_alias_, id_key(student.email.substr(0, student.email.find('@')))),
          find(by_alias_, id_key(student.name)), named}) {
      if (!rows.empty()) {
        return rows;
      }
    }
    return student.id.empty() ? find(by_id_, id_key(student.name)) : Rows();
  }

 private:
  static Rows find(const std::map<std::string, Rows>& index, const std::string& key) {
    return key.empty() || !index.contains(key) ? Rows() : index.at(key);
  }

  Rows rows_with_id_and_name(const Identity& account) const {
    Rows rows = find(by_id_, id_key(account.id));
    std::erase_if(rows, [&](std::size_t row) {
      return name_key(account.name) != name_key(roster_.name_at(row));
    });
    return rows;
  }

  const Roster& roster_;
  Rows accounted_;  // Those that an account on a host has by id and name.
  bool has_hosts_ids_ = false;
  std::map<std::string, Rows> by_id_;
  std::map<std::string, Rows> by_alias_;
  std::map<std::string, Rows> by_name_;
};

}  // namespace

// A spreadsheet drops the zeros in front of a number.
std::string id_key(std::string_view id) {
  const std::string plain = plain_id(id);
  return folded(is_digits(plain)
                    ? plain.substr(std::min(plain.find_first_not_of('0'), plain.size() - 1))
                    : plain);
}

Identity person_at(const Roster& roster, std::size_t row) {
  static constexpr std::array other_ids{"sisuserid", "sisloginid", "integrationid", "idnumber",
                                        "username"};
  Identity person{
      .name = roster.name_at(row), .id = roster.id_at(row), .platform = roster.platform};
  // What follows the grade is typed by students and markers, and names nobody.
  for (std::size_t column = 0; column < roster.grade_column; ++column) {
    const std::string cell(trimmed(roster.rows[row][column]));
    const bool is_email =
        cell.find('@') != std::string::npos && cell.find(' ') == std::string::npos;
    if (is_email ||
        (!cell.empty() && std::ranges::count(other_ids, squeezed(roster.rows[0][column])) > 0)) {
      person.aliases.push_back(cell);
    }
  }
  return person;
}

WorksheetIndex::WorksheetIndex(const Roster& worksheet) : worksheet_(worksheet) {
  const std::vector<std::size_t> columns = group_columns(worksheet);
  for (const std::size_t row : worksheet.people) {
    by_id_[worksheet.id_at(row)].push_back(row);
    for (const std::size_t column : columns) {
      if (const std::string& group = worksheet.rows[row][column]; !squeezed(group).empty()) {
        by_group_[squeezed(group)][as_in_a_folder(group)].push_back(row);
      }
    }
  }
}

MoodleRows WorksheetIndex::rows_of(const Identity& named) const {
  if (const auto alike = by_group_.find(squeezed(named.name)); alike != by_group_.end()) {
    const Rows& groups = alike->second;
    const auto group =
        groups.size() == 1 ? groups.begin() : groups.find(as_in_a_folder(named.name));
    if (group != groups.end()) {
      return {group->second, true};
    }
  }
  const auto found = by_id_.find(named.id);
  const bool fits = found != by_id_.end() && found->second.size() == 1 &&
                    moodle_name_fits(worksheet_, found->second.front(), named);
  return fits ? MoodleRows{found->second} : MoodleRows();
}

RowMatches match_rows(const Roster& roster, const std::vector<Identity>& students,
                      std::vector<Identity> idle) {
  idle.insert(idle.end(), students.begin(), students.end());
  const Directory directory(roster, idle);
  RowMatches matches{.rows = std::vector<std::optional<std::size_t>>(students.size())};
  std::map<std::size_t, int> claims;
  for (std::size_t index = 0; index < students.size(); ++index) {
    const Rows rows = directory.rows_of(students[index]);
    if (rows.size() == 1) {
      ++claims[matches.rows[index].emplace(*rows.begin())];
    } else if (const auto other =
                   std::ranges::find(roster.people, students[index].id,
                                     [&](std::size_t row) { return roster.id_at(row); });
               rows.empty() && students[index].platform == roster.platform &&
               other != roster.people.end()) {
      matches.remarks.push_back(
          fmt::format("{} matches no row of the roster, where that id has the name '{}'. If it is "
                      "a team, give a "
                      "worksheet that shows the groups. Otherwise enter that grade yourself.",
                      students[index].label(), roster.name_at(*other)));
    } else {
      matches.remarks.push_back(
          fmt::format("{} matches {} of the roster, so enter that grade yourself.",
                      students[index].label(), rows.empty() ? "no row" : "several rows"));
    }
  }
  for (std::size_t index = 0; index < students.size(); ++index) {
    if (std::optional<std::size_t>& row = matches.rows[index]; row && claims[*row] > 1) {
      matches.remarks.push_back(fmt::format(
          "{} matches the same row of the roster as another hand-in, so enter that grade yourself.",
          students[index].label()));
      row.reset();
    }
  }
  std::ranges::copy_if(roster.people, std::back_inserter(matches.unclaimed),
                       [&](std::size_t row) { return !claims.contains(row); });
  return matches;
}

}  // namespace labrun::grading
