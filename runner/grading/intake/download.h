// Reads a class's download, or one student's folder or zip, into hand-ins.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "course/course.h"
#include "grading/intake/hand_in.h"
#include "grading/intake/platform_names.h"

namespace labrun::grading {

struct Delivery {
  Identity owner;  // As the download names them. From Moodle, this may be a team.
  HandIn hand_in;
  std::uint64_t order = 0;  // Higher for a later hand-in of the same owner; 0 if unknown.

  // The same in any download for the same owner.
  std::string key() const;
};

struct Download {
  Platform platform = Platform::folders;
  std::vector<Delivery> deliveries;  // By name.
  std::vector<std::string> strays;   // A sentence for each file whose owner is not known for sure.
  std::vector<Identity> idle;  // A host's accounts that have handed in nothing that is graded.
};

// Throws Error if it cannot be read, or has no student in it.
Download read_download(const std::filesystem::path& download, const Course& course,
                       const SourceStore& store, const NamesById& roster = {});

HandIn read_hand_in(const std::filesystem::path& folder_or_zip, const SourceStore& store);

}  // namespace labrun::grading
