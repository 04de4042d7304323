// Builds an Image: lowers an entry point and every function that it can reach, and gives their
// constants, special registers and variables a place.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "sim/code/image.h"
#include "sim/code/loaded_program.h"

namespace labrun::sim {

Image link(const Program& program, const ptx::Function& entry);

// What lowering one function asks of the Image around it.
class Linker {
 public:
  Linker(const Program& program, Image& image,
         std::map<const ptx::Variable*, std::uint32_t> shared_slots)
      : program_(program), image_(image), shared_slots_(std::move(shared_slots)) {}

  const Program& program() const { return program_; }
  Image& image() { return image_; }

  Slot constant(std::uint64_t value, bool wide);

  // A register such as %tid.x, if `name` is one that the simulator has.
  std::optional<Slot> special(const std::string& name);

  // The address of a __managed__ variable for host code, which only the back end knows.
  Slot managed_address(const ptx::Variable& variable);

  std::uint32_t shared_address(const ptx::Variable& variable) const {
    return image_.shared_starts[shared_slots_.at(&variable)];
  }

  // The function's index in Image::routines. It is lowered later if it is new.
  std::uint32_t routine(const ptx::Function& function);

  // Makes a routine of every function whose address the module takes.
  void allow_indirect_calls();

 private:
  const Program& program_;
  Image& image_;
  std::map<std::pair<std::uint64_t, bool>, RowIndex> constants_;
  std::map<std::string, RowIndex> specials_;
  std::map<const ptx::Variable*, std::uint32_t> shared_slots_;
  bool indirect_calls_ = false;
};

// Appends the routine's code to the Image, and fills in the rest of its Routine.
void lower(Linker& linker, std::uint32_t routine_index);

}  // namespace labrun::sim
