// A real GPU as a back end, for one call of `solve`.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "gpu/block.h"
#include "gpu/module.h"
#include "model/device.h"

namespace labrun::gpu {

// It runs steps one at a time, so that a fault is put down to the line that launched it.
class GpuDevice : public Device {
 public:
  // `arguments` are the buffers that exist already. All steps together may take `seconds`.
  GpuDevice(DeviceProperties properties, Module& module,
            const std::vector<std::unique_ptr<Block>>& arguments, double seconds);

  const DeviceProperties& properties() const override { return properties_; }
  Address allocate(const Buffer& buffer) override;
  void release(Address /*allocation*/) override {}  // A replay needs the memory again.
  void set_pinned(Address allocation, bool pinned) override;
  std::optional<Allocation> symbol(const std::string& name) override;
  void write(Address to, std::span<const std::byte> bytes) override;
  void read(Address from, std::span<std::byte> bytes) override;
  std::optional<TensorMap> encode(const TiledTensor& tensor) override;
  bool run(const Plan& plan, std::size_t first) override;
  std::vector<Finding> take_findings() override;
  std::string take_printed() override;

  // Returns scratch memory and the module's variables to how the Plan's steps found them: as they
  // start, but for what host code wrote there.
  void reset();

  Module& module() const { return module_; }
  const std::vector<std::unique_ptr<Block>>& scratch() const { return scratch_; }
  double seconds() const { return seconds_; }

  // Whether a kernel has faulted or been left running, after which the GPU is of no more use.
  bool faulted() const { return faulted_; }

 private:
  // Scratch memory or a variable that a reset would wipe, and that host code can write.
  struct Preset {
    Address address = 0;
    std::vector<std::byte> bytes;  // Empty until it does.
  };

  bool host_can_touch(Address address) const;
  void store(Address to, std::span<const std::byte> bytes) const;

  DeviceProperties properties_;
  Module& module_;
  double seconds_;
  double seconds_used_ = 0;
  std::vector<std::unique_ptr<Block>> scratch_;
  std::map<Address, Block*> blocks_by_end_;
  std::map<Address, Preset> presets_by_end_;
  std::vector<Finding> findings_;
  std::string printed_;
  std::size_t printable_bytes_ = max_printed_bytes;
  bool faulted_ = false;
};

}  // namespace labrun::gpu
