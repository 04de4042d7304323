#include "classroom/links.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <set>

#include "grading/formats/csv.h"
#include "grading/formats/names.h"
#include "remote/joining.h"
#include "support/descriptor.h"
#include "support/files.h"
#include "support/saved_text.h"
#include "support/sha256.h"

namespace labrun::classroom {
namespace {

// Only the tokens are read back, so it does not matter how a spreadsheet has saved the file since.
std::vector<std::string> tokens_in(const fs::path& file) {
  constexpr std::string_view key = "?token=";
  constexpr std::size_t digits = 32;
  const std::string text = fs::exists(file) ? saved_as_utf8(read_file(file)) : "";
  std::vector<std::string> tokens;
  for (std::size_t at = text.find(key); at != std::string::npos; at = text.find(key, at + 1)) {
    tokens.push_back(text.substr(at + key.size(), digits));
  }
  return tokens;
}

// A link exists nowhere else, so it is on the disk before the database takes its hash.
void write_links(const fs::path& file, const std::string& text) {
  write_file(file, text);
  for (const fs::path& path : {file, file.parent_path()}) {
    fsync(Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC)).number());
  }
}

}  // namespace

fs::path links_file(const fs::path& state) {
  return state / "links.csv";
}

fs::path instructor_link_file(const fs::path& state) {
  return state / "instructor-link.txt";
}

Links::Links(fs::path state, class_db::Database& database, remote::ClassLink address)
    : state_(std::move(state)), database_(&database), address_(std::move(address)) {}

std::string Links::link_with(const std::string& token) const {
  remote::ClassLink link = address_;
  link.token = token;
  return link.text();
}

std::string Links::issue(std::int64_t student, Tokens& tokens) {
  const std::string& token = tokens[student] = remote::new_secret();
  class_db::set_token(*database_, student, token);
  return link_with(token);
}

std::string Links::table_of(const Tokens& tokens) const {
  std::string table = grading::csv_line({"student", "id", "link"});
  for (const class_db::Account& account : class_db::all_accounts(*database_)) {
    if (tokens.contains(account.number)) {
      table += grading::csv_line({grading::as_spreadsheet_text(account.person.name),
                                  grading::as_spreadsheet_text(account.person.id),
                                  link_with(tokens.at(account.number))});
    }
  }
  return table;
}

// The file is written again only if a row of it has changed, so the instructor's own columns stay
// until then.
void Links::change(const std::function<void(Tokens&)>& edit) {
  database_->transaction([&] {
    const std::vector<std::string> written = tokens_in(links_file(state_));
    Tokens before;
    for (const std::string& token : written) {
      if (const auto account = class_db::account_with_token(*database_, token)) {
        before[account->number] = token;
      }
    }
    const std::string old_table = table_of(before);
    Tokens tokens = before;
    edit(tokens);
    const std::string table = table_of(tokens);
    const bool is_new_class = database_->setting("address").empty();
    const bool has_moved = database_->setting("address") != address_.text() && !tokens.empty();
    database_->set("address", address_.text());
    if (table != old_table || written.size() != before.size() || has_moved || is_new_class) {
      write_links(links_file(state_), table);
    }
  });
}

Enrolment Links::enrol(const ClassList& list) {
  const std::vector<class_db::Person>& people = list.people;
  Enrolment enrolment;
  change([&](Tokens& tokens) {
    const std::vector<class_db::Account> accounts = class_db::all_accounts(*database_);
    const std::vector<const class_db::Account*> found = accounts_of(list, accounts);
    const std::set listed(found.begin(), found.end());
    std::set<std::string> unlisted;
    for (const class_db::Account& account : accounts) {
      if (!listed.contains(&account)) {
        unlisted.insert(grading::name_key(account.person.name));
      }
    }
    for (std::size_t index = 0; index < people.size(); ++index) {
      if (found[index] == nullptr) {
        issue(class_db::add_account(*database_, people[index]).number, tokens);
        ++enrolment.added;
        if (unlisted.erase(grading::name_key(people[index].name)) > 0) {
          enrolment.namesakes.push_back(people[index].name);
        }
        continue;
      }
      const class_db::Person& known = found[index]->person;
      const class_db::Person person = updated(known, people[index]);
      if (person != known) {
        class_db::set_person(*database_, found[index]->number, person);
      }
      if (grading::name_key(person.name) != grading::name_key(known.name)) {
        enrolment.changes.push_back(fmt::format("{} is now {}", known.name, person.name));
      }
    }
  });
  return enrolment;
}

std::string Links::add(const class_db::Person& person) {
  std::string link;
  change([&](Tokens& tokens) {
    if (const auto other = class_db::account_with_id(*database_, person.id)) {
      throw Error("{} has the id '{}' already", other->person.name, person.id);
    }
    link = issue(class_db::add_account(*database_, person).number, tokens);
  });
  return link;
}

std::string Links::renew(const class_db::Account& account) {
  std::string link;
  change([&](Tokens& tokens) { link = issue(account.number, tokens); });
  return link;
}

// The link is dead even if the file cannot be written.
void Links::revoke(const class_db::Account& account) {
  class_db::set_token(*database_, account.number, std::nullopt);
  change([](Tokens&) {});
}

std::string Links::instructor_link() {
  const fs::path file = instructor_link_file(state_);
  const std::vector<std::string> kept = tokens_in(file);
  const std::string token =
      !kept.empty() && is_instructor(kept.front()) ? kept.front() : remote::new_secret();
  const std::string link = link_with(token);
  if (kept.empty() || read_file(file) != link + "\n") {
    write_links(file, link + "\n");
  }
  database_->set("instructor_hash", sha256(token));
  return link;
}

bool Links::is_instructor(const std::string& token) {
  return database_->setting("instructor_hash") == sha256(token);
}

}  // namespace labrun::classroom
