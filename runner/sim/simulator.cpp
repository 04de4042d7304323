#include "sim/simulator.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "sim/checks/async_races.h"
#include "sim/checks/host_tally.h"
#include "sim/checks/pending_sums.h"
#include "sim/checks/races.h"
#include "sim/checks/tally.h"
#include "sim/library_kernel.h"
#include "sim/machine/grid.h"
#include "sim/machine/pages.h"
#include "sim/ops/opcodes.h"
#include "sim/ops/tensor_box.h"
#include "sim/repeated_launches.h"
#include "support/error.h"

namespace labrun::sim {

std::shared_ptr<const Program> load_program(std::string_view ptx,
                                            const std::vector<std::string>& student_files,
                                            const ProgramContext& context) {
  const auto name_of = [&](const std::string& path) -> std::optional<std::string> {
    for (const std::string& ending : student_files) {
      if (path == ending || path.ends_with(ending.starts_with('/') ? ending : '/' + ending)) {
        return ending == student_files.front() ? "" : ending.substr(ending.rfind('/') + 1);
      }
    }
    return std::nullopt;
  };
  return load_program({{ptx, context.cubin}}, name_of, context.sources);
}

std::shared_ptr<const Program> load_program(const std::vector<CompiledFile>& files,
                                            const FileNamer& name_of,
                                            const std::map<std::string, std::string>& sources) {
  return std::make_shared<Program>(instruction_set(), files, name_of, sources);
}

// Enough for a correct solution that does all the work in one thread, compiled without
// optimisation.
std::uint64_t instruction_budget(double flops, double bytes) {
  return static_cast<std::uint64_t>(40e6 + 16 * flops + 30 * bytes);
}

struct Simulator::State {
  State(std::shared_ptr<const Program> program, Mode mode, const Conditions& conditions)
      : machine(std::move(program), mode, conditions),
        races(machine),
        tally(machine.program->sites.size()) {
    if (mode == Mode::check) {
      machine.attach(races, Observer::Detail::events);
    } else if (mode == Mode::count) {
      machine.attach(tally, Observer::Detail::instructions);
    }
    if (conditions.whole_program) {
      repeats.emplace(machine);
    }
  }

  // The region that holds a range, and where in it the range begins.
  std::pair<Region&, std::size_t> range(Address address, std::size_t bytes) {
    const auto [id, start] = machine.memory.resolve(address);
    Region* const region = machine.memory.find(id);
    const Address offset = address - start;
    if (region == nullptr || offset > region->object.bytes ||
        bytes > region->object.bytes - offset ||
        (bytes != 0 && region->freed && machine.conditions.whole_program)) {
      throw Error(
          "labrun asked the simulator for memory that it does not have. This is a fault in "
          "labrun.");
    }
    return {*region, offset};
  }

  static void mark_written(Region& region, std::size_t offset, std::size_t bytes) {
    if (bytes == region.data.size()) {
      region.marks = std::vector<Origin>();  // This gives their memory back.
    } else if (!region.marks.empty()) {
      std::fill_n(region.marks.data() + offset, bytes, is_written);
    }
  }

  void overwrite(Address to, std::span<const std::byte> bytes, Site site) {
    const auto [region, offset] = range(to, bytes.size());
    std::byte* const target = region.data.data() + offset;
    if (machine.checking() && region.role == BufferRole::input &&
        !std::equal(bytes.begin(), bytes.end(), target)) {
      machine.report(FindingKind::input_modified, site,
                     fmt::format("This overwrites {}, which is an input and must come back "
                                 "unchanged. The destination comes first in cudaMemcpy.",
                                 region.object.name));
    }
    std::memmove(target, bytes.data(), bytes.size());
  }

  // A sample forgets all of a paged region at its first row.
  std::size_t rows_to_write(Address to, std::size_t rows) {
    return rows > 1 && range(to, 0).first.pages ? 1 : rows;
  }

  void execute(const Copy& copy, Site site) {
    for (std::size_t row = 0, rows = rows_to_write(copy.to, copy.rows); row < rows; ++row) {
      copy_row({copy.to + row * copy.to_pitch, copy.from + row * copy.from_pitch, copy.bytes},
               site);
    }
  }

  void execute(const Fill& fill, Site site) {
    for (std::size_t row = 0, rows = rows_to_write(fill.to, fill.rows); row < rows; ++row) {
      fill_row({fill.to + row * fill.pitch, fill.value, fill.bytes}, site);
    }
  }

  void copy_row(const Copy& copy, Site site) {
    const auto [source, from] = range(copy.from, copy.bytes);
    const auto [target, to] = range(copy.to, copy.bytes);
    if (source.pages || target.pages) {
      forget(target, to, copy.bytes);
      return;
    }
    machine.notify<&Observer::on_copy>(Range{target, to, copy.bytes},
                                       Range{source, from, copy.bytes}, site);
    overwrite(copy.to, std::span(source.data).subspan(from, copy.bytes), site);
    if (target.data.is_lent()) {
      machine.unwritten.check_seen_by_host({source, from, copy.bytes}, site);
    } else {
      machine.unwritten.copied(source, from, target, to, copy.bytes, site);
    }
    host_tally.count_copy(target, to, source, from, copy.bytes);
  }

  void fill_row(const Fill& fill, Site site) {
    const auto [region, first] = range(fill.to, fill.bytes);
    if (region.pages) {
      forget(region, first, fill.bytes);
      return;
    }
    machine.notify<&Observer::on_fill>(Range{region, first, fill.bytes}, site);
    const std::vector piece(std::min<std::size_t>(fill.bytes, 1 << 16), std::byte{fill.value});
    for (std::size_t done = 0; done < fill.bytes; done += piece.size()) {
      overwrite(fill.to + done, std::span(piece).first(std::min(piece.size(), fill.bytes - done)),
                site);
    }
    mark_written(region, first, fill.bytes);
    move_pages(region, first, fill.bytes, Side::gpu);
  }

  void execute(const Prefetch& prefetch, Site /*site*/) {
    const auto [region, first] = range(prefetch.from, prefetch.bytes);
    if (region.pages) {
      return;
    }
    host_tally.count_prefetch(region, first, prefetch.bytes,
                              prefetch.to_host ? Side::host : Side::gpu);
  }

  void execute(const Launch& launch, Site site) {
    if (machine.conditions.whole_program && is_library_launch(launch)) {
      run_library_kernel(machine, races, launch, machine.line_of(site));
      return;
    }
    const Image& image = machine.program->image(launch.kernel);
    Region& arguments = machine.memory.arguments;
    arguments.data = launch.arguments;
    arguments.object.bytes = static_cast<std::uint32_t>(arguments.data.size());
    const SourceLine line = machine.line_of(site);
    if (tally.count_launch(launch, image, line.file.empty() ? line.line : 0)) {
      host_tally.count_launch(launch);
    }
    if (machine.checking() && image.is_asynchronous && !async_races) {
      machine.attach(async_races.emplace(races), Observer::Detail::events);
    }
    if (machine.checking() && image.uses_wgmma && !pending_sums) {
      machine.attach(pending_sums.emplace(), Observer::Detail::instructions);
    }
    races.footprints.talks_to_host = machine.conditions.whole_program && image.has_system_scope;
    Grid grid(machine, image, launch, site);
    machine.notify<&Observer::on_launch>(grid);
    if (const std::optional<unsigned> blocks = machine.conditions.sampled_blocks) {
      machine.memory.forget_what_kernels_write();
      first_block_instructions = grid.run_sample(*blocks);
    } else {
      grid.run();
    }
  }

  // Of the launches of one kernel, a sample takes the first, the second, the fourth and so on.
  void sample(const Step& step, Site site) {
    const auto& launch = std::get<Launch>(step.action);
    first_block_instructions = 0;
    if (machine.conditions.sampled_blocks != 0U &&
        std::has_single_bit(++launches_of_kernel[launch.kernel])) {
      execute(launch, site);
    }
    launches.emplace_back(step, first_block_instructions);
    machine.memory.forget_what_kernels_write();
  }

  // The host may write to its own memory at any time, so no marks can be kept for that.
  void hand_over_to_host(Site site) {
    for (const Footprint& footprint : races.footprints.of_last_step()) {
      if (Region& region = range(footprint.ranges.front().first, 0).first; region.data.is_lent()) {
        machine.unwritten.check_seen_by_host({region, 0, region.data.size()}, site);
        mark_written(region, 0, region.data.size());
      }
    }
  }

  Address take_in(Address address) {
    Region& region = range(address, 0).first;
    host_tally.count_allocation(region);
    races.footprints.watch(region, address);
    machine.notify<&Observer::on_allocation>(region, address);
    return address;
  }

  Machine machine;
  std::optional<RepeatedLaunches> repeats;
  RaceDetector races;  // It also knows which steps wait for which, in every mode.
  std::optional<AsyncRaces> async_races;  // These two join at the first kernel that needs them.
  std::optional<PendingSums> pending_sums;
  Tally tally;
  HostTally host_tally;
  std::vector<std::pair<Step, std::uint64_t>> launches;
  std::map<std::string, unsigned> launches_of_kernel;
  std::uint64_t first_block_instructions = 0;
};

Simulator::Simulator(std::shared_ptr<const Program> program, Mode mode, std::uint64_t budget,
                     const Conditions& conditions)
    : state_(std::make_unique<State>(std::move(program), mode, conditions)) {
  state_->machine.budget =
      static_cast<std::int64_t>(std::min(budget, conditions.most_instructions));
}

Simulator::~Simulator() = default;

const DeviceProperties& Simulator::properties() const {
  return state_->machine.conditions.card;
}

Address Simulator::allocate(const Buffer& buffer) {
  return state_->take_in(state_->machine.memory.allocate(buffer));
}

Address Simulator::borrow(const Buffer& buffer, std::byte* home, std::size_t margin) {
  Memory& memory = state_->machine.memory;
  const Address address = memory.borrow(buffer, home);
  return state_->take_in(
      buffer.memory == MemoryKind::pageable ? address : memory.map_at_home(id_of(address), margin));
}

Address Simulator::move_variable(Address variable, std::byte* home, std::size_t margin) {
  RegionBytes& bytes = state_->range(variable, 0).first.data;
  std::ranges::copy(bytes, home);
  bytes = RegionBytes(std::span(home, bytes.size()));
  return state_->take_in(state_->machine.memory.map_at_home(id_of(variable), margin));
}

std::optional<FindingKind> Simulator::fault() const {
  return state_->machine.fault;
}

void Simulator::resume() {
  state_->machine.stopped = false;
  state_->machine.fault.reset();
  for (const auto& [block, bytes] : std::exchange(state_->machine.heap, {}).blocks) {
    state_->machine.memory.release(block);
  }
}

KernelHeap& Simulator::heap() {
  return state_->machine.heap;
}

void Simulator::count_too() {
  state_->machine.attach(state_->tally, Observer::Detail::instructions);
  state_->repeats.reset();
}

void Simulator::release(Address allocation) {
  Region& region = state_->range(allocation, 0).first;
  state_->host_tally.count_release(region);
  state_->machine.memory.release(allocation);
}

void Simulator::set_pinned(Address allocation, bool pinned) {
  Region& region = state_->range(allocation, 0).first;
  region.memory = pinned ? MemoryKind::pinned : MemoryKind::pageable;
  state_->host_tally.count_pinning(region, pinned);
}

std::optional<Allocation> Simulator::symbol(const std::string& name) {
  const Address address = state_->machine.program->address_of_symbol(name, false).value_or(0);
  const Region* region = state_->machine.memory.find(id_of(address));
  if (region == nullptr || region->space == ptx::Space::shared) {
    return std::nullopt;
  }
  state_->races.footprints.watch(*region, address);
  return Allocation{
      {.name = region->object.name, .memory = region->memory, .bytes = region->data.size()},
      address};
}

void Simulator::write(Address to, std::span<const std::byte> bytes) {
  const auto [region, offset] = state_->range(to, bytes.size());
  if (region.pages) {
    forget(region, offset, bytes.size());
    return;
  }
  state_->machine.notify<&Observer::on_host_write>(Range{region, offset, bytes.size()});
  std::ranges::copy(bytes, region.data.data() + offset);
  State::mark_written(region, offset, bytes.size());
  move_pages(region, offset, bytes.size(), Side::host);
}

void Simulator::read(Address from, std::span<std::byte> bytes) {
  const auto [region, offset] = state_->range(from, bytes.size());
  Machine& machine = state_->machine;
  if (region.pages || (machine.sampling() && !region.marks.empty() &&
                       std::ranges::count(std::span(region.marks).subspan(offset, bytes.size()),
                                          after_error) != 0)) {
    throw Unsupported("Host code reads what a sample of blocks has not computed.");
  }
  machine.notify<&Observer::on_host_read>(Range{region, offset, bytes.size()});
  std::copy_n(region.data.data() + offset, bytes.size(), bytes.data());
  move_pages(region, offset, bytes.size(), Side::host);
}

std::optional<TensorMap> Simulator::encode(const TiledTensor& tensor) {
  return encode_tensor_map(tensor);
}

bool Simulator::run(const Plan& plan, std::size_t first) {
  Machine& machine = state_->machine;
  for (std::size_t index = first; index < plan.steps.size() && !machine.stopped; ++index) {
    const Step& step = plan.steps[index];
    machine.notify<&Observer::on_step>(step);
    state_->races.begin_step(plan, index);
    state_->host_tally.begin_step(
        plan, index, [&](std::size_t earlier) { return state_->races.follows(earlier); });
    const Site site = machine.site_for(step.where);
    if (state_->repeats && state_->repeats->can_skip(step, index > 0 ? &step - 1 : nullptr)) {
      state_->races.repeat_last_step();
      state_->races.footprints.repeat(static_cast<std::uint32_t>(index));
      continue;
    }
    state_->races.footprints.talks_to_host = false;
    if (machine.sampling() && std::holds_alternative<Launch>(step.action)) {
      state_->sample(step, site);
    } else {
      std::visit([&](const auto& action) { state_->execute(action, site); }, step.action);
    }
    state_->races.end_step();
    state_->races.footprints.end_step(static_cast<std::uint32_t>(index));
    state_->hand_over_to_host(site);
    if (state_->repeats) {
      state_->repeats->note_run();
    }
  }
  state_->host_tally.finish_prefetches();
  return !machine.stopped;
}

std::vector<Finding> Simulator::take_findings() {
  return state_->machine.take_findings();
}

std::string Simulator::take_printed() {
  return std::exchange(state_->machine.printed, {});
}

std::vector<Footprint> Simulator::take_footprints() {
  return state_->races.footprints.take();
}

void Simulator::attach(Observer& observer) {
  state_->machine.attach(observer, Observer::Detail::results);
  for (ObjectId id = first_allocation_id; Region & region : state_->machine.memory.allocations()) {
    observer.on_allocation(region, address_of(id++));
  }
}

std::vector<bool> Simulator::written(Address allocation) const {
  const Region& region = state_->range(allocation, 0).first;
  std::vector<bool> flags(region.data.size(), true);
  for (std::size_t index = 0; index < region.marks.size(); ++index) {
    flags[index] = region.marks[index] != never_written;
  }
  return flags;
}

std::vector<Finding> Simulator::check_outputs() {
  Machine& machine = state_->machine;
  for (const Region& region : machine.memory.allocations()) {
    if (region.is_output()) {
      machine.unwritten.check_output(region);
    }
  }
  return machine.take_findings();
}

std::vector<Finding> Simulator::take_suspects() {
  return state_->machine.take_suspects();
}

Doubts Simulator::doubts() const {
  return state_->machine.doubts;
}

std::uint64_t Simulator::instructions_run() const {
  return state_->machine.executed;
}

void Simulator::supply(Address allocation,
                       std::function<void(std::size_t, std::span<std::byte>)> fill) {
  if (Region& region = state_->range(allocation, 0).first; region.pages) {
    region.pages->supply = std::move(fill);
  } else if (fill) {
    fill(0, region.data);
    State::mark_written(region, 0, region.data.size());
  } else {
    forget(region, 0, region.data.size());
  }
}

const std::vector<std::pair<Step, std::uint64_t>>& Simulator::launches() const {
  return state_->launches;
}

void Simulator::follow_data() {
  state_->tally.flow.emplace();
}

UsefulWork Simulator::useful_work() const {
  return state_->tally.flow.value().useful_work(state_->machine.memory.allocations());
}

void Simulator::count_only(UsefulWork work) {
  state_->tally.only = std::move(work);
}

void Simulator::trace_line(int line, std::size_t most_steps) {
  state_->tally.trace.start(state_->machine.site_for({.line = line}), most_steps);
}

Profile Simulator::profile(std::span<const KernelResources> kernels, const Plan& plan,
                           const std::string& file) const {
  const Machine& machine = state_->machine;
  Profile profile =
      state_->tally.profile(machine.program->sites, file, kernels, machine.conditions.card);
  profile.host = state_->host_tally.counters(plan, profile.totals);
  return profile;
}

}  // namespace labrun::sim
