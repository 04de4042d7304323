#include "grading/intake/receipts.h"

#include <fmt/core.h>

#include <utility>

#include "support/files.h"
#include "support/json.h"
#include "support/sha256.h"
#include "support/wording.h"

namespace labrun::grading {

NLOHMANN_JSON_SERIALIZE_ENUM(Platform, {{Platform::folders, "folders"},
                                        {Platform::canvas, "canvas"},
                                        {Platform::moodle, "moodle"},
                                        {Platform::gradescope, "gradescope"},
                                        {Platform::host, "host"}})

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PartArrival, time, points, points_since, evidence_since)

// The library finds these two by their namespace.
// NOLINTBEGIN(misc-use-internal-linkage)
void to_json(nlohmann::json& json, const Arrival& arrival) {
  json = {{"late", arrival.late},
          {"delay", arrival.delay ? nlohmann::json(*arrival.delay) : nlohmann::json()},
          {"submitted", arrival.submitted ? nlohmann::json(*arrival.submitted) : nlohmann::json()},
          {"shown", arrival.shown},
          {"untold", arrival.untold}};
  if (!arrival.parts.empty()) {
    json["parts"] = arrival.parts;
  }
}

void from_json(const nlohmann::json& json, Arrival& arrival) {
  const auto seconds = [&](const char* key) {
    return json.at(key).is_null() ? std::nullopt : std::optional(json.at(key).get<std::int64_t>());
  };
  arrival = {json.at("late"),      seconds("delay"),
             seconds("submitted"), json.at("shown"),
             json.at("untold"),    json.value("parts", std::map<std::string, PartArrival>())};
}
// NOLINTEND(misc-use-internal-linkage)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Identity, name, id, email, platform, arrival, team, upload)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HandedFile, path, hash, trouble, hides_work)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HandIn, files, refusal)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Delivery, owner, hand_in, order)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Receipt, delivery, download, members, superseded, worksheets,
                                   outdated_worksheets)

namespace {

constexpr int receipts_format = 1;

std::string fingerprint_of(const Delivery& delivery) {
  std::vector<std::string> parts{delivery.hand_in.refusal};
  for (const HandedFile& file : delivery.hand_in.files) {
    parts.insert(parts.end(), {file.path, file.hash});
  }
  // Moodle's order is only the time of the download.
  parts.push_back(delivery.owner.platform == Platform::moodle ? ""
                                                              : std::to_string(delivery.order));
  return sha256_of_parts(parts);
}

struct Origin {
  std::string path;
  bool is_folder = false;
  std::string worksheet;
};

// Returns what the instructor should know of it, if anything.
std::string update(Receipt& receipt, Delivery delivery, const Origin& origin) {
  const std::string who = delivery.owner.label();
  const std::string before = fingerprint_of(receipt.delivery);
  const std::string now = fingerprint_of(delivery);
  const bool same_path = receipt.download == origin.path;
  // What a folder holds now stands, since the instructor may have put a file right by hand.
  const bool edited = same_path && origin.is_folder;
  const std::uint64_t order = receipt.delivery.order;
  const bool is_ordered = order != 0 && delivery.order != 0 && delivery.order != order;
  const bool is_earlier = is_ordered
                              ? delivery.order < order
                              : now != before && !same_path && receipt.superseded.contains(now);
  const bool is_new_worksheet =
      !origin.worksheet.empty() && !receipt.worksheets.contains(origin.worksheet);
  if (is_earlier && !edited) {
    if (is_new_worksheet && !receipt.worksheets.empty()) {
      receipt.outdated_worksheets.insert(origin.worksheet);
    }
    return now == before
               ? ""
               : fmt::format(
                     "{}: this download has an earlier hand-in. The later one, from {}, is graded.",
                     who, receipt.download);
  }
  std::string remark;
  if (now != before) {
    receipt.superseded.insert(before);
  }
  if (now != before && !edited) {
    receipt.members.clear();
    remark = fmt::format("{}: this hand-in replaces the one from {}.", who, receipt.download);
  }
  // The same files may have been handed in again, later.
  if (now != before ? !edited : is_new_worksheet && is_ordered) {
    receipt.outdated_worksheets.merge(std::exchange(receipt.worksheets, {}));
  }
  receipt.delivery = std::move(delivery);
  // A hand-in that two downloads have stays with the first, and does not go when the second does.
  receipt.download = now == before ? receipt.download : origin.path;
  return remark;
}

}  // namespace

Receipts Receipts::load(const fs::path& file) {
  if (!fs::exists(file)) {
    return {};
  }
  try {
    const nlohmann::json json = parse_json(read_file(file));
    if (json.at("format") != receipts_format) {
      refuse_newer_format(file);
    }
    return {json.at("hand_ins").get<std::map<std::string, Receipt>>()};
  } catch (const nlohmann::json::exception&) {
    throw Error(
        "{} is damaged. Delete it, and give each of this class's downloads again, oldest first.",
        file.string());
  }
}

void Receipts::save(const fs::path& file) const {
  const nlohmann::json json{{"format", receipts_format}, {"hand_ins", by_key}};
  keep_file(file, compact_text(json) + "\n");
}

std::vector<std::string> Receipts::take(std::vector<Delivery> deliveries, const fs::path& download,
                                        const std::string& worksheet) {
  const Origin origin{fs::canonical(download).string(), fs::is_directory(download), worksheet};
  std::vector<std::string> remarks;
  std::set<std::string> present;
  std::set<std::string> uploads;
  bool is_the_same_folder = false;
  for (Delivery& delivery : deliveries) {
    const std::string key = delivery.key();
    present.insert(key);
    uploads.insert(delivery.owner.upload);
    if (!by_key.contains(key)) {
      by_key[key] = {std::move(delivery), origin.path};
      continue;
    }
    is_the_same_folder |= origin.is_folder && by_key[key].download == origin.path;
    if (std::string remark = update(by_key[key], std::move(delivery), origin); !remark.empty()) {
      remarks.push_back(std::move(remark));
    }
  }
  std::erase_if(by_key, [&](const auto& entry) {
    const Identity& owner = entry.second.delivery.owner;
    if (present.contains(entry.first)) {
      return false;
    }
    if (is_the_same_folder && owner.platform == Platform::folders &&
        entry.second.download == origin.path) {
      remarks.push_back(fmt::format("{} is no longer in {}, and so is no longer graded.",
                                    owner.label(), download.string()));
      return true;
    }
    // A roster has shown that this file is someone else's, or has given its owner an id.
    return !owner.upload.empty() && uploads.contains(owner.upload);
  });
  if (const std::size_t kept = by_key.size() - present.size(); kept > 0) {
    remarks.insert(remarks.begin(), fmt::format("Also graded: {} from earlier downloads.",
                                                counted(kept, "hand-in")));
  }
  return remarks;
}

}  // namespace labrun::grading
