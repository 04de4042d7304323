// A volatile or relaxed load that nothing orders after a write may return the value from before it.
// That is no data race, and right code polls until the new value comes. So this returns the old
// value, once to each thread, wherever the memory model allows it: code that counts on the new one
// then gives a wrong result.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "sim/checks/access_history.h"

namespace labrun::sim {

class StaleValues {
 public:
  using Value = LaneBytes;

  void clear() { locations_.clear(); }

  // After one lane's strong write. `addition` is the type of an atomic sum whose result nobody
  // looks at, which may therefore land later than other additions do.
  void note_write(const Access& access, unsigned lane, const Stamp& stamp, const Value& before,
                  std::optional<ptx::Type> addition);

  // Puts old values in place of what lanes have just loaded, where the memory model allows that.
  void load(Warp& warp, const Instruction& instruction, const Access& access, Time now);

 private:
  // What one lane's strong read gets in place of what the memory holds, if anything.
  std::optional<Value> read(const Warp& warp, const Access& access, unsigned lane, Time now);

  struct Write {
    Stamp stamp;
    Value before{};
    Value after{};
    std::optional<ptx::Type> addition;
  };

  struct Location {
    std::uint32_t bytes = 0;
    Write latest;
    std::optional<Write> other_block;  // An addition before it, if nothing has read the sum since.
    std::set<ThreadId> had_old_value;
    std::vector<Stamp> saw_new_value;
  };

  std::map<std::pair<const Region*, std::uint32_t>, Location> locations_;
};

}  // namespace labrun::sim
