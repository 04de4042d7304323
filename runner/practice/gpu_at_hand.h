// The GPU that `device`, `roofline` and `tune` use: the far side's in a workspace that has joined
// one, and otherwise this machine's.
#pragma once

#include <memory>
#include <optional>

#include "compile/source.h"
#include "remote/far_side.h"
#include "workspace/workspace.h"

namespace labrun {

class GpuAtHand {
 public:
  // A far side that is away counts as no GPU. Throws Error if `backend` requires one.
  GpuAtHand(const Course& course, const Workspace& workspace, std::optional<Backend> backend);

  const Tour& card() const { return card_; }
  // Null for this machine's own, and for one that is away.
  remote::FarSide* far_side() const { return far_side_.get(); }

  Roofs measure_roofs() const;

  // Has the far side judge a file that is not handed in. Throws Error if it does not.
  Result try_far(const Exercise& exercise, const Source& source, std::optional<std::uint64_t> seed,
                 const std::string& sizes) const;

 private:
  const Course* course_;
  std::shared_ptr<remote::FarSide> far_side_;
  Tour card_;
};

}  // namespace labrun
