#include "class_db/database.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include "support/error.h"
#include "support/files.h"

namespace labrun::class_db {
namespace {

constexpr int busy_milliseconds = 30'000;

template <class Type>
Type held_or_empty(const Value& value) {
  return std::holds_alternative<Type>(value) ? std::get<Type>(value) : Type();
}

int bind_value(sqlite3_stmt* statement, int place, const Value& value) {
  if (const auto* const whole = std::get_if<std::int64_t>(&value)) {
    return sqlite3_bind_int64(statement, place, *whole);
  }
  if (const auto* const real = std::get_if<double>(&value)) {
    return sqlite3_bind_double(statement, place, *real);
  }
  if (const auto* const text = std::get_if<std::string>(&value)) {
    return sqlite3_bind_text64(statement, place, text->data(), text->size(), SQLITE_STATIC,
                               SQLITE_UTF8);
  }
  return sqlite3_bind_null(statement, place);
}

Value column_value(sqlite3_stmt* statement, int column) {
  switch (sqlite3_column_type(statement, column)) {
    case SQLITE_NULL:
      return {};
    case SQLITE_INTEGER:
      return std::int64_t{sqlite3_column_int64(statement, column)};
    case SQLITE_FLOAT:
      return sqlite3_column_double(statement, column);
    default:
      const auto* const bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
      return std::string(bytes, bytes + sqlite3_column_bytes(statement, column));
  }
}

}  // namespace

std::int64_t Row::integer(std::size_t column) const {
  return held_or_empty<std::int64_t>(values.at(column));
}

double Row::real(std::size_t column) const {
  return held_or_empty<double>(values.at(column));
}

std::string Row::text(std::size_t column) const {
  return held_or_empty<std::string>(values.at(column));
}

std::filesystem::path database_file(const std::filesystem::path& state) {
  return state / "class.db";
}

Database::Database(const std::filesystem::path& state)
    : file_(std::filesystem::absolute(database_file(state))), connection_(nullptr, sqlite3_close) {
  sqlite3* opened = nullptr;
  const int status = sqlite3_open(file_.c_str(), &opened);
  connection_.reset(opened);
  require(status);
  sqlite3_busy_timeout(opened, busy_milliseconds);
  run("PRAGMA synchronous = FULL");
  run("PRAGMA foreign_keys = ON");
  migrate();
}

void Database::migrate() {
  const auto stored = [this] { return run("PRAGMA user_version").at(0).integer(0); };
  const auto newest = std::ssize(class_db_files());
  if (stored() > newest) {
    refuse_newer_format(file_);
  }
  if (stored() == 0 && !run("SELECT 1 FROM sqlite_master").empty()) {
    throw Error("{} is not labrun's. Name another folder.", file_.string());
  }
  run("PRAGMA journal_mode = WAL");
  while (stored() < newest) {
    transaction([&] {
      if (const std::int64_t next = stored() + 1; next <= newest) {
        const std::string script =
            fmt::format("{}PRAGMA user_version = {};",
                        text_of(class_db_files(), fmt::format("{}.sql", next)), next);
        require(sqlite3_exec(connection_.get(), script.c_str(), nullptr, nullptr, nullptr));
      }
    });
  }
}

void Database::require(int status) const {
  if (status != SQLITE_OK && status != SQLITE_DONE) {
    throw Error("cannot use the class's database, {}: {}", file_.string(),
                sqlite3_errmsg(connection_.get()));
  }
}

std::vector<Row> Database::run(std::string_view sql, const std::vector<Value>& values) {
  const std::scoped_lock lock(turn_);
  sqlite3_stmt* prepared = nullptr;
  require(sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()), &prepared,
                             nullptr));
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared, sqlite3_finalize);
  int place = 0;
  for (const Value& value : values) {
    require(bind_value(prepared, ++place, value));
  }
  std::vector<Row> rows;
  int status = sqlite3_step(prepared);
  for (; status == SQLITE_ROW; status = sqlite3_step(prepared)) {
    Row& row = rows.emplace_back();
    for (int column = 0; column < sqlite3_column_count(prepared); ++column) {
      row.values.push_back(column_value(prepared, column));
    }
  }
  require(status);
  return rows;
}

void Database::transaction(const std::function<void()>& work) {
  const std::scoped_lock lock(turn_);
  if (sqlite3_get_autocommit(connection_.get()) == 0) {
    return work();
  }
  run("BEGIN IMMEDIATE");
  try {
    work();
    run("COMMIT");
  } catch (...) {
    // On a full disk, SQLite may have done this already.
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

std::string Database::setting(const std::string& name) {
  const std::vector<Row> rows = run("SELECT value FROM settings WHERE name = ?", {name});
  return rows.empty() ? "" : rows[0].text(0);
}

void Database::set(const std::string& name, const std::string& value) {
  if (setting(name) != value) {
    run("INSERT OR REPLACE INTO settings VALUES (?, ?)", {name, value});
  }
}

}  // namespace labrun::class_db
