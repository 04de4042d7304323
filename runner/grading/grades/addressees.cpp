#include "grading/grades/addressees.h"

#include <algorithm>

#include "grading/formats/names.h"
#include "grading/grades/roster_rows.h"
#include "support/error.h"
#include "support/lines.h"
#include "support/wording.h"

namespace labrun::grading {
namespace {

std::string login_of(const std::string& address) {
  return id_key(address.substr(0, address.find('@')));
}

}  // namespace

Addressees::Addressees(const std::vector<Identity>& people) : people_(people) {
  for (std::size_t index = 0; index < people.size(); ++index) {
    const Identity& person = people[index];
    names_.push_back(person.name);
    by_id_[id_key(person.id.empty() ? person.name : person.id)].insert(index);
    by_team_[squeezed(person.team)].insert(index);
    by_name_[name_key(person.name)].insert(index);
    by_alias_[id_key(person.email)].insert(index);
    by_login_[login_of(person.email)].insert(index);
    for (const std::string& alias : person.aliases) {
      by_alias_[id_key(alias)].insert(index);
      by_name_[name_key(alias)].insert(index);
      by_login_[login_of(alias)].insert(index);
    }
    if (person.id.empty()) {
      by_login_[id_key(person.name)].insert(index);
    }
  }
}

std::set<std::size_t> Addressees::find(const std::string& written, const std::string& place) const {
  for (const auto& [index, key] : {std::pair{&by_id_, id_key(written)},
                                   {&by_alias_, id_key(written)},
                                   {&by_name_, name_key(written)},
                                   {&by_team_, squeezed(written)},
                                   {&by_login_, login_of(written)}}) {
    if (key.empty() || !index->contains(key)) {
      continue;
    }
    const std::set<std::size_t>& matches = index->at(key);
    if (matches.size() > 1 && index != &by_team_) {
      throw Error("{}: '{}' could be {} or {}. Give the id.", place, written,
                  people_[*matches.begin()].label(), people_[*matches.rbegin()].label());
    }
    return matches;
  }
  return {};
}

bool Addressees::is_a_slip(const std::string& written) const {
  if (!is_digits(written)) {
    return written.find('@') != std::string::npos || !nearest(written, names_).empty() ||
           std::ranges::any_of(names_,
                               [&](const auto& name) { return could_be_named(name, written); });
  }
  return std::ranges::any_of(people_, [&](const Identity& person) {
    return std::ranges::is_permutation(person.id, written);
  });
}

void Addressees::refuse(const std::string& written, const std::string& place) const {
  const bool has_roster =
      std::ranges::any_of(people_, [](const Identity& one) { return !one.aliases.empty(); });
  throw Error("{}: nobody in the download{} has the id, address or name '{}'.{}{}", place,
              has_roster ? " or on the roster" : "", written, suggestion(written, names_),
              has_roster || std::ranges::count(people_, Platform::host, &Identity::platform) > 0
                  ? ""
                  : " If you give --roster, labrun also knows email addresses, "
                    "and students with no hand-in.");
}

std::vector<std::vector<Adjustment>> Addressees::share_out(
    const std::vector<Adjustment>& entries) const {
  std::vector<std::vector<Adjustment>> shares(people_.size());
  for (const Adjustment& entry : entries) {
    std::set<std::size_t> matches = find(entry.student, entry.place);
    if (matches.empty()) {
      refuse(entry.student, entry.place);
    }
    const std::string& team = people_[*matches.begin()].team;
    if (entry.kind == Adjustment::Kind::file && !squeezed(team).empty()) {
      matches = by_team_.at(squeezed(team));
    }
    for (const std::size_t person : matches) {
      const Adjustment* const earlier = find_entry(shares[person], entry.kind, entry.subject);
      if (earlier == nullptr) {
        shares[person].push_back(entry);
      } else if (entry.kind != Adjustment::Kind::file || entry.file != earlier->file) {
        throw Error("{}: this repeats the entry at {}. Keep one of them.", entry.place,
                    earlier->place);
      }
    }
  }
  return shares;
}

}  // namespace labrun::grading
