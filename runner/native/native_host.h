// Host code that runs natively in this process, as the runtime sees it.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>

#include "native/line_finder.h"
#include "native/native_device.h"
#include "sim/host_code.h"

namespace labrun::native {

class NativeHost final : public sim::HostCode {
 public:
  NativeHost(std::shared_ptr<const sim::Program> program, NativeDevice& device, LineFinder& lines)
      : program_(std::move(program)), device_(device), lines_(lines) {}

  // nvcc's code says which host function or variable stands for each name in the PTX.
  void register_name(Address address, std::string name) { names_[address] = std::move(name); }

  SourceLine where() const override;
  bool owns(Address address) const override;
  bool read(Address from, std::span<std::byte> bytes) const override;
  bool write(Address to, std::span<const std::byte> bytes) override;
  bool lends() const override { return true; }
  Address lend(Address first, std::size_t bytes) override;
  std::optional<std::string> variable_at(Address address) const override;
  std::optional<sim::KernelSignature> kernel_at(Address address) const override;

  // What has been lent since the last call.
  std::vector<Allocation> take_loans() { return std::exchange(loans_, {}); }

 private:
  std::shared_ptr<const sim::Program> program_;
  NativeDevice& device_;
  LineFinder& lines_;
  std::map<Address, std::string> names_;
  std::vector<Allocation> loans_;
};

}  // namespace labrun::native
