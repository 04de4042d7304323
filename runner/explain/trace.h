// A Trace: what each warp did in one run, kept so that any value can be followed back to where it
// came from. It has a record for each instruction of a warp, and a lane is looked up when asked
// for.
#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "explain/array.h"
#include "sim/machine/grid.h"

namespace labrun::explain {

// In all of these lists, entry 0 stands for none.
using EventId = std::uint32_t;
using ResultId = std::uint32_t;
// An index into Trace::accesses, times 32, plus the lane. 0 is what memory held at the start.
using Writer = std::uint32_t;

// 32 numbers. Most rows count up in equal steps, and the others lie in Trace::rows at `first`.
struct PackedRow {
  std::uint32_t first = 0;
  std::uint32_t step = 0;
  bool listed = false;
};

enum class Kind : std::uint8_t {
  ignored,
  copy,  // Row by row. So are a call's arguments and its results.
  call,
  leave,
  compute,
  load,
  store,
  atomic,
  async_copy,
  tile_load,
  tile_store,
  product,
  shuffle,
  vote,
  branch,
  unknown,  // Nothing is said about where its results come from.
};

struct Fragment {
  sim::Layout layout;
  unsigned first_register = 0;        // Among the instruction's reads.
  std::vector<std::uint16_t> places;  // For each element of the tile: 32 * its number + its lane.
};

// What is known of an instruction without running it.
struct Operation {
  const sim::Instruction* instruction = nullptr;
  Kind kind = Kind::ignored;
  std::string name;      // "setp".
  std::string modifier;  // The first: "lt".
  ptx::Type result_type;
  ptx::Type operand_type;
  std::vector<sim::RowIndex> read_rows;     // The guard's comes last.
  std::vector<std::uint32_t> first_row_of;  // For each operand, an index into those.
  std::vector<sim::RowIndex> written_rows;
  std::vector<Fragment> fragments;  // The one that is moved, or A, B, C and D.
  sim::Shape shape;
};

struct Event {
  const Operation* operation = nullptr;
  std::uint32_t warp = 0;
  sim::LaneMask lanes = 0;
  std::uint32_t context = 0;
  std::uint32_t first_read = 0;
  ResultId first_result = 0;
  std::uint32_t first_access = 0;  // Of a shuffle: its sources in Trace::packed.
  std::uint16_t accesses = 0;
  sim::Site site = 0;
  bool from_inputs = false;  // In any lane, as far as can be told without following it.
  bool known = true;         // False if only its place and its stores were recorded.
};

// One row as one event left it. With no event, it is a constant or a special register.
struct Result {
  EventId event = 0;
  // What the event's idle lanes still hold. Of a special register, 1 + its place in
  // Image::specials.
  ResultId earlier = 0;
  PackedRow values;
};

struct Memory {
  sim::Object object;
  std::optional<std::size_t> buffer;  // Its place among the problem's.
  bool is_local = false;
  bool is_fixed = false;  // A kernel's arguments, or a variable that starts with its own values.
  bool is_arguments = false;
};

// Bytes that were written together.
struct Span {
  std::uint32_t memory = 0;
  std::uint32_t position = 0;
  std::uint32_t bytes = 0;
  Writer writer = 0;
};

struct Access {
  enum class By : std::uint8_t { load, store, update, host_copy, host_fill, unknown };

  By by = By::unknown;
  std::uint8_t bytes = 0;
  std::uint8_t grain = 0;  // A load has a row of writers for every so many bytes.
  std::uint16_t tile_step = 0;
  EventId event = 0;  // For the host's, an index into Trace::host_steps.
  std::uint32_t memory = 0;
  sim::LaneMask lanes = 0;
  PackedRow positions;
  PackedRow tile_elements;
  std::uint32_t first_writers = 0;  // In Trace::packed.
};

struct HostStep {
  SourceLine where;
  std::uint32_t from_memory = 0;
  std::uint32_t from_position = 0;
  std::vector<Writer> from_writers;
};

struct LaunchRecord {
  const sim::Image* image = nullptr;
  SourceLine where;
  Dim3 grid;
  Dim3 block;
  std::vector<sim::Context> contexts;
};

struct WarpRecord {
  std::uint32_t launch = 0;
  std::uint32_t block = 0;
  std::uint32_t index = 0;
  std::vector<EventId> branches;
};

// One lane of a Result whose event wrote that lane.
struct Value {
  ResultId result = 0;
  unsigned lane = 0;
};

// One lane of an Event.
struct Action {
  EventId event = 0;
  unsigned lane = 0;
};

struct Trace {
  std::shared_ptr<const sim::Program> program;
  std::vector<Array> buffers;
  std::deque<Operation> operations;
  std::deque<Event> events{1};
  std::deque<Result> results{1};
  std::deque<ResultId> reads;
  std::deque<Access> accesses{1};
  std::deque<PackedRow> packed;
  std::deque<sim::Row> rows;
  std::vector<Memory> memories;
  std::vector<HostStep> host_steps;
  std::vector<LaunchRecord> launches;
  std::deque<WarpRecord> warps;
  std::vector<std::vector<Writer>> last_writers;  // Of each buffer's bytes; empty if none wrote.
  bool is_cut = false;    // It grew too long, and from then on has only the stores' places.
  bool has_gaps = false;  // Values took a way that is not followed, such as through host code.

  std::uint32_t at(const PackedRow& row, unsigned lane) const {
    return row.listed ? rows[row.first][lane] : row.first + lane * row.step;
  }
  std::uint32_t bits(Value value) const { return at(results[value.result].values, value.lane); }
  const Event& event_of(Value value) const { return events[results[value.result].event]; }
  const Access& write_of(const Span& span) const { return accesses[span.writer / sim::warp_size]; }
  const LaunchRecord& launch_of(const Event& event) const {
    return launches[warps[event.warp].launch];
  }
  const SourceLine& line_of(const Event& event) const { return program->sites[event.site]; }
  std::uint32_t pc_of(const Event& event) const;

  // By its place in Operation::read_rows.
  Value row_read(const Event& event, std::size_t row, unsigned lane) const;
  Value operand(const Event& event, std::size_t index, unsigned lane) const {
    return row_read(event, event.operation->first_row_of[index], lane);
  }
  std::uint64_t operand_bits(const Event& event, std::size_t index, unsigned lane) const;
  bool is_true(Value predicate) const {
    return sim::has_lane(results[predicate.result].values.first, predicate.lane);
  }

  // What a lane loaded, from `byte` to the end of its grain.
  Span loaded(const Access& access, unsigned lane, std::uint32_t byte) const;
  // An element of a buffer when the run ended.
  Span final_element(std::size_t buffer, std::size_t offset) const;
  // The kernel's store behind a span, through any copies by the host.
  std::optional<Action> store_behind(Span span) const;
  Span before_copy(const Span& copied) const;

  // Where a value was made: behind all copies, also those through a thread's own stack.
  Value origin_of(Value value) const;

  FindingThread thread_of(std::uint32_t warp, unsigned lane) const;
  std::string name_of(const Span& span) const;
};

// As many indices as the extent has dimensions.
std::vector<std::uint32_t> indices_in(const Dim3& extent, const Dim3& place);

double number_in(std::uint64_t bits, ptx::Type type);

}  // namespace labrun::explain
