#include "classroom/enrolling.h"

#include <algorithm>
#include <functional>
#include <map>

#include "grading/formats/names.h"
#include "grading/grades/roster_rows.h"
#include "support/error.h"
#include "support/lines.h"

namespace labrun::classroom {
namespace {

using class_db::Account;
using class_db::Person;
using Found = std::vector<const Account*>;

constexpr std::size_t most_counted_digits = 18;

// `completed` makes an id of the address or the name.
bool has_own_id(const Person& person) {
  return lower_case(person.id) != lower_case(person.email) &&
         grading::name_key(person.id) != grading::name_key(person.name);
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

// "Wei J Zhang" may be "Zhang, Wei", and "Student 3" is nobody's name.
bool names_differ(const Person& one, const Person& other) {
  const auto words_in = [](const Person& person) {
    const std::vector<std::string> words = grading::words_of(person.name);
    return grading::squeezed(person.name) == grading::squeezed(person.id)
               ? std::set<std::string>()
               : std::set(words.begin(), words.end());
  };
  const std::set<std::string> ours = words_in(one);
  const std::set<std::string> theirs = words_in(other);
  return !same_address(one, other) && !std::ranges::includes(ours, theirs) &&
         !std::ranges::includes(theirs, ours);
}

// A registrar never gives an id out again, but numbers that run 1, 2, 3 ... may be a table's rows.
bool ids_are_a_count(const std::vector<Account>& accounts) {
  std::set<std::uint64_t> numbers;
  for (const Account& account : accounts) {
    if (const std::string& id = account.person.id;
        is_digits(id) && id.size() <= most_counted_digits) {
      numbers.insert(std::stoull(id));
    }
  }
  const auto in_sequence = std::ranges::count_if(
      numbers, [&](std::uint64_t number) { return number == 1 || numbers.contains(number - 1); });
  return in_sequence > 0 && 2 * in_sequence >= std::ssize(numbers);
}

// The names and addresses of people whom the ids alone do not account for.
class Unsettled {
 public:
  void add(const Person& person) {
    marks_.insert({lower_case(person.email), grading::name_key(person.name)});
  }

  // Whether one of them has what tells `person` from `other`.
  bool has(const Person& person, const Person& other) const {
    return (addresses_differ(person, other) && marks_.contains(lower_case(person.email))) ||
           (names_differ(person, other) && marks_.contains(grading::name_key(person.name)));
  }

 private:
  std::set<std::string> marks_;
};

// If an id has gone to a classmate, the account's link would hand in work under the wrong name.
void require_same_owners(const ClassList& list, const std::vector<Account>& accounts,
                         const Found& by_id) {
  std::set<const Account*> confirmed;
  std::vector<std::size_t> changed;
  Unsettled on_rows;
  for (std::size_t index = 0; index < list.people.size(); ++index) {
    const Person& row = list.people[index];
    const Account* const account = by_id[index];
    if (account != nullptr &&
        (list.renamed.contains(row.id) ||
         (!addresses_differ(row, account->person) && !names_differ(row, account->person)))) {
      confirmed.insert(account);
      continue;
    }
    on_rows.add(row);
    if (account != nullptr) {
      changed.push_back(index);
    }
  }
  Unsettled in_accounts;
  for (const Account& account : accounts) {
    if (!confirmed.contains(&account)) {
      in_accounts.add(account.person);
    }
  }
  const bool may_be_rows = ids_are_a_count(accounts);
  for (const std::size_t index : changed) {
    const Person& row = list.people[index];
    const Person& owner = by_id[index]->person;
    if (in_accounts.has(row, owner) || on_rows.has(owner, row) ||
        (names_differ(row, owner) && (may_be_rows || addresses_differ(row, owner)))) {
      throw Error(
          "the roster gives the id '{0}' to {1}, but in this class it belongs to {2}. Nothing was "
          "changed. If they are one person, add --renamed '{0}'. If not, give each student the id "
          "that they had and new students new ones, or take the column of ids out of the roster.",
          row.id, described(row), described(owner));
    }
  }
}

// Adds the accounts that `key_of` gives to just one of the people who have none yet.
Found matched(Found found, const std::vector<Person>& people, const std::vector<Account>& accounts,
              const std::function<std::string(const Person&)>& key_of,
              const std::function<bool(const Person&, const Person&)>& are_two = {}) {
  const std::set taken(found.begin(), found.end());
  std::map<std::string, std::pair<std::vector<std::size_t>, Found>> by_key;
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
        !(are_two && are_two(people[rows[0]], held[0]->person))) {
      found[rows[0]] = held[0];
    }
  }
  return found;
}

std::size_t count_in(const Found& found) {
  return found.size() - static_cast<std::size_t>(std::ranges::count(found, nullptr));
}

}  // namespace

Person updated(const Person& known, const Person& on_roster) {
  const bool keeps_id = grading::id_key(known.id) == grading::id_key(on_roster.id) ||
                        (has_own_id(known) && !has_own_id(on_roster));
  return {keeps_id ? known.id : on_roster.id,
          on_roster.name == on_roster.id ? known.name : on_roster.name,
          on_roster.email.empty() ? known.email : on_roster.email};
}

Found accounts_of(const ClassList& list, const std::vector<Account>& accounts) {
  const std::vector<Person>& people = list.people;
  const auto name_of = [](const Person& person) { return grading::name_key(person.name); };
  Found found = matched(Found(people.size()), people, accounts, &Person::id);
  found = matched(found, people, accounts,
                  [](const Person& person) { return grading::id_key(person.id); });
  require_same_owners(list, accounts, found);
  const bool shares_ids = std::ranges::any_of(found, [](const Account* account) {
    return account != nullptr && has_own_id(account->person);
  });
  found = matched(found, people, accounts,
                  [](const Person& person) { return lower_case(person.email); });
  // A registrar, Canvas and each Moodle worksheet all number the same class in their own ways.
  if (Found by_name = matched(found, people, accounts, name_of, addresses_differ);
      !shares_ids && count_in(by_name) > 1 && 2 * count_in(by_name) >= people.size()) {
    return by_name;
  }
  return matched(found, people, accounts, name_of, [](const Person& one, const Person& other) {
    return (has_own_id(one) && has_own_id(other)) || addresses_differ(one, other);
  });
}

}  // namespace labrun::classroom
