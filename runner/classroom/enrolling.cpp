#include "classroom/enrolling.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "grading/formats/names.h"
#include "support/error.h"
#include "support/lines.h"

namespace labrun::classroom {
namespace {

using class_db::Account;
using class_db::Person;

// `completed` makes an id of the address or the name.
bool has_own_id(const Person& person) {
  return lower_case(person.id) != lower_case(person.email) &&
         grading::name_key(person.id) != grading::name_key(person.name);
}

bool may_be_namesakes(const Person& one, const Person& other) {
  return (has_own_id(one) && has_own_id(other)) || (!one.email.empty() && !other.email.empty());
}

std::string described(const Person& person) {
  return person.email.empty() ? person.name : person.name + " <" + person.email + ">";
}

bool same_address(const Person& one, const Person& other) {
  return !one.email.empty() && lower_case(one.email) == lower_case(other.email);
}

bool addresses_differ(const Person& one, const Person& other) {
  return !one.email.empty() && !other.email.empty() && !same_address(one, other);
}

bool names_differ(const Person& one, const Person& other) {
  return !same_address(one, other) && one.name != one.id && other.name != other.id &&
         grading::name_key(one.name) != grading::name_key(other.name);
}

bool share_a_name(const Person& one, const Person& other) {
  const std::vector<std::string> words = grading::words_of(one.name);
  const std::vector<std::string> others = grading::words_of(other.name);
  return std::ranges::find_first_of(words, others) != words.end();
}

// An id finds its account under a new name or address, but not if those show that the rows were
// numbered anew: the account's link would then hand in work under a classmate's name.
void require_same_owners(const std::vector<Person>& people, const std::vector<Account>& accounts,
                         const std::vector<const Account*>& by_id) {
  std::set<const Account*> confirmed;
  std::vector<std::size_t> changed;
  std::set<std::string> on_rows;
  std::set<std::string> in_accounts;
  const auto marks_of = [](const Person& person) {
    return std::pair(lower_case(person.email), grading::name_key(person.name));
  };
  for (std::size_t index = 0; index < people.size(); ++index) {
    const Person& row = people[index];
    const Account* const account = by_id[index];
    if (account != nullptr && !addresses_differ(row, account->person) &&
        !names_differ(row, account->person)) {
      confirmed.insert(account);
      continue;
    }
    if (account != nullptr) {
      changed.push_back(index);
    }
    on_rows.insert({marks_of(row).first, marks_of(row).second});
  }
  for (const Account& account : accounts) {
    if (!confirmed.contains(&account)) {
      in_accounts.insert({marks_of(account.person).first, marks_of(account.person).second});
    }
  }
  for (const std::size_t index : changed) {
    const Person& row = people[index];
    const Person& owner = by_id[index]->person;
    const auto [address, name] = marks_of(row);
    const auto [old_address, old_name] = marks_of(owner);
    const bool has_new_address = addresses_differ(row, owner);
    if ((has_new_address && (in_accounts.contains(address) || on_rows.contains(old_address))) ||
        (names_differ(row, owner) && (in_accounts.contains(name) || on_rows.contains(old_name) ||
                                      (has_new_address && !share_a_name(row, owner))))) {
      throw Error(
          "the roster gives the id '{}' to {}, but in this class it belongs to {}. Nothing was "
          "changed. Give each student the id that they had, or take the column of ids out of the "
          "roster.",
          row.id, described(row), described(owner));
    }
  }
}

}  // namespace

Person updated(const Person& known, const Person& on_roster) {
  return {!has_own_id(known) && has_own_id(on_roster) ? on_roster.id : known.id,
          on_roster.name == on_roster.id ? known.name : on_roster.name,
          on_roster.email.empty() ? known.email : on_roster.email};
}

std::vector<const Account*> accounts_of(const std::vector<Person>& people,
                                        const std::vector<Account>& accounts) {
  std::vector<const Account*> found(people.size());
  std::set<const Account*> taken;
  const auto match = [&](const std::function<std::string(const Person&)>& key_of, bool is_a_name) {
    std::map<std::string, std::pair<std::vector<std::size_t>, std::vector<const Account*>>> by_key;
    for (std::size_t index = 0; index < people.size(); ++index) {
      if (found[index] == nullptr) {
        by_key[key_of(people[index])].first.push_back(index);
      }
    }
    for (const Account& account : accounts) {
      if (!taken.contains(&account)) {
        by_key[key_of(account.person)].second.push_back(&account);
      }
    }
    for (const auto& [key, claims] : by_key) {
      const auto& [rows, held] = claims;
      if (!key.empty() && rows.size() == 1 && held.size() == 1 &&
          !(is_a_name && may_be_namesakes(people[rows[0]], held[0]->person))) {
        taken.insert(found[rows[0]] = held[0]);
      }
    }
  };
  match([](const Person& person) { return person.id; }, false);
  require_same_owners(people, accounts, found);
  match([](const Person& person) { return lower_case(person.email); }, false);
  match([](const Person& person) { return grading::name_key(person.name); }, true);
  return found;
}

}  // namespace labrun::classroom
