#include "report/warp_picture.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "model/warp_access.h"
#include "support/lists.h"
#include "support/wording.h"

namespace labrun {
namespace {

constexpr std::size_t most_rows = 8;
constexpr std::string_view unused_cell = " ·";

// The lowest lane that touches each 4-byte word.
std::map<std::uint32_t, std::uint32_t> lane_by_word(const WarpAccess& access) {
  std::map<std::uint32_t, std::uint32_t> lanes;
  for (const std::uint32_t lane : lanes_of(access)) {
    for (std::uint32_t byte = 0; byte < access.bytes_per_lane; byte += bank_bytes) {
      lanes.emplace((access.offsets[lane] + byte) / bank_bytes, lane);
    }
  }
  return lanes;
}

void add_rest(Page& page, std::size_t rows, std::string_view noun) {
  if (rows > most_rows) {
    page.add("    … and ").add(counted(rows - most_rows, noun)).end_line();
  }
}

void add_sectors(Page& page, const WarpAccess& access) {
  constexpr std::uint32_t words = sector_bytes / bank_bytes;
  std::map<std::uint32_t, std::map<std::uint32_t, std::uint32_t>> sectors;
  for (const auto& [word, lane] : lane_by_word(access)) {
    sectors[word / words][word % words] = lane;
  }
  page.add("  ").paragraph(
      "Each row is a sector: 32 bytes that memory always moves together. A number shows which "
      "thread of the warp (which lane) uses those 4 bytes. A dot shows 4 bytes that are moved but "
      "not used.",
      Ink::faint);
  std::size_t row = 0;
  for (const auto& [sector, lanes] : sectors) {
    if (row++ == most_rows) {
      break;
    }
    page.add(fmt::format("    byte {:>9}  [", sector * sector_bytes), Ink::faint);
    for (std::uint32_t word = 0; word < words; ++word) {
      const bool used = lanes.contains(word);
      page.add(used ? fmt::format("{:>2}", lanes.at(word)) : unused_cell,
               used ? Ink::green : Ink::faint);
      page.add(" ");
    }
    page.add("]", Ink::faint).end_line();
  }
  add_rest(page, sectors.size(), "more sector");
}

void add_banks(Page& page, const WarpAccess& access) {
  const std::map<std::uint32_t, std::uint32_t> lanes = lane_by_word(access);
  const std::map<std::uint32_t, std::set<std::uint32_t>> banks = words_by_bank(access);
  const std::size_t turns = largest_of(banks, [](const auto& bank) { return bank.second.size(); });
  page.add("  ").paragraph(
      "Each column is a bank. Each row is one pass (wavefront), in which a bank can serve only one "
      "word. A number shows which thread of the warp (which lane) is served.",
      Ink::faint);
  // On a narrow terminal the cells touch, and neighbours differ in colour.
  const std::string gap = page.room() >= 3 * bank_count + 3 ? " " : "";
  page.add("    ");
  for (std::uint32_t bank = 0; bank < bank_count; bank += 4) {
    page.add(fmt::format("{:>{}}", bank, bank == 0 ? 2 : 4 * (2 + gap.size())), Ink::faint);
  }
  page.end_line();
  for (std::size_t turn = 0; turn < std::min(turns, most_rows); ++turn) {
    page.add(fmt::format("  {} ", turn + 1), Ink::faint);
    for (std::uint32_t bank = 0; bank < bank_count; ++bank) {
      page.add(bank == 0 ? "" : gap);
      const auto words = banks.find(bank);
      if (words == banks.end() || turn >= words->second.size()) {
        page.add(unused_cell, Ink::faint);
        continue;
      }
      const std::uint32_t word = *std::next(words->second.begin(), static_cast<int>(turn));
      page.add(fmt::format("{:>2}", lanes.at(word)), bank % 2 == 0 ? Ink::green : Ink::yellow);
    }
    page.end_line();
  }
  add_rest(page, turns, "more wavefront");
}

}  // namespace

void add_warp_picture(Page& page, int line, const WarpAccess& access) {
  const bool global = is_global(access.kind);
  page.gap().add("  ").paragraph(
      fmt::format("Line {}: warp {} of block ({}, {}, {}) {} {} in {}. The minimum is {}.", line,
                  access.warp, access.block.x, access.block.y, access.block.z,
                  is_load(access.kind) ? "reads" : "writes",
                  access.buffer.empty() ? "memory" : access.buffer,
                  counted(access.cost, global ? "sector" : "wavefront"), access.ideal_cost),
      Ink::bold);
  if (global) {
    add_sectors(page, access);
  } else {
    add_banks(page, access);
  }
}

}  // namespace labrun
