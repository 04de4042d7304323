// Finds the accounts of the people on a roster, also if an earlier roster gave them other ids.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "class_db/accounts.h"

namespace labrun::classroom {

struct ClassList {
  std::vector<class_db::Person> people;
  std::set<std::string> renamed;  // The ids whose owners the instructor vouches for.
};

// For each person, their account or null. One is found by its id, then by its address, and then by
// its name. An address or a name that two could claim finds none, and nor does a name where the
// ids or addresses show two people. Throws Error if an id may have gone to another person.
std::vector<const class_db::Account*> accounts_of(const ClassList& list,
                                                  const std::vector<class_db::Account>& accounts);

// A roster that lacks ids, names or addresses takes none away.
class_db::Person updated(const class_db::Person& known, const class_db::Person& on_roster);

}  // namespace labrun::classroom
