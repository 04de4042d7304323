// The report: one page of HTML that needs no other file and no network.
#pragma once

#include <string>
#include <vector>

#include "model/result.h"
#include "report/overview.h"
#include "workspace/saved_pictures.h"
#include "workspace/worklog.h"

namespace labrun {

struct Gallery {
  struct Image {
    SavedPicture picture;
    std::string png;
  };
  std::string exercise;
  std::vector<Image> images;
  bool stale = false;  // Other code than the file has now made them.
};

// One run of a file on the simulator, as `check` and `profile` would each show it.
struct AnnotatedSource {
  Result result;
  ProfileResult counted;
};

struct Report {
  Overview overview;
  std::vector<Gallery> galleries;
  std::vector<AnnotatedSource> sources;
  std::vector<ProjectWriteUp> stories;
};

std::string render_report(const Report& report);

}  // namespace labrun
