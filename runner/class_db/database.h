// A class's Database: one SQLite file in the host's state folder. What a call has written is on the
// disk when it returns.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "support/embedded_file.h"

struct sqlite3;

namespace labrun {

// The files of runner/class_db/migrations.
std::span<const EmbeddedFile> class_db_files();

}  // namespace labrun

namespace labrun::class_db {

using Value = std::variant<std::monostate, std::int64_t, double, std::string>;

struct Row {
  std::vector<Value> values;

  bool is_null(std::size_t column) const { return values.at(column).index() == 0; }
  // Each gives zero or nothing for a value of another type.
  std::int64_t integer(std::size_t column) const;
  double real(std::size_t column) const;
  std::string text(std::size_t column) const;
};

std::filesystem::path database_file(const std::filesystem::path& state);

// For any thread. Each call throws an Error that gives the cause.
class Database {
 public:
  // Makes it if there is none, and brings an older one up to date. Refuses a newer one.
  explicit Database(const std::filesystem::path& state);

  // One statement, with a value for each ? or ?N.
  std::vector<Row> run(std::string_view sql, const std::vector<Value>& values = {});

  // All of what `work` does, or none of it if it throws. They may nest.
  void transaction(const std::function<void()>& work);

  // Empty if it has not been set.
  std::string setting(const std::string& name);
  void set(const std::string& name, const std::string& value);

 private:
  void migrate();
  void require(int status) const;

  std::filesystem::path file_;
  std::recursive_mutex turn_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace labrun::class_db
