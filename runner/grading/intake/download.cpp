#include "grading/intake/download.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "grading/formats/names.h"
#include "grading/intake/layout.h"

namespace labrun::grading {
namespace {

struct HandInEntries {
  std::vector<Identity> owners;
  HandInReader reader;
  std::uint64_t order = 0;
};

std::string stray(const Entry& entry, Platform platform) {
  if (entry.kind == FileKind::link) {
    return fmt::format("'{}' is a link, and links are never followed.", entry.path);
  }
  return fmt::format("'{}' is nobody's: {}.", entry.path,
                     platform == Platform::folders
                         ? "it is not in a student's folder"
                         : "its name does not say whose it is, as the others' names do");
}

}  // namespace

std::string Delivery::key() const {
  const std::string& who =
      owner.email.empty() || owner.platform == Platform::host ? owner.id : owner.email;
  return fmt::format("{} {}",
                     owner.platform == Platform::folders ? "folder" : name_of(owner.platform),
                     who.empty() ? owner.name : who);
}

Download read_download(const std::filesystem::path& download, const Course& course,
                       const SourceStore& store, const NamesById& roster) {
  const Layout layout(download, course, roster);
  Download read{layout.platform()};
  std::map<std::string, HandInEntries> parcels;
  for (const auto& [folder, owners] : layout.submitters()) {
    parcels["folder " + folder].owners = owners;
  }
  visit_download(download, [&](const Entry& entry) {
    if (layout.is_packaging(entry)) {
      return true;
    }
    const std::optional<Ownership> ownership = layout.owner_of(entry);
    if (!ownership) {
      if (entry.kind != FileKind::folder && !is_litter(entry.path)) {
        read.strays.push_back(stray(entry, read.platform));
      }
      return false;
    }
    HandInEntries& parcel = parcels.try_emplace(ownership->key, ownership->owners).first->second;
    Identity& owner = parcel.owners.front();
    const Identity& named = ownership->owners.front();
    owner.arrival.late |= named.arrival.late;
    if (owner.upload.empty() || (!named.upload.empty() && named.upload < owner.upload)) {
      owner.upload = named.upload;
    }
    parcel.order = std::max(parcel.order, ownership->order);
    if (ownership->guessed) {
      read.strays.push_back(
          fmt::format("'{}' is taken for user {}'s, but its name can be read in two ways. --roster "
                      "settles that.",
                      entry.path, named.id));
    }
    return ownership->path.empty() || parcel.reader.take(entry, ownership->path, store);
  });

  for (auto& [key, parcel] : parcels) {
    for (const Identity& owner : parcel.owners) {
      const std::optional<std::int64_t>& time = owner.arrival.submitted;
      read.deliveries.push_back(
          {owner, parcel.reader.finish(), time ? static_cast<std::uint64_t>(*time) : parcel.order});
    }
    parcel = {};
  }
  if (read.deliveries.empty()) {
    throw Error(
        "{} has no students in it. Give a folder that holds a folder for each student, or the zip "
        "from Canvas, Moodle or Gradescope.{}",
        download.string(), read.strays.empty() ? "" : " " + read.strays.front());
  }
  std::ranges::stable_sort(read.deliveries, {}, [](const Delivery& delivery) {
    return std::tuple(folded(delivery.owner.name), delivery.owner.id);
  });
  return read;
}

HandIn read_hand_in(const std::filesystem::path& folder_or_zip, const SourceStore& store) {
  HandInReader reader;
  visit_download(folder_or_zip,
                 [&](const Entry& entry) { return reader.take(entry, entry.path, store); });
  return reader.finish();
}

}  // namespace labrun::grading
