// An Observation: everything that running one file showed, before any rung is judged.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/figures.h"
#include "model/finding.h"
#include "model/hardware.h"
#include "model/profile.h"
#include "support/picture.h"

namespace labrun {

enum class Backend { gpu, sim };

// The numbers that make one case of a problem, by name: rows and cols, or M, N and K.
using Sizes = std::map<std::string, double>;

// Typical times measured on a GPU, the student's Plan and the baseline taking turns.
struct Timing {
  std::string baseline;  // "memcpy", "cublas", "reference" or "upload".
  double ms = 0;
  double baseline_ms = 0;  // For a copy: the time that it needs for the problem's bytes.
  double spread = 0;       // The interquartile range of `ms`, as a fraction of it.
  int samples = 0;
  int launches = 1;  // Kernels, copies, memsets and graphs that one timed run starts.

  double percent() const { return 100 * baseline_ms / ms; }
};

// What an `image` argument held. Floating values from 0 to 1 become 0 to 255.
struct ObservedPicture {
  std::string argument;
  std::string stage;  // "input", "got" or "expected".
  Picture picture;
};

struct Observation {
  Backend backend = Backend::sim;
  DeviceProperties device;
  std::string no_gpu;  // Why `--backend auto` fell back on the simulator.
  std::uint64_t seed = 0;

  std::string optimised_ptx;  // These two are empty unless the file compiles.
  std::vector<KernelResources> kernels;

  std::vector<Finding> findings;
  int cases_passed = 0;
  std::string printed;  // By the failing case, or else by the first case that printed anything.
  // Of the photo's case if it ran, or else of the failing case, or else of the round case.
  std::vector<ObservedPicture> pictures;

  std::optional<Profile> profile;
  // The same without the work that no output depends on, if there is any such work.
  std::optional<Profile> useful_profile;
  Sizes profile_sizes;
  std::optional<Timing> timing;
  Sizes timing_sizes;
  std::optional<Figures> figures;

  // It compiles, and is not judged because only a GPU that is not here can run it.
  bool not_run = false;

  // Each is empty, or a sentence that says why.
  std::string not_judged;  // There is no verdict at all.
  std::string unverified;  // The GPU's verdict stands, but the simulator could not back it.
  std::string host_work;   // The output is right, but kernels did not make it.
  std::string untimed;     // A GPU ran the file but could not time it.

  bool untimed_by_machine = false;  // The cause of `untimed` is not the file, so it may pass.
};

}  // namespace labrun
