// Finds the accounts of the people on a roster, also if an earlier roster gave them other ids.
#pragma once

#include <vector>

#include "class_db/accounts.h"

namespace labrun::classroom {

// For each person, their account or null. One is found by its id, then by its address, and then by
// its name if it was made with no id. An address or a name that two could claim finds none.
std::vector<const class_db::Account*> accounts_of(const std::vector<class_db::Person>& people,
                                                  const std::vector<class_db::Account>& accounts);

}  // namespace labrun::classroom
