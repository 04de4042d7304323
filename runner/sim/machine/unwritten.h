// Follows values that nothing has written through registers and memory. Reading one is harmless in
// itself. It is an error if it says where to write. If it decides a branch, says where to read, or
// has a part in an output, that is a doubt, which runs with other leftovers then settle: it may
// change nothing, as when a sum that holds it is taken from another.
#pragma once

#include <cstring>
#include <string>
#include <vector>

#include "model/finding.h"
#include "sim/machine/observer.h"
#include "sim/machine/register_marks.h"

namespace labrun::sim {

class Machine;

// Whether any lane loads an unwritten byte among `bytes` that lie `offset` bytes into its access.
inline bool has_marks(const Access& access, std::uint32_t offset, std::uint32_t bytes) {
  if (access.region->marks.empty()) {
    return false;
  }
  const Origin* const marks = access.region->marks.data() + offset;
  std::uint32_t any = 0;
  for (const std::uint32_t position : access.positions) {
    std::uint32_t word = marks[position] | marks[position + bytes - 1];
    if (bytes == sizeof word) {
      std::memcpy(&word, marks + position, sizeof word);
    }
    any |= word;
  }
  return any != 0;
}

class UnwrittenValues {
 public:
  // Where a value came from, as the finding will tell it if the value turns out to matter.
  struct Cause {
    FindingKind kind = FindingKind::uninitialized_read;
    Site site = 0;
    std::string region;
    std::string what;
    std::string advice;
    Site output_site = 0;  // Where such a value was last put in an output.
    bool is_local = false;
    bool is_one_of_many = false;    // `what` names the first read, and another may be what matters.
    bool is_computed_with = false;  // It was not only copied, as the padding of a struct is.
  };

  explicit UnwrittenValues(Machine& machine) : machine_(machine) {}

  // Marks an instruction's results according to its operands, before it runs.
  void spread(Warp& warp, const Instruction& instruction, LaneMask lanes);

  // The mark for `bytes` bytes that each lane loads, `offset` bytes into its access.
  BitMark loaded(Warp& warp, const Instruction& instruction, const Access& access,
                 std::uint32_t offset, std::uint32_t bytes);
  // The origin of the first unwritten byte that asynchronous work reads in a range, if it has one.
  Origin origin_in(Warp& warp, const Instruction& instruction, Region& region, std::uint32_t first,
                   std::uint32_t bytes);
  // `value` is null if all lanes store written values.
  void stored(Warp& warp, const Instruction& instruction, const Access& access,
              std::uint32_t offset, std::uint32_t bytes, const BitMark* value);
  void spoil(Range range, Origin origin, Site site);
  // A copy takes the marks along with the bytes.
  void copied(const Region& from, std::size_t from_offset, Region& to, std::size_t to_offset,
              std::size_t bytes, Site site);

  // Doubts what is left in an output once `solve` is over.
  void check_output(const Region& output);

  // A whole program has no outputs, so this is asked about all that reaches the host. Bytes that no
  // kernel has touched are no concern, since a program may well copy more than it uses.
  void check_seen_by_host(Range range, Site site);

  // Such a value has gone through arithmetic.
  void note_computed_with(Origin origin) {
    if (origin < causes_.size()) {
      causes_[origin].is_computed_with = true;
    }
  }

  // The origin for a cause at this site, if one has been added.
  Origin known(FindingKind kind, Site site, const std::string& region) const;
  Origin add(Cause cause);

  // Both do nothing if no lane is marked. `use` continues "That value ...".
  void report_use(Mark mark, Site site, const std::string& use);
  void doubt_use(Mark mark, Site site, const std::string& use);

  // A register has no line of its own, so the first line that computes with it is blamed.
  Origin settle(Origin origin, Site site);

 private:
  std::string message_for(const Cause& cause, Site site, const std::string& use) const;

  Machine& machine_;
  std::vector<Cause> causes_{1};
};

}  // namespace labrun::sim
