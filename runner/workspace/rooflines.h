// The rooflines kept on disk (the course's recordings, and what a workspace remembers of its own
// card), and the choice of which kernels to show on one.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "course/course.h"
#include "model/roofline.h"
#include "workspace/scoreboard.h"
#include "workspace/workspace.h"

namespace labrun {

std::filesystem::path recordings_file(const Course& course);
std::filesystem::path remembered_file(const Workspace& workspace);

// Nothing if there is no such file. All that it holds gets this provenance.
std::optional<Roofline> read_roofline(const std::filesystem::path& file, Provenance provenance);
void write_roofline(const std::filesystem::path& file, const Roofline& roofline);

// The course's recordings under the H100's data sheet, or under their own roofs if they were made
// on another card.
Roofline recorded_roofline(const Course& course);

struct Selection {
  std::vector<const Exercise*> named;  // If empty: the labs, and the student's work in the tracks.
  bool all = false;  // Tracks and lower rungs too, and given kernels before they are predicted.

  bool includes(const Exercise& exercise) const;
  // Whether a given kernel would give its worksheet away: a regime is yet to be predicted.
  bool hides(const Exercise& exercise, const Workspace& workspace) const;
};

// The selected kernels of `kept` in the course's order, with the student's predictions, and with
// the best time on the same GPU of each of the student's files as it is now, as in the score.
Roofline select_kernels(const Roofline& kept, const Course& course, const Workspace& workspace,
                        const Selection& selection, const CurrentDigest& current_digest);

// What can be shown with no work on a GPU: the workspace's own card if its roofs have been
// measured, or else the recordings.
Roofline known_roofline(const Course& course, const Workspace& workspace,
                        const Selection& selection, const CurrentDigest& current_digest);

void replace_kernels(Roofline& roofline, const Exercise& exercise,
                     const std::vector<TimedKernel>& kernels);

// No roof here limits a problem whose data must cross the link from the host.
bool is_on_roofline(const Problem& problem);

TimedKernel timed_kernel(const Exercise& exercise, const Problem& problem, const Sizes& sizes,
                         const Timing& timing);

}  // namespace labrun
