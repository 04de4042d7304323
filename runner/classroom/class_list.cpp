#include "classroom/class_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "grading/formats/names.h"
#include "grading/grades/roster_rows.h"
#include "support/error.h"
#include "support/files.h"
#include "support/lines.h"
#include "support/lists.h"
#include "support/saved_text.h"

namespace labrun::classroom {
namespace {

using class_db::Person;
using Column = std::optional<std::size_t>;

constexpr std::size_t longest_part = 200;
constexpr std::size_t most_rows_above_header = 20;
constexpr std::uintmax_t most_list_bytes = std::uintmax_t{32} << 20;

Column column_among(const grading::Row& header, std::initializer_list<std::string_view> titles) {
  for (const std::string_view title : titles) {
    if (const auto found = std::ranges::find(header, title, grading::squeezed);
        found != header.end()) {
      return found - header.begin();
    }
  }
  return std::nullopt;
}

std::string cell_at(const grading::Row& row, Column column) {
  return column && *column < row.size() ? std::string(trimmed(row[*column])) : "";
}

std::string address_among(const grading::Row& row) {
  const auto found = std::ranges::find_if(row, [](const std::string& cell) {
    return cell.find('@') != std::string::npos && trimmed(cell).find(' ') == std::string::npos;
  });
  return found == row.end() ? "" : *found;
}

// A column "Name" may hold the whole name, or the part that the other column does not.
std::string name_among(const std::string& first, const std::string& name, const std::string& last) {
  const auto part = [&](const std::string& cell) {
    return name.find(cell) == std::string::npos ? cell : "";
  };
  return !first.empty() && !last.empty() && !name.empty()
             ? name
             : std::string(
                   trimmed(part(first) + (name.empty() ? "" : " ") + name + " " + part(last)));
}

// "CS 179, spring" or "Class list", above names that have no digits and no such words.
void refuse_title(const std::vector<Person>& people) {
  const auto is_like_a_title = [](const Person& person) {
    return person.email.empty() &&
           std::ranges::any_of(grading::words_of(person.name), [](const std::string& word) {
             return is_digits(word) || word == "roster" || word == "class" || word == "students" ||
                    word == "names";
           });
  };
  if (people.size() > 1 && is_like_a_title(people.front()) &&
      std::ranges::count_if(people, is_like_a_title) == 1) {
    throw Error(
        "its first line, '{}', may be a title or a student. Put a line that says just 'name' above "
        "the first student",
        people.front().name.substr(0, longest_part));
  }
}

std::optional<std::vector<Person>> people_on_platform(const std::filesystem::path& file) {
  grading::Roster roster;
  try {
    roster = grading::load_roster(file);
  } catch (const Error&) {
    return std::nullopt;
  }
  // Any table of logins such as ab123 has the look of a Moodle worksheet in another language.
  const auto is_participant = [&](std::size_t row) {
    return trimmed(roster.rows[row][roster.id_column]).find_first_of(" \xa0") != std::string::npos;
  };
  if (roster.platform == grading::Platform::moodle &&
      (!std::ranges::all_of(roster.people, is_participant) ||
       column_among({roster.rows[0][0]}, {"name", "student"}))) {
    return std::nullopt;
  }
  const std::vector<Person> people = mapped(roster.people, [&](std::size_t row) {
    return Person{roster.id_at(row), roster.name_at(row), address_among(roster.rows[row])};
  });
  // A table of one's own may have Canvas's titles, and ids that are no numbers or are left out.
  const bool is_whole = roster.rows.size() <= people.size() + 3 && roster.rows[0].size() > 3;
  return is_whole || roster.platform == grading::Platform::moodle || roster.maximum_row
             ? std::optional(people)
             : std::nullopt;
}

// Empty if no row near the top is a header.
std::optional<std::vector<Person>> people_in_table(const std::vector<grading::Row>& rows) {
  for (std::size_t top = 0; top < std::min(rows.size(), most_rows_above_header); ++top) {
    const grading::Row& header = rows[top];
    const Column first =
        column_among(header, {"firstname", "givenname", "vorname", "prenom", "voornaam"});
    const Column last =
        column_among(header, {"lastname", "familyname", "surname", "nachname", "nom", "apellido",
                              "apellidos", "cognome", "achternaam"});
    const Column name = column_among(
        header, {"name", "fullname", "student", "studentname", "nombre", "nome", "naam"});
    const Column email = column_among(
        header, {"email", "emailaddress", "mail", "emailadresse", "courriel", "correo"});
    const Column id = column_among(header, {"id", "studentid", "sid", "idnumber", "studentnumber",
                                            "matrikelnummer", "login", "username"});
    if (!name && !last && !email && !id) {
      continue;
    }
    std::vector<Person> people;
    for (std::size_t index = top + 1; index < rows.size(); ++index) {
      const grading::Row& row = rows[index];
      Person person{grading::plain_id(cell_at(row, id)),
                    name_among(cell_at(row, first), cell_at(row, name), cell_at(row, last)),
                    cell_at(row, email)};
      if (!grading::squeezed(person.id + person.name + person.email).empty()) {
        people.push_back(std::move(person));
      }
    }
    return people;
  }
  return std::nullopt;
}

std::vector<Person> people_in_text(const std::string& text) {
  if (text.find('\0') != std::string::npos) {
    throw Error("it is not text. If it is a workbook, save it as CSV");
  }
  std::string mistake;
  // Commas last, since a name may have one.
  for (const char separator : {'\t', ';', ','}) {
    try {
      const auto people = separator == ',' || text.find(separator) != std::string::npos
                              ? people_in_table(grading::parse_csv(text, separator))
                              : std::nullopt;
      if (people) {
        return *people;
      }
    } catch (const Error& failure) {
      mistake = failure.what();
    }
  }
  std::vector<Person> people;
  for (const std::string_view whole : lines_of(text)) {
    const std::string line(trimmed(whole));
    const bool has_comma = line.find(',') != std::string::npos;
    if (line.find_first_of("\t;\"") != std::string::npos || std::ranges::count(line, ',') > 1 ||
        (has_comma && line.find_first_of("@0123456789") != std::string::npos)) {
      throw Error(mistake.empty()
                      ? "it is a table with no header. Add a first row with titles such "
                        "as name, id and email"
                      : mistake);
    }
    if (!line.empty()) {
      people.push_back({.name = line, .email = address_among({line})});
    }
  }
  refuse_title(people);
  return people;
}

}  // namespace

Person completed(Person person) {
  for (std::string* const part : {&person.id, &person.name, &person.email}) {
    *part = std::string(trimmed(*part));
    if (part->size() > longest_part ||
        std::ranges::any_of(*part, [](unsigned char byte) { return byte < ' '; })) {
      throw Error("'{}' must be one line of plain text, of at most {} bytes",
                  part->substr(0, longest_part), longest_part);
    }
  }
  person.id = !person.id.empty() ? person.id : !person.email.empty() ? person.email : person.name;
  person.name = person.name.empty() ? person.id : person.name;
  if (person.id.empty()) {
    throw Error("a student needs a name, an id or an address");
  }
  return person;
}

std::vector<Person> read_class_list(const std::filesystem::path& file) {
  try {
    std::error_code reported_below;
    if (std::filesystem::file_size(file, reported_below) > most_list_bytes && !reported_below) {
      throw Error("it is over {} MiB", most_list_bytes >> 20);
    }
    const std::optional<std::vector<Person>> exported = people_on_platform(file);
    const std::vector<Person> rows =
        exported ? *exported : people_in_text(saved_as_utf8(read_file(file)));
    if (rows.empty() || rows.size() > most_students) {
      throw Error("it lists {} students, and a class has from 1 to {}", rows.size(), most_students);
    }
    std::vector<Person> people;
    std::map<std::string, std::string> names;
    for (const Person& row : rows) {
      const Person& person = people.emplace_back(completed(row));
      if (const auto [earlier, is_new] = names.emplace(grading::id_key(person.id), person.name);
          !is_new) {
        throw Error(
            "'{}' and '{}' would both have the id '{}'. Give each student one "
            "row, with an id of their own",
            earlier->second, person.name, person.id);
      }
    }
    return people;
  } catch (const Error& mistake) {
    throw Error("cannot use {} as a roster: {}.", file.string(), mistake.what());
  }
}

std::vector<Person> numbered_students(unsigned count) {
  std::vector<Person> people;
  for (unsigned number = 1; number <= count; ++number) {
    people.push_back({fmt::format("student{}", number), fmt::format("Student {}", number)});
  }
  return people;
}

}  // namespace labrun::classroom
