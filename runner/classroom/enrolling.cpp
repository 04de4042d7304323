#include "classroom/enrolling.h"

#include <functional>
#include <map>
#include <set>

#include "grading/formats/names.h"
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

}  // namespace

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
  match([](const Person& person) { return lower_case(person.email); }, false);
  match([](const Person& person) { return grading::name_key(person.name); }, true);
  return found;
}

}  // namespace labrun::classroom
