#include "execute/edit_search.h"

#include <algorithm>

namespace labrun {

constexpr std::size_t most_mending_lines = 3;
// An edit may make a loop endless, so its run gets so many times what the file's own takes.
constexpr std::int64_t longest_edited_run = 4;
constexpr std::int64_t shortest_edited_run = 30'000;

std::vector<explain::Edit> mending_edits(const ValueCase& failing, const explain::Trace& trace,
                                         const std::vector<const ValueCase*>& others,
                                         const std::vector<SourceLine>& suspects, Effort& effort) {
  const auto own_cost = static_cast<std::int64_t>(trace.events.size());
  const auto is_right_with = [](const explain::Edit& edit, const ValueCase& values, Effort& share) {
    explain::Editor editor(edit, values.trial.sizes);
    const std::optional<Contents> results =
        values.run(Side::student, values.inputs, share, &editor);
    return results && values.is_right(*results);
  };
  std::vector<explain::Edit> found;
  for (const explain::Edit& edit : explain::edits_for(trace, failing.trial.sizes, suspects)) {
    // A less likely kind of edit that works too only makes up for the fault somewhere else.
    if (others.empty() || effort.is_spent() || found.size() == most_mending_lines ||
        (!found.empty() && edit.rank > found[0].rank)) {
      break;
    }
    if (std::ranges::count(found, edit.where, &explain::Edit::where) != 0) {
      continue;
    }
    const std::int64_t allowed = shortest_edited_run + longest_edited_run * own_cost;
    Effort share{allowed};
    const bool mends = is_right_with(edit, failing, share);
    effort.left -= allowed - share.left;
    if (mends && std::ranges::all_of(others, [&](const ValueCase* other) {
          return is_right_with(edit, *other, effort);
        })) {
      found.push_back(edit);
    }
  }
  return found;
}

}  // namespace labrun
