#include "course/project_files.h"

#include "course/yaml_value.h"
#include "support/files.h"

namespace labrun {

// Format 2 only added keys to the grader, so one of format 1 reads as it is.
constexpr int project_format = 2;

std::string read_project_title(const Exercise& project) {
  const YamlValue record = YamlValue::load(project.project / project_record);
  if (record.at("format").whole_number() > project_format) {
    refuse_newer_format(project.project / project_record);
  }
  record.allow_keys({"format", "title"});
  return record.at("title").text();
}

}  // namespace labrun
