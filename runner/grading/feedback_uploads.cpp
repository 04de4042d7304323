#include "grading/feedback_uploads.h"

#include "grading/formats/names.h"
#include "grading/pages/feedback_text.h"
#include "grading/pages/pages.h"
#include "support/files.h"
#include "support/lines.h"

namespace labrun::grading {

void FeedbackUploads::add(const Grade& grade, const std::string& page) {
  const Identity& owner = grade.student->identity;
  if (owner.upload.empty() || owner.platform == Platform::host ||
      !answered_.insert(owner.upload).second) {
    return;
  }
  if (owner.team.empty() || !squeezed(owner.upload).starts_with(squeezed(owner.team))) {
    add_file(owner, grade, page);
    return;
  }
  // The platform shows a team's feedback to all its members.
  Student team{{.name = owner.team}, grade.student->contents};
  team.contents.remarks.insert(
      team.contents.remarks.begin(),
      "These are the team's points. Your own total is in the gradebook. It includes any late "
      "penalty, and anything that was decided only for you.");
  std::vector<Adjustment> shared = grade.adjustments;
  std::erase_if(shared, [&](const Adjustment& entry) {
    return entry.kind != Adjustment::Kind::file &&
           (squeezed(entry.student) != squeezed(owner.team) ||
            entry.kind == Adjustment::Kind::days_late);
  });
  const Grade of_team = grader_.grade(team, shared);
  add_file(owner, of_team, feedback_page(of_team, grader_, ""));
}

void FeedbackUploads::add_file(const Identity& owner, const Grade& grade, const std::string& page) {
  const std::string& upload = owner.upload;
  if (owner.platform == Platform::moodle) {
    // Moodle takes the id from after the first underscore, and has no id for those in no group.
    if (const std::size_t id = upload.rfind('_'); id != std::string::npos) {
      zip_for(folder_.moodle_feedback())
          .add(replaced(upload.substr(0, id), "_", " ") + upload.substr(id) +
                   "_assignsubmission_file_/feedback.html",
               page);
    }
    return;
  }
  // Canvas takes the first two numbers for the user and their upload, so a group's number must go.
  // It shows the file under that upload's name, so the kind of file must suit the name.
  const std::size_t id = upload.find("_" + owner.id + "_");
  const std::string name =
      owner.name.starts_with("anon_") ? upload : "feedback" + upload.substr(id);
  if (folded(name).ends_with(".zip")) {
    const fs::path inner = draft_of("page.zip");
    ZipWriter writer(inner);
    writer.add("feedback.html", page);
    writer.finish();
    zip_for(folder_.canvas_feedback()).add(name, read_file(inner));
    fs::remove(inner);
  } else {
    zip_for(folder_.canvas_feedback()).add(name, feedback_text(grade));
  }
}

void FeedbackUploads::finish(WriteLog& log) {
  for (const fs::path& file : {folder_.moodle_feedback(), folder_.canvas_feedback()}) {
    if (zips_.contains(file)) {
      zips_.at(file)->finish();
      log.publish(draft_of(file), file);
    } else {
      fs::remove(file);
    }
  }
}

ZipWriter& FeedbackUploads::zip_for(const fs::path& file) {
  if (!zips_.contains(file)) {
    zips_[file] = std::make_unique<ZipWriter>(draft_of(file));
  }
  return *zips_.at(file);
}

fs::path FeedbackUploads::draft_of(const fs::path& file) const {
  return folder_.state() / (file.filename().string() + ".draft");
}

}  // namespace labrun::grading
