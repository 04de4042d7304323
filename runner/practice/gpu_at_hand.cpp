#include "practice/gpu_at_hand.h"

#include <fmt/core.h>

#include "compile/source.h"
#include "execute/card_queries.h"
#include "model/cards.h"
#include "remote/joining.h"
#include "remote/standards.h"

namespace labrun {
namespace {

template <class Part>
Part required_part(std::optional<Part> part, const remote::FarSide& side) {
  if (!part) {
    throw Error("{} has no worker connected. Try again later.", side.name());
  }
  return std::move(*part);
}

}  // namespace

GpuAtHand::GpuAtHand(const Course& course, const Workspace& workspace,
                     std::optional<Backend> backend)
    : course_(&course), far_side_(remote::far_side_of(workspace, backend)) {
  if (!far_side_) {
    card_ = tour_card(backend);
    return;
  }
  try {
    card_ = required_part(
        far_side_->insist(remote::request_for(remote::Ask::greeting, course)).card, *far_side_);
    if (!card_.no_gpu.empty()) {
      card_.no_gpu = fmt::format("{} uses no GPU: {}", far_side_->name(), card_.no_gpu);
    }
  } catch (const Error& failure) {
    card_ = {.device = course_card(), .no_gpu = failure.what()};
    far_side_.reset();
  }
  if (backend == Backend::gpu && !card_.no_gpu.empty()) {
    throw Error(card_.no_gpu);
  }
}

Roofs GpuAtHand::measure_roofs() const {
  if (!far_side_) {
    return labrun::measure_roofs(card_.device);
  }
  return required_part(far_side_->insist(remote::request_for(remote::Ask::roofs, *course_)).roofs,
                       *far_side_);
}

Result GpuAtHand::try_far(const Exercise& exercise, const Source& source,
                          std::optional<std::uint64_t> seed, const std::string& sizes) const {
  remote::Request request = remote::request_for(remote::Ask::trial, *course_, &exercise);
  request.sources = texts_of(source);
  request.seed = seed;
  request.sizes = sizes;
  return required_part(far_side_->insist(request).result, *far_side_);
}

}  // namespace labrun
