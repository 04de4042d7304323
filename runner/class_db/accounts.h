// The students' Accounts. Of a link, only the hash of its token is stored.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "class_db/database.h"

namespace labrun::class_db {

struct Person {
  std::string id;
  std::string name;
  std::string email;

  bool operator==(const Person&) const = default;
};

struct Account {
  std::int64_t number = 0;
  Person person;
  std::string alias;
  bool shows_name = false;
  bool has_link = false;
  std::int64_t last_version = 0;

  const std::string& shown_as() const { return shows_name ? person.name : alias; }
};

// In the order in which they were added.
std::vector<Account> all_accounts(Database& database);
std::optional<Account> account_numbered(Database& database, std::int64_t number);
std::optional<Account> account_with_id(Database& database, const std::string& id);
std::optional<Account> account_with_token(Database& database, const std::string& token);

// Draws an alias that nobody else has. The account has no link yet.
Account add_account(Database& database, const Person& person);

void set_person(Database& database, std::int64_t student, const Person& person);

// With no token, the link is revoked.
void set_token(Database& database, std::int64_t student, const std::optional<std::string>& token);

}  // namespace labrun::class_db
