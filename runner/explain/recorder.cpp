#include "explain/recorder.h"

#include <algorithm>
#include <bit>

#include "explain/operations.h"
#include "sim/machine/block.h"

namespace labrun::explain {

// The larger is about 60 MB, and a tenth of a second.
constexpr std::size_t most_events = 200'000;
constexpr std::size_t most_events_of_one_block = 500'000;

struct Recorder::Shadow {
  std::vector<Writer> writers;  // Of each byte; empty until the first write.
  std::uint32_t narrowest = 16;

  Writer* of(const sim::Region& region) {
    writers.resize(std::max(writers.size(), region.data.size()));
    return writers.data();
  }
  void note_width(std::size_t bytes) { narrowest = 1U << std::countr_zero(bytes | narrowest); }
};

struct Recorder::Registers {
  std::uint32_t warp = 0;
  bool is_followed = false;
  std::vector<ResultId> results;  // By row.
};

Recorder::Recorder(Trace& trace, std::optional<BlockId> only_block)
    : trace_(trace), only_block_(std::move(only_block)) {}

void Recorder::on_allocation(sim::Region& region, Address /*address*/) {
  if (buffers_.size() < trace_.buffers.size()) {
    trace_.memories.push_back({region.object, buffers_.size()});
    buffers_.push_back(&region);
  }
}

void Recorder::finish() {
  is_finished_ = true;
  trace_.is_cut = trace_.is_cut || only_block_.has_value();
  for (const sim::Region* buffer : buffers_) {
    trace_.last_writers.push_back(std::move(buffer->notes.of<Shadow>().writers));
  }
}

std::uint32_t Recorder::memory_of(const sim::Region& region, const sim::Object& object) {
  if (const auto buffer = std::ranges::find(buffers_, &region); buffer != buffers_.end()) {
    return static_cast<std::uint32_t>(buffer - buffers_.begin());
  }
  const auto [entry, is_new] =
      memories_.try_emplace(&object, static_cast<std::uint32_t>(trace_.memories.size()));
  if (is_new) {
    const bool is_arguments = &region == arguments_;
    trace_.memories.push_back({.object = object,
                               .is_local = region.space == ptx::Space::local,
                               .is_fixed = is_arguments || region.space == ptx::Space::constant ||
                                           region.space == ptx::Space::global,
                               .is_arguments = is_arguments});
  }
  return entry->second;
}

void Recorder::overwrite(sim::Range range, Access::By by, HostStep step) {
  auto& shadow = range.region.notes.of<Shadow>();
  std::fill_n(shadow.of(range.region) + range.first, range.bytes,
              static_cast<Writer>(trace_.accesses.size() * sim::warp_size));
  shadow.note_width(range.first | range.bytes);
  trace_.accesses.push_back(
      {.by = by,
       .event = static_cast<EventId>(by == Access::By::unknown ? 0 : trace_.host_steps.size()),
       .memory = memory_of(range.region, range.region.object),
       .positions = {static_cast<std::uint32_t>(range.first)}});
  if (by != Access::By::unknown) {
    trace_.host_steps.push_back(std::move(step));
  }
}

void Recorder::on_copy(sim::Range to, sim::Range from, sim::Site /*site*/) {
  auto& source = from.region.notes.of<Shadow>();
  HostStep step{step_line_, memory_of(from.region, from.region.object),
                static_cast<std::uint32_t>(from.first)};
  if (!source.writers.empty()) {
    const Writer* const first = source.of(from.region) + from.first;
    step.from_writers.assign(first, first + from.bytes);
  }
  to.region.notes.of<Shadow>().note_width(source.narrowest | from.first);
  overwrite(to, Access::By::host_copy, std::move(step));
}

void Recorder::on_fill(sim::Range range, sim::Site /*site*/) {
  overwrite(range, Access::By::host_fill, {step_line_});
}

void Recorder::on_host_write(sim::Range range) {
  overwrite(range, Access::By::unknown, {});
}

void Recorder::on_host_read(sim::Range /*range*/) {
  host_has_read_ = !is_finished_;
}

void Recorder::on_launch(sim::Grid& grid) {
  // What the host has read may come back in a launch's arguments.
  trace_.has_gaps = trace_.has_gaps || host_has_read_;
  trace_.launches.push_back(
      {&grid.image, step_line_, grid.launch.grid, grid.launch.block, grid.contexts});
  arguments_ = &grid.machine.memory.arguments;
  memories_.clear();
  constants_.assign(grid.image.rows + 1, 0);
  for (const auto& [row, value] : grid.image.constants) {
    constants_[row] = static_cast<ResultId>(trace_.results.size());
    trace_.results.push_back({.values = {value}});
  }
}

void Recorder::on_block_start(sim::Block& block) {
  const BlockId id{static_cast<std::uint32_t>(trace_.launches.size() - 1), block.index};
  for (sim::Region& region : block.shared) {
    region.notes.of<Shadow>().writers.clear();
  }
  for (sim::Warp& warp : block.warps) {
    auto& registers = warp.notes.of<Registers>();
    registers.warp = static_cast<std::uint32_t>(trace_.warps.size());
    trace_.warps.push_back({id.first, id.second, warp.index});
    registers.is_followed = !trace_.is_cut && only_block_.value_or(id) == id;
    if (!registers.is_followed) {
      continue;
    }
    warp.stack.notes.of<Shadow>().writers.clear();
    registers.results = constants_;
    for (ResultId number = 0; const sim::SpecialRow& special : block.grid.image.specials) {
      registers.results[special.row] = static_cast<ResultId>(trace_.results.size());
      trace_.results.push_back({0, ++number, pack(warp.rows[special.row], warp.existing)});
    }
  }
}

Operation& Recorder::operation_for(const sim::Instruction& instruction) {
  Operation*& known = operations_[&instruction];
  if (known == nullptr) {
    known = &trace_.operations.emplace_back(operation_of(*trace_.program, instruction));
  }
  return *known;
}

PackedRow Recorder::pack(const sim::Row& row, sim::LaneMask lanes) {
  const unsigned lowest = sim::first_lane(lanes) % sim::warp_size;
  const bool has_next = lowest + 1 < sim::warp_size && sim::has_lane(lanes, lowest + 1);
  const std::uint32_t step = has_next ? row[lowest + 1] - row[lowest] : 0;
  const std::uint32_t first = row[lowest] - lowest * step;
  for (const unsigned lane : sim::Lanes{lanes}) {
    if (row[lane] != first + lane * step) {
      trace_.rows.push_back(row);
      return {static_cast<std::uint32_t>(trace_.rows.size() - 1), 0, true};
    }
  }
  return {first, step};
}

EventId Recorder::begin_event(sim::Warp& warp, const Operation& operation, sim::LaneMask lanes) {
  const auto& registers = warp.notes.of<Registers>();
  if (std::vector<sim::Context>& known = trace_.launches.back().contexts;
      known.size() <= warp.context) {
    known = warp.grid.contexts;
  }
  trace_.events.push_back({.operation = &operation,
                           .warp = registers.warp,
                           .lanes = lanes,
                           .context = warp.context,
                           .first_read = static_cast<std::uint32_t>(trace_.reads.size()),
                           .first_access = static_cast<std::uint32_t>(trace_.accesses.size()),
                           .site = warp.site(*operation.instruction),
                           .known = registers.is_followed && operation.kind != Kind::unknown});
  trace_.events.back().from_inputs = !trace_.events.back().known;
  return static_cast<EventId>(trace_.events.size() - 1);
}

void Recorder::read_rows(Event& event, const Registers& registers,
                         std::span<const sim::RowIndex> rows) {
  for (const sim::RowIndex row : rows) {
    ResultId result = registers.results[row];
    trace_.reads.push_back(result);
    // A lane that the latest event left alone may hold an input. A long search just says yes.
    sim::LaneMask unseen = event.lanes;
    for (int turn = 0; !event.from_inputs && unseen != 0 && trace_.results[result].event != 0;
         ++turn) {
      const Event& maker = trace_.events[trace_.results[result].event];
      event.from_inputs = turn == 16 || (maker.from_inputs && (maker.lanes & unseen) != 0);
      unseen &= ~maker.lanes;
      result = trace_.results[result].earlier;
    }
  }
}

void Recorder::write_rows(sim::Warp& warp, EventId id, std::span<const sim::RowIndex> rows) {
  auto& registers = warp.notes.of<Registers>();
  Event& event = trace_.events[id];
  const std::vector<sim::Slot>& slots = event.operation->instruction->writes;
  event.first_result = static_cast<ResultId>(trace_.results.size());
  for (const sim::RowIndex row : rows) {
    const bool is_predicate = std::ranges::any_of(
        slots, [&](const sim::Slot& slot) { return slot.predicate && slot.row == row; });
    const ResultId earlier =
        std::exchange(registers.results[row], static_cast<ResultId>(trace_.results.size()));
    trace_.results.push_back(
        {id, earlier,
         is_predicate ? PackedRow{warp.rows[row][0]} : pack(warp.rows[row], event.lanes)});
  }
}

void Recorder::begin_transfer(sim::Warp& warp, const Operation& operation, Event& event) {
  const sim::Image& image = warp.grid.image;
  const sim::Context& context = warp.grid.contexts[warp.context];
  trace_.has_gaps = trace_.has_gaps || context.recursion != 0;  // Its rows are saved and put back.
  std::vector<sim::RowIndex> sources;
  transferred_.clear();
  if (operation.kind == Kind::call) {
    const sim::Routine& callee = image.routines[operation.instruction->variant];
    for (const sim::Slot& slot : operation.instruction->reads) {
      if (sources.size() < callee.parameter_rows) {
        transferred_.push_back(callee.first_row + static_cast<sim::RowIndex>(sources.size()));
        sources.push_back(slot.row);
      }
    }
  } else if (warp.context != 0) {
    const sim::Routine& callee = image.routines[context.routine];
    for (const sim::Slot& slot : image.code[context.call].writes) {
      if (sources.size() < callee.result_rows) {
        sources.push_back(callee.first_row + callee.parameter_rows +
                          static_cast<sim::RowIndex>(sources.size()));
        transferred_.push_back(slot.row);
      }
    }
  }
  read_rows(event, warp.notes.of<Registers>(), sources);
}

void Recorder::on_instruction(sim::Warp& warp, const sim::Instruction& instruction,
                              sim::LaneMask active) {
  event_ = 0;
  auto& registers = warp.notes.of<Registers>();
  if (!registers.is_followed) {
    return;
  }
  if (trace_.events.size() > (only_block_ ? most_events_of_one_block : most_events)) {
    trace_.is_cut = true;
    registers.is_followed = false;
    return;
  }
  const Operation& operation = operation_for(instruction);
  const Kind kind = operation.kind;
  const sim::LaneMask lanes = kind == Kind::branch ? warp.lanes : active;
  if (lanes == 0 || kind == Kind::ignored || kind == Kind::shuffle || kind == Kind::vote) {
    return;
  }
  event_ = begin_event(warp, operation, lanes);
  Event& event = trace_.events.back();
  if (kind == Kind::call || kind == Kind::leave) {
    begin_transfer(warp, operation, event);
    return;
  }
  read_rows(event, registers, operation.read_rows);
  if (kind == Kind::branch) {
    trace_.warps[registers.warp].branches.push_back(event_);
  }
  // A call through a pointer fills rows that are not known here.
  if (kind == Kind::unknown && operation.name == "call" && !instruction.reads.empty() &&
      instruction.reads.back().wide) {
    trace_.has_gaps = true;
  }
}

void Recorder::on_result(sim::Warp& warp, const sim::Instruction& /*instruction*/,
                         sim::LaneMask /*active*/) {
  if (event_ == 0 || !warp.notes.of<Registers>().is_followed) {
    return;
  }
  const Operation& operation = *trace_.events[event_].operation;
  const bool transfers = operation.kind == Kind::call || operation.kind == Kind::leave;
  write_rows(warp, event_, transfers ? transferred_ : operation.written_rows);
}

// `own` is not 0 for an atomic, in which a lane finds what the lanes before it left.
void Recorder::note_writers(Access& record, const sim::Access& access, Writer own) {
  auto& shadow = access.region->notes.of<Shadow>();
  const Memory& memory = trace_.memories[record.memory];
  record.grain =
      static_cast<std::uint8_t>(own != 0 ? access.bytes : std::min(access.bytes, shadow.narrowest));
  record.first_writers = static_cast<std::uint32_t>(trace_.packed.size());
  Event& event = trace_.events[event_];
  Writer* const writers = shadow.writers.empty() && own == 0 ? nullptr : shadow.of(*access.region);
  for (std::uint32_t byte = 0; byte < access.bytes; byte += record.grain) {
    sim::Row found{};
    for (const unsigned lane : sim::Lanes{access.lanes}) {
      found[lane] = writers == nullptr ? 0 : writers[access.positions[lane] + byte];
      if (own != 0) {
        writers[access.positions[lane]] = own + lane;
      }
      if (!event.from_inputs) {
        const Access& source = trace_.accesses[found[lane] / sim::warp_size];
        const bool by_kernel = source.by == Access::By::store || source.by == Access::By::update;
        event.from_inputs = found[lane] == 0 ? !memory.is_fixed
                            : by_kernel      ? trace_.events[source.event].from_inputs
                                             : source.by != Access::By::host_fill;
      }
    }
    trace_.packed.push_back(pack(found, access.lanes));
  }
}

void Recorder::on_access(sim::Warp& warp, const sim::Instruction& instruction,
                         const sim::Access& access, sim::Touch touch, sim::LaneMask /*unchanged*/) {
  const bool writes = instruction.updates || touch >= sim::Touch::write;
  const bool is_followed = warp.notes.of<Registers>().is_followed;
  if (!is_followed && (!writes || access.region->space != ptx::Space::global)) {
    return;
  }
  if (event_ == 0) {
    event_ = begin_event(warp, operation_for(instruction), access.lanes);
    trace_.events.back().known = false;
  }
  ++trace_.events[event_].accesses;
  const auto own = static_cast<Writer>(trace_.accesses.size() * sim::warp_size);
  Access& record =
      trace_.accesses.emplace_back(Access{.by = instruction.updates ? Access::By::update
                                                : writes            ? Access::By::store
                                                                    : Access::By::load,
                                          .bytes = static_cast<std::uint8_t>(access.bytes),
                                          .tile_step = static_cast<std::uint16_t>(tile_step_),
                                          .event = event_,
                                          .memory = memory_of(*access.region, *access.object),
                                          .lanes = access.lanes,
                                          .positions = pack(access.positions, access.lanes),
                                          .tile_elements = tile_elements_});
  if (is_followed && record.by != Access::By::store) {
    note_writers(record, access, instruction.updates ? own : 0);
  }
  if (writes) {
    auto& shadow = access.region->notes.of<Shadow>();
    Writer* const writers = shadow.of(*access.region);
    shadow.note_width(access.bytes);
    for (const unsigned lane : sim::Lanes{access.lanes}) {
      std::fill_n(writers + access.positions[lane], access.bytes, own + lane);
    }
  }
}

// The first warps of a warpgroup get their sums only when the last one arrives.
void Recorder::on_wgmma(sim::Warp& warp, const sim::Instruction& instruction) {
  if (warp.notes.of<Registers>().is_followed) {
    const Operation& operation = operation_for(instruction);
    const EventId event = begin_event(warp, operation, sim::all_lanes);
    trace_.events.back().from_inputs = true;
    write_rows(warp, event, operation.written_rows);
  }
}

// Such a write gets its line and its thread, and is followed no further.
void Recorder::on_async_access(sim::Warp& warp, const sim::Instruction& instruction,
                               const sim::AsyncAccess& access) {
  trace_.has_gaps = true;
  if (access.touch < sim::Touch::write || access.lanes == 0) {
    return;
  }
  const EventId event = begin_event(warp, operation_for(instruction), access.lanes);
  trace_.events.back().known = false;
  trace_.events.back().from_inputs = true;
  auto& shadow = access.region->notes.of<Shadow>();
  const auto own =
      static_cast<Writer>(trace_.accesses.size() * sim::warp_size + sim::first_lane(access.lanes));
  trace_.accesses.push_back({.by = Access::By::store,
                             .event = event,
                             .memory = memory_of(*access.region, access.region->object)});
  for (const sim::Extent& extent : access.extents) {
    std::fill_n(shadow.of(*access.region) + extent.first, extent.bytes, own);
    shadow.note_width(extent.first | extent.bytes);
  }
}

void Recorder::on_exchange(sim::Warp& warp, const sim::Instruction& instruction,
                           sim::LaneMask lanes, sim::LaneMask group, const sim::Row* sources) {
  const auto& registers = warp.notes.of<Registers>();
  if (!registers.is_followed || instruction.writes.empty()) {
    return;
  }
  const Operation& operation = operation_for(instruction);
  const EventId id = begin_event(warp, operation, lanes);
  Event& event = trace_.events.back();
  read_rows(event, registers, operation.read_rows);
  if (lanes != group) {  // The others' values lie in another instruction's rows.
    event.known = false;
    event.from_inputs = true;
  }
  if (sources != nullptr) {
    event.first_access = static_cast<std::uint32_t>(trace_.packed.size());
    trace_.packed.push_back(pack(*sources, lanes));
  }
  write_rows(warp, id, operation.written_rows);
}

void Recorder::on_tile_move(sim::Warp& /*warp*/, const sim::Layout& layout, const sim::Row& first,
                            unsigned step) {
  if (event_ == 0 || !trace_.events[event_].known) {
    return;
  }
  Operation& operation = operation_for(*trace_.events[event_].operation->instruction);
  if (operation.fragments.empty()) {
    const std::size_t reads = operation.instruction->reads.size();
    operation.fragments = {
        fragment_of(layout, reads - std::min<std::size_t>(reads, layout.registers()))};
  }
  tile_elements_ = pack(first, sim::all_lanes);
  tile_step_ = step;
}

void Recorder::on_product(sim::Warp& /*warp*/, const sim::Instruction& instruction,
                          sim::Shape shape, const std::array<sim::Layout, 4>& layouts,
                          unsigned a_registers) {
  if (Operation& operation = operation_for(instruction); operation.fragments.empty()) {
    operation.shape = shape;
    operation.fragments = {
        fragment_of(layouts[0], 0), fragment_of(layouts[1], a_registers),
        fragment_of(layouts[2], instruction.reads.size() - layouts[2].registers()),
        fragment_of(layouts[3], 0)};
  }
}

}  // namespace labrun::explain
