// The observer that fills a Trace. It changes nothing in the run that it watches.
#pragma once

#include <map>
#include <unordered_map>

#include "explain/trace.h"
#include "sim/machine/observer.h"

namespace labrun::explain {

// A launch's number, and a block's in it.
using BlockId = std::pair<std::uint32_t, std::uint32_t>;

class Recorder : public sim::Observer {
 public:
  // Attach it once the trace's buffers, and nothing else, are allocated and filled. With a block
  // given, the others leave only the places of their stores.
  Recorder(Trace& trace, std::optional<BlockId> only_block);

  void on_allocation(sim::Region& region, Address address) override;
  void on_step(const Step& step) override { step_line_ = step.where; }
  void on_copy(sim::Range to, sim::Range from, sim::Site site) override;
  void on_fill(sim::Range range, sim::Site site) override;
  void on_host_write(sim::Range range) override;
  void on_host_read(sim::Range range) override;
  void on_launch(sim::Grid& grid) override;
  void on_block_start(sim::Block& block) override;
  void on_instruction(sim::Warp& warp, const sim::Instruction& instruction,
                      sim::LaneMask active) override;
  void on_result(sim::Warp& warp, const sim::Instruction& instruction,
                 sim::LaneMask active) override;
  void on_access(sim::Warp& warp, const sim::Instruction& instruction, const sim::Access& access,
                 sim::Touch touch, sim::LaneMask unchanged) override;
  void on_exchange(sim::Warp& warp, const sim::Instruction& instruction, sim::LaneMask lanes,
                   sim::LaneMask group, const sim::Row* sources) override;
  void on_tile_move(sim::Warp& warp, const sim::Layout& layout, const sim::Row& first,
                    unsigned step) override;
  void on_product(sim::Warp& warp, const sim::Instruction& instruction, sim::Shape shape,
                  const std::array<sim::Layout, 4>& layouts, unsigned a_registers) override;
  void on_wgmma(sim::Warp& warp, const sim::Instruction& instruction) override;
  void on_async_access(sim::Warp& warp, const sim::Instruction& instruction,
                       const sim::AsyncAccess& access) override;

  // Call it when `solve` is over, and before anything else reads the buffers.
  void finish();

 private:
  struct Shadow;
  struct Registers;

  Operation& operation_for(const sim::Instruction& instruction);
  PackedRow pack(const sim::Row& row, sim::LaneMask lanes);
  std::uint32_t memory_of(const sim::Region& region, const sim::Object& object);
  EventId begin_event(sim::Warp& warp, const Operation& operation, sim::LaneMask lanes);
  void read_rows(Event& event, const Registers& registers, std::span<const sim::RowIndex> rows);
  void write_rows(sim::Warp& warp, EventId id, std::span<const sim::RowIndex> rows);
  void begin_transfer(sim::Warp& warp, const Operation& operation, Event& event);
  void note_writers(Access& record, const sim::Access& access, Writer own);
  void overwrite(sim::Range range, Access::By by, HostStep step);

  Trace& trace_;
  const std::optional<BlockId> only_block_;
  std::vector<sim::Region*> buffers_;
  std::unordered_map<const sim::Instruction*, Operation*> operations_;
  std::map<const sim::Object*, std::uint32_t> memories_;  // Those of the running launch.
  std::vector<ResultId> constants_;                       // By row.
  const sim::Region* arguments_ = nullptr;
  SourceLine step_line_;
  bool is_finished_ = false;
  bool host_has_read_ = false;

  // Of the instruction that is running.
  EventId event_ = 0;
  std::vector<sim::RowIndex> transferred_;  // The rows that a call or a return fills.
  PackedRow tile_elements_;
  unsigned tile_step_ = 0;
};

}  // namespace labrun::explain
