#include "explain/trace.h"

#include <algorithm>

namespace labrun::explain {

std::uint32_t Trace::pc_of(const Event& event) const {
  return static_cast<std::uint32_t>(event.operation->instruction -
                                    launch_of(event).image->code.data());
}

Value Trace::row_read(const Event& event, std::size_t row, unsigned lane) const {
  ResultId result = reads[event.first_read + row];
  while (results[result].event != 0 && !sim::has_lane(events[results[result].event].lanes, lane)) {
    result = results[result].earlier;
  }
  return {result, lane};
}

std::uint64_t Trace::operand_bits(const Event& event, std::size_t index, unsigned lane) const {
  const sim::Slot& slot = event.operation->instruction->reads[index];
  const std::uint32_t row = event.operation->first_row_of[index];
  const Value low = row_read(event, row, lane);
  if (slot.predicate) {
    return is_true(low) ? 1 : 0;
  }
  return bits(low) | (slot.wide ? std::uint64_t{bits(row_read(event, row + 1, lane))} << 32 : 0);
}

Span Trace::loaded(const Access& access, unsigned lane, std::uint32_t byte) const {
  return {access.memory, at(access.positions, lane) + byte, access.grain - byte % access.grain,
          at(packed[access.first_writers + byte / access.grain], lane)};
}

// The problem's buffers are the first memories.
Span Trace::final_element(std::size_t buffer, std::size_t offset) const {
  const std::size_t bytes = size_of(buffers[buffer].type);
  return {static_cast<std::uint32_t>(buffer), static_cast<std::uint32_t>(offset * bytes),
          static_cast<std::uint32_t>(bytes),
          last_writers[buffer].empty() ? 0 : last_writers[buffer][offset * bytes]};
}

Span Trace::before_copy(const Span& copied) const {
  const Access& access = write_of(copied);
  const HostStep& step = host_steps[access.event];
  const std::uint32_t offset = copied.position - access.positions.first;
  return {step.from_memory, step.from_position + offset, copied.bytes,
          step.from_writers.empty() ? 0 : step.from_writers[offset]};
}

std::optional<Action> Trace::store_behind(Span span) const {
  while (write_of(span).by == Access::By::host_copy) {
    span = before_copy(span);
  }
  const Access& access = write_of(span);
  if (access.by != Access::By::store && access.by != Access::By::update) {
    return std::nullopt;
  }
  return Action{access.event, span.writer % sim::warp_size};
}

Value Trace::origin_of(Value value) const {
  while (results[value.result].event != 0) {
    const Event& event = event_of(value);
    const Operation& operation = *event.operation;
    const std::uint32_t row = value.result - event.first_result;
    const Kind kind = event.known ? operation.kind : Kind::unknown;
    if (kind == Kind::copy || kind == Kind::call || kind == Kind::leave) {
      value = row_read(event, row, value.lane);
      continue;
    }
    if (kind == Kind::compute && (operation.name == "ld" || operation.name == "st") &&
        operation.instruction->offset == 0) {
      value = row_read(event, 0, value.lane);  // A narrow argument of a call.
      continue;
    }
    if (kind != Kind::load || event.accesses != 1) {
      break;
    }
    const Access& load = accesses[event.first_access];
    const std::uint32_t piece = std::min(operation.result_type.bytes(), 4U);
    if (!memories[load.memory].is_local || row * piece >= load.bytes) {
      break;
    }
    const Span span = loaded(load, value.lane, row * piece);
    const Access& store = write_of(span);
    const Event& storing = events[store.event];
    if (store.by != Access::By::store || !storing.known || storing.operation->kind != Kind::store ||
        std::min(storing.operation->instruction->type.bytes(), 4U) != piece) {
      break;
    }
    const std::uint32_t number = (span.position - at(store.positions, value.lane)) / piece;
    value = row_read(storing, storing.operation->first_row_of[1] + number, value.lane);
  }
  return value;
}

std::vector<std::uint32_t> indices_in(const Dim3& extent, const Dim3& place) {
  std::vector<std::uint32_t> indices{place.x, place.y, place.z};
  indices.resize(extent.z > 1 || place.z > 0 ? 3 : extent.y > 1 || place.y > 0 ? 2 : 1);
  return indices;
}

FindingThread Trace::thread_of(std::uint32_t warp, unsigned lane) const {
  const WarpRecord& record = warps[warp];
  const LaunchRecord& launch = launches[record.launch];
  return {indices_in(launch.block,
                     sim::coordinates_in(launch.block, record.index * sim::warp_size + lane)),
          indices_in(launch.grid, sim::coordinates_in(launch.grid, record.block))};
}

std::string Trace::name_of(const Span& span) const {
  const Memory& memory = memories[span.memory];
  if (memory.buffer) {
    const Array& buffer = buffers[*memory.buffer];
    return buffer.name_at(span.position / size_of(buffer.type));
  }
  return memory.object.element(span.position, span.bytes);
}

double number_in(std::uint64_t bits, ptx::Type type) {
  if (type.is_float()) {
    const ElementType element = type.kind == ptx::Type::Kind::bfloat ? ElementType::bfloat16
                                : type.bits == 16                    ? ElementType::float16
                                : type.bits == 64                    ? ElementType::float64
                                                                     : ElementType::float32;
    return load_element(element, reinterpret_cast<const std::byte*>(&bits));
  }
  const unsigned spare = 64 - type.bits;
  // -G moves an int as .u32 or .b32, and few of a beginner's numbers are above two billion.
  return type.is_signed() || (type.kind == ptx::Type::Kind::bits && type.bits >= 32)
             ? static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare)
             : static_cast<double>(bits << spare >> spare);
}

}  // namespace labrun::explain
