#include "class_db/accounts.h"

#include <fmt/core.h>

#include <array>
#include <random>

#include "support/sha256.h"

namespace labrun::class_db {
namespace {

constexpr std::array alias_qualities{
    "amber",  "bold",   "brisk",  "calm",   "clever", "copper", "cosmic", "crimson",
    "daring", "eager",  "gentle", "golden", "green",  "hardy",  "indigo", "jolly",
    "keen",   "lively", "lucky",  "mellow", "misty",  "nimble", "polar",  "quiet",
    "rapid",  "silver", "steady", "sunny",  "swift",  "tidy",   "violet", "wise"};
constexpr std::array alias_animals{
    "badger", "beaver", "bison",  "condor", "crane",  "dolphin", "falcon", "finch",
    "gecko",  "heron",  "ibex",   "jaguar", "koala",  "lemur",   "lynx",   "marten",
    "moose",  "newt",   "ocelot", "orca",   "osprey", "otter",   "panda",  "puffin",
    "quail",  "raven",  "robin",  "seal",   "tapir",  "tiger",   "walrus", "wren"};
constexpr int draws_without_number = 8;

std::vector<Account> accounts_where(Database& database, std::string_view condition,
                                    const std::vector<Value>& values) {
  std::vector<Account> accounts;
  for (const Row& row :
       database.run(fmt::format("SELECT number, id, name, email, alias, shows_name, link_hash, "
                                "last_version FROM students WHERE {} ORDER BY number",
                                condition),
                    values)) {
    accounts.push_back({row.integer(0),
                        {row.text(1), row.text(2), row.text(3)},
                        row.text(4),
                        row.integer(5) != 0,
                        !row.is_null(6),
                        row.integer(7)});
  }
  return accounts;
}

std::optional<Account> account_where(Database& database, std::string_view condition, Value value) {
  const std::vector<Account> accounts = accounts_where(database, condition, {std::move(value)});
  return accounts.empty() ? std::nullopt : std::optional(accounts.front());
}

}  // namespace

std::vector<Account> all_accounts(Database& database) {
  return accounts_where(database, "1", {});
}

std::optional<Account> account_numbered(Database& database, std::int64_t number) {
  return account_where(database, "number = ?", number);
}

std::optional<Account> account_with_id(Database& database, const std::string& id) {
  return account_where(database, "id = ?", id);
}

std::optional<Account> account_with_token(Database& database, const std::string& token) {
  return account_where(database, "link_hash = ?", sha256(token));
}

Account add_account(Database& database, const Person& person) {
  std::random_device chance;
  std::string alias;
  for (int draw = 1; alias.empty() || account_where(database, "alias = ?", alias); ++draw) {
    alias = fmt::format("{} {}{}", alias_qualities.at(chance() % alias_qualities.size()),
                        alias_animals.at(chance() % alias_animals.size()),
                        draw > draws_without_number ? fmt::format(" {}", draw) : "");
  }
  database.run("INSERT INTO students (id, name, email, alias) VALUES (?, ?, ?, ?)",
               {person.id, person.name, person.email, alias});
  return account_with_id(database, person.id).value();
}

void set_person(Database& database, std::int64_t student, const Person& person) {
  database.run("UPDATE students SET id = ?, name = ?, email = ? WHERE number = ?",
               {person.id, person.name, person.email, student});
}

void set_token(Database& database, std::int64_t student, const std::optional<std::string>& token) {
  database.run("UPDATE students SET link_hash = ? WHERE number = ?",
               {token ? Value(sha256(*token)) : Value(), student});
}

}  // namespace labrun::class_db
