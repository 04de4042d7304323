// The simulator for a program that runs natively. Managed and pinned memory lies in the process's
// own pages, so that host code can follow pointers to it.
#pragma once

#include <map>
#include <string>

#include "sim/simulator.h"

namespace labrun::native {

class NativeDevice final : public sim::Simulator {
 public:
  using Simulator::Simulator;

  Address allocate(const Buffer& buffer) override;
  void release(Address allocation) override;
  std::optional<Allocation> symbol(const std::string& name) override;

  // For cudaHostRegister: pins memory that the program has allocated itself. `release` undoes it.
  void pin(const Buffer& buffer, Address first);

  // One allocation in the process's pages. A margin on each side belongs to nothing else, so an
  // overrun is put down to the right buffer. Memory that the program has pinned has none.
  struct Home {
    std::size_t bytes = 0;
    std::size_t margin = 0;
  };

  // The live ones, by their first bytes.
  const std::map<Address, Home>& homes() const { return homes_; }

  // Whether the range meets a home or its margins, be it live or freed.
  bool is_in_home(Address first, std::size_t bytes = 1) const;

 private:
  std::byte* make_home(std::size_t bytes);

  std::map<Address, Home> homes_;
  std::map<Address, Address> spans_;  // The end of each home's margins, by their start.
  std::map<std::string, Allocation> managed_variables_;
};

}  // namespace labrun::native
