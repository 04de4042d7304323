// Makes and revokes Links, and keeps the two files that the instructor hands them out from. The
// host reads neither to admit anyone, so both may be deleted once the links are sent.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "classroom/enrolling.h"
#include "remote/http_side.h"

namespace labrun::classroom {

std::filesystem::path links_file(const std::filesystem::path& state);
std::filesystem::path instructor_link_file(const std::filesystem::path& state);

struct Enrolment {
  std::size_t added = 0;
  std::vector<std::string> changes;    // "Ann Lee is now Anne Leigh", for each such account.
  std::vector<std::string> namesakes;  // New accounts with the name of one that the roster lacks.
};

// For any thread.
class Links {
 public:
  // `address` is how students reach the host.
  Links(std::filesystem::path state, class_db::Database& database, remote::ClassLink address);

  // Gives an account and a link to each who has none. The others' ids, names and email addresses
  // are brought up to date, and so are the addresses of the links in the file.
  Enrolment enrol(const ClassList& list);

  // These two return the new link. `add` throws Error if the id is taken.
  std::string add(const class_db::Person& person);
  std::string renew(const class_db::Account& account);
  void revoke(const class_db::Account& account);

  // The one in its file. If that is missing, a new one takes its place.
  std::string instructor_link();
  bool is_instructor(const std::string& token);

 private:
  using Tokens = std::map<std::int64_t, std::string>;  // By account.

  void change(const std::function<void(Tokens&)>& edit);
  std::string issue(std::int64_t student, Tokens& tokens);
  std::string table_of(const Tokens& tokens) const;
  std::string link_with(const std::string& token) const;

  std::filesystem::path state_;
  class_db::Database* database_;
  remote::ClassLink address_;
};

}  // namespace labrun::classroom
