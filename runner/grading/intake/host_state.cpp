#include "grading/intake/host_state.h"

#include <fmt/core.h>

#include <algorithm>

#include "class_db/accounts.h"
#include "class_db/versions.h"
#include "grading/intake/host_times.h"
#include "workspace/notebook.h"

namespace labrun::grading {
namespace {

using class_db::Version;

// A notebook earns something in a whole lab, and for a worksheet. A worksheet's kernel never does.
bool is_selected(const Version& version, const Selection& selection) {
  return (version.is_notebook() &&
          std::ranges::count(selection.whole_labs, version.subject, &Lab::id) > 0) ||
         std::ranges::any_of(selection.exercises, [&](const Exercise* exercise) {
           return version.subject == (exercise->worksheet ? exercise->lab : exercise->id());
         });
}

// Two exercises may count with different texts of one header, so a file that has any gets a folder.
void add_version(HandIn& hand_in, const Version& version, const SourceTexts& files,
                 const SourceStore& store) {
  if (version.is_notebook()) {
    hand_in.files.push_back(
        {fmt::format("{}/{}", version.subject, notebook_name), store.put(files.at(""))});
    return;
  }
  const std::filesystem::path subject = version.subject;
  const std::filesystem::path folder =
      (files.size() > 1 ? subject.filename() : "") / subject.parent_path();
  for (const auto& [name, text] : files) {
    hand_in.files.push_back(
        {folder / (name.empty() ? subject.filename().string() + ".cu" : name), store.put(text)});
  }
}

// It outlasts a new id or name, and no account on another host has the same.
std::string lasting_name_of(const class_db::Account& account, class_db::Database& database) {
  const std::vector<class_db::Row> first =
      database.run("SELECT min(arrived) FROM versions WHERE student = ?", {account.number});
  return fmt::format("{} {} {}", account.number, account.alias, first.at(0).integer(0));
}

}  // namespace

bool is_host_state(const std::filesystem::path& folder) {
  std::error_code absent;
  return std::filesystem::is_regular_file(class_db::database_file(folder), absent);
}

Download read_host_state(const std::filesystem::path& folder, const Selection& selection,
                         const SourceStore& store) {
  class_db::Database database(folder);
  Download download{Platform::host};
  HostTimes times(database, *selection.course);
  for (const class_db::Account& account : class_db::all_accounts(database)) {
    std::vector<Version> versions = class_db::counted_versions(database, account.number);
    std::erase_if(versions, [&](const Version& one) { return !is_selected(one, selection); });
    const class_db::Person& person = account.person;
    Identity owner{person.name, person.id, person.email, Platform::host};
    if (versions.empty()) {
      download.idle.push_back(std::move(owner));
      continue;
    }
    Delivery& delivery = download.deliveries.emplace_back(Delivery{std::move(owner)});
    delivery.owner.arrival = times.arrival_of(versions);
    delivery.owner.upload = lasting_name_of(account, database);
    for (const Version& version : versions) {
      add_version(delivery.hand_in, version, class_db::files_of(database, version.number), store);
    }
    std::ranges::sort(delivery.hand_in.files, {}, &HandedFile::path);
  }
  if (download.deliveries.empty()) {
    throw Error("nobody in {} has handed in anything of {} yet.", folder.string(),
                selection.title());
  }
  return download;
}

}  // namespace labrun::grading
