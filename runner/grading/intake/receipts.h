// Receipts: the latest hand-in of everyone who was in any download that a grading folder has read.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "grading/intake/download.h"

namespace labrun::grading {

struct Receipt {
  Delivery delivery;
  std::string download;  // The path that it last came from.
  // Who it counts for, once a Moodle worksheet has said: a team's members, each with their delay.
  std::vector<Identity> members;
  std::set<std::string> superseded;  // The fingerprints of the owner's earlier hand-ins.
  // Worksheets, by their hashes: those that told of this hand-in, and those that told of another.
  std::set<std::string> worksheets;
  std::set<std::string> outdated_worksheets;
};

class Receipts {
 public:
  // Empty if there is no such file. Throws Error if it is damaged, or of a later format.
  static Receipts load(const std::filesystem::path& file);
  void save(const std::filesystem::path& file) const;

  // A later hand-in replaces an earlier one, and whoever is not in the download keeps theirs.
  // `worksheet` is the hash of the roster that came with it. Returns a sentence for each thing that
  // the instructor could not tell from the download alone.
  std::vector<std::string> take(std::vector<Delivery> deliveries,
                                const std::filesystem::path& download,
                                const std::string& worksheet);

  std::map<std::string, Receipt> by_key;
};

}  // namespace labrun::grading
