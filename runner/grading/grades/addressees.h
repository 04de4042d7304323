// Who each adjustment is for.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "grading/grades/adjustments.h"
#include "grading/intake/student.h"

namespace labrun::grading {

class Addressees {
 public:
  explicit Addressees(const std::vector<Identity>& people);

  // One person, a team's members, or nobody. Throws an Error, at `place`, if it could be two
  // people.
  std::set<std::size_t> find(const std::string& written, const std::string& place) const;

  // Whether it is so near to someone's name or id that it is more likely a slip than a stranger.
  bool is_a_slip(const std::string& written) const;

  // The entries of each person, in the same order. A choice of file goes to the whole team. Throws
  // Error for an entry that names nobody, or repeats another.
  std::vector<std::vector<Adjustment>> share_out(const std::vector<Adjustment>& entries) const;

  // Throws the Error for an entry that names nobody.
  [[noreturn]] void refuse(const std::string& written, const std::string& place) const;

 private:
  using Index = std::map<std::string, std::set<std::size_t>>;

  std::vector<Identity> people_;
  std::vector<std::string> names_;
  Index by_id_;
  Index by_alias_;
  Index by_name_;
  Index by_login_;  // The part of an address before its @.
  Index by_team_;
};

}  // namespace labrun::grading
