// Finds the accounts of the people on a roster, also if an earlier roster gave them other ids.
#pragma once

#include <vector>

#include "class_db/accounts.h"

namespace labrun::classroom {

// For each person, their account or null. One is found by its id, then by its address, and then by
// its name, unless both have ids or both have addresses. An address or a name that two could claim
// finds none. Throws Error if an id has clearly gone to another person.
std::vector<const class_db::Account*> accounts_of(const std::vector<class_db::Person>& people,
                                                  const std::vector<class_db::Account>& accounts);

// A roster that lacks names or addresses takes none away. An id is given once, and then stays.
class_db::Person updated(const class_db::Person& known, const class_db::Person& on_roster);

}  // namespace labrun::classroom
