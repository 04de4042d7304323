#include "execute/gpu_trial.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <utility>

#include "execute/comparison.h"
#include "execute/figures.h"
#include "gpu/faults.h"

namespace labrun {
namespace {

constexpr double reference_seconds = 120;

// The examples of wrong values come from this much of the output, starting at the first.
constexpr std::size_t example_bytes = std::size_t{1} << 18;

// Ten seconds, and more for a job so large that a naive kernel on a small card needs it.
double student_seconds(const Problem& problem, const Trial& trial) {
  return 10 + problem.flops(trial.sizes) / 1e10;
}

void upload_saved(const std::map<std::string, Bytes>& saved, gpu::Block& block) {
  if (const auto found = saved.find(block.buffer().name); found != saved.end()) {
    gpu::upload(block.view(), found->second);
    block.keep_view();
  }
}

}  // namespace

GpuBench::GpuBench(const DeviceProperties& properties, const GpuOrder& order)
    : device(properties),
      problem(order.problem),
      harness(properties, order.harness_cubin),
      reference(order.problem, order.reference),
      reference_module(order.reference.optimised.cubin) {}

GpuTrial::GpuTrial(GpuBench& bench, const Trial& trial)
    : bench_(bench), trial_(trial), arguments_(buffers_of(bench.problem)) {
  for (const Argument& argument : arguments_) {
    blocks_.push_back(std::make_unique<gpu::Block>(buffer_for(argument, trial)));
    allocations_.push_back({blocks_.back()->buffer(), blocks_.back()->address()});
  }
  records_.resize(arguments_.size());
  make_inputs();
  reset();

  reference_run_.device = make_device(bench.reference_module, reference_seconds);
  reference_run_.plan =
      bench.reference.solve_as_reference(trial, allocations_, *reference_run_.device);
  for (std::size_t index = 0; index < arguments_.size(); ++index) {
    if (is_result(arguments_[index])) {
      gpu::Block& block = *blocks_[index];
      upload_saved(trial.expected, block);
      records_[index].expected = bench.harness.mask(block.view(), block.buffer().bytes);
    }
  }
  reset();
}

std::unique_ptr<gpu::GpuDevice> GpuTrial::make_device(gpu::Module& module, double seconds) const {
  return std::make_unique<gpu::GpuDevice>(bench_.device, module, blocks_, seconds);
}

void GpuTrial::make_inputs() {
  for (std::size_t index = 0; index < arguments_.size(); ++index) {
    const Argument& argument = arguments_[index];
    if (!starts_with_values(argument)) {
      continue;
    }
    gpu::Block& block = *blocks_[index];
    if (takes_photo(bench_.problem, argument, trial_) || !argument.members.empty()) {
      gpu::upload(block.view(), make_input(bench_.problem, argument, trial_));
    } else {
      bench_.harness.fill(block.view(), argument.element_count(trial_.sizes),
                          recipe_for(argument, trial_));
    }
    block.keep_view();
  }
  if (bench_.reference.has_prepare()) {
    bench_.reference.prepare(trial_, allocations_,
                             *make_device(bench_.reference_module, reference_seconds));
  }
  for (std::size_t index = 0; index < arguments_.size(); ++index) {
    gpu::Block& block = *blocks_[index];
    const std::size_t bytes = block.buffer().bytes;
    upload_saved(trial_.saved, block);
    if (arguments_[index].role == BufferRole::input) {
      records_[index].checksum = bench_.harness.checksum(block.view(), bytes);
    } else if (arguments_[index].role == BufferRole::in_out) {
      gpu::enqueue_copy(records_[index].initial.emplace(bytes).address(), block.address(), bytes);
    }
  }
}

TrialReport GpuTrial::check(const Executable& student, gpu::Module& module) {
  student_run_.device = make_device(module, student_seconds(bench_.problem, trial_));
  SolveOutcome outcome = student.solve(trial_, allocations_, *student_run_.device);
  TrialReport report = report_of(outcome);
  student_run_.plan = std::move(outcome.plan);
  if (has_error(report.findings)) {
    return report;
  }
  std::ranges::move(verify(), std::back_inserter(report.findings));
  blame_failed_call(outcome.failed_call, report.findings);
  const auto whole = [&](std::size_t index, Stage stage) {
    return contents(index, stage, 0, std::numeric_limits<std::size_t>::max());
  };
  if (trial_.has_photo()) {
    report.pictures = pictures_of(bench_.problem, trial_, whole);
  }
  report.figures = figures_of(bench_.problem, trial_, student_run_.plan, whole);
  return report;
}

void GpuTrial::reset() {
  for (std::size_t index = 0; index < arguments_.size(); ++index) {
    gpu::Block& block = *blocks_[index];
    if (const std::optional<gpu::Memory>& initial = records_[index].initial) {
      gpu::enqueue_copy(block.address(), initial->address(), block.buffer().bytes);
    } else if (arguments_[index].role != BufferRole::input) {
      block.poison();
    }
    block.send_home();
  }
  for (const GpuRun* run : {&reference_run_, &student_run_}) {
    if (run->device) {
      run->device->reset();
    }
  }
}

void GpuTrial::move_buffers() {
  if (moves_++ == 0) {
    room_to_move_ = gpu::free_bytes_on_gpu() / 4;
  }
  const auto count = static_cast<std::size_t>(std::ranges::count_if(blocks_, &gpu::Block::movable));
  // Steps of the golden ratio cover a range evenly, however many there are. So do those of the
  // silver and later ratios, and with one each the buffers also move apart.
  double ratio = 1;
  for (const auto& block : blocks_) {
    if (block->movable()) {
      const double step = (ratio + std::hypot(ratio, 2)) / 2;
      block->move(room_to_move_ / count, std::fmod(moves_ * step, 1));
      ++ratio;
    }
  }
}

std::vector<Finding> GpuTrial::verify() {
  for (const auto* blocks : {&std::as_const(blocks_), &student_run_.device->scratch()}) {
    for (const auto& block : *blocks) {
      if (const std::optional<std::int64_t> offset = bench_.harness.broken_guard(*block)) {
        return {gpu::guard_finding(block->buffer(), *offset)};
      }
    }
  }
  std::vector<Finding> findings;
  for (std::size_t index = 0; index < arguments_.size(); ++index) {
    gpu::Block& block = *blocks_[index];
    if (is_result(arguments_[index])) {
      std::ranges::move(verify_output(index), std::back_inserter(findings));
    } else if (arguments_[index].role == BufferRole::input &&
               bench_.harness.checksum(block.view(), block.buffer().bytes) !=
                   records_[index].checksum) {
      findings.push_back(input_modified(arguments_[index]));
    }
  }
  return findings;
}

std::vector<Finding> GpuTrial::verify_output(std::size_t index) {
  const Argument& output = arguments_[index];
  // The harness's kernels know only one type for each buffer.
  if (!output.members.empty()) {
    const std::size_t bytes = blocks_[index]->buffer().bytes;
    return findings_of(output, trial_,
                       compare(output, trial_, contents(index, Stage::got, 0, bytes),
                               contents(index, Stage::expected, 0, bytes), {}));
  }
  const gpu::Tally tally = bench_.harness.compare(
      blocks_[index]->view(), records_[index].expected.value(), output.element_count(trial_.sizes),
      closeness_for(output, trial_), output.role == BufferRole::output);
  Comparison comparison{.wrong = tally.wrong,
                        .unwritten = tally.unwritten,
                        .first_unwritten = ~tally.first_unwritten_complement,
                        .squared_error = tally.squared_error};
  if (tally.wrong > 0) {
    const std::size_t step = size_of(output.type);
    const std::size_t offset = ~tally.first_wrong_complement * step / 8 * 8;
    comparison.first_wrong =
        compare(output, trial_, contents(index, Stage::got, offset, example_bytes),
                contents(index, Stage::expected, offset, example_bytes), {})
            .first_wrong;
    for (WrongElement& element : comparison.first_wrong) {
      element.index += offset / step;
    }
  }
  return findings_of(output, trial_, comparison);
}

Bytes GpuTrial::contents(std::size_t index, Stage stage, std::size_t offset,
                         std::size_t most_bytes) {
  const Record& record = records_[index];
  Bytes bytes(std::min(most_bytes, blocks_[index]->buffer().bytes - offset));
  if (stage == Stage::expected) {
    bench_.harness.unmask(record.expected.value(), offset, bytes);
  } else if (stage == Stage::input && record.initial) {
    gpu::download(record.initial->address() + offset, bytes);
  } else {
    gpu::download(blocks_[index]->address() + offset, bytes);
  }
  return bytes;
}

}  // namespace labrun
