#include "sim/code/linker.h"

#include <algorithm>
#include <utility>

#include "sim/code/address_map.h"
#include "sim/code/shared_layout.h"
#include "support/error.h"

namespace labrun::sim {
namespace {

constexpr std::uint32_t max_device_frame_bytes = 64 << 10;
constexpr std::uint32_t max_host_frame_bytes = 16 << 20;

// The special registers that differ between threads or launches. Those with an axis lack it here.
const std::map<std::string, Special> varying_registers{
    {"%tid", Special::thread},
    {"%ctaid", Special::block},
    {"%ntid", Special::block_size},
    {"%nctaid", Special::grid_size},
    {"%clusterid", Special::cluster},
    {"%nclusterid", Special::clusters},
    {"%cluster_ctaid", Special::block_in_cluster},
    {"%cluster_nctaid", Special::cluster_size},
    {"%cluster_ctarank", Special::rank},
    {"%cluster_nctarank", Special::ranks},
    {"%is_explicit_cluster", Special::has_clusters},
    {"%laneid", Special::lane},
    {"%warpid", Special::warp},
    {"%lanemask_eq", Special::lanes_equal},
    {"%lanemask_lt", Special::lanes_below},
    {"%lanemask_le", Special::lanes_up_to},
    {"%lanemask_gt", Special::lanes_above},
    {"%lanemask_ge", Special::lanes_from},
    {"%dynamic_smem_size", Special::dynamic_shared_bytes},
    {"%nsmid", Special::multiprocessors},
    {"%envreg1", Special::workspace_high}};

const std::map<std::string, std::uint32_t> fixed_registers{
    {"WARP_SZ", warp_size}, {"%nwarpid", 64}, {"%smid", 0}, {"%gridid", 1}, {"%envreg2", 0}};

}  // namespace

Image link(const Program& program, const ptx::Function& entry) {
  Image image{.host = !entry.is_kernel};
  Linker linker(program, image, lay_out_shared(program, entry, image));
  linker.routine(entry);
  const std::uint32_t max_frame_bytes = image.host ? max_host_frame_bytes : max_device_frame_bytes;
  for (std::uint32_t routine = 0; routine < image.routines.size(); ++routine) {
    lower(linker, routine);
    if (image.frame_bytes > max_frame_bytes) {
      throw Unsupported(
          "{} has more than {} KiB of local arrays for each thread, which is the "
          "simulator's limit.",
          source_name(entry.name), max_frame_bytes >> 10);
    }
  }
  image.has_system_scope = std::ranges::any_of(image.code, [](const Instruction& instruction) {
    return instruction.source != nullptr &&
           instruction.source->opcode.find(".sys") != std::string::npos;
  });
  program.instructions.add_shortcuts(image.code);
  return image;
}

Slot Linker::constant(std::uint64_t value, bool wide) {
  const auto low = static_cast<std::uint32_t>(value);
  const auto [entry, is_new] = constants_.emplace(std::pair{wide ? value : low, wide}, image_.rows);
  if (is_new) {
    image_.constants.emplace_back(image_.rows++, low);
    if (wide) {
      image_.constants.emplace_back(image_.rows++, static_cast<std::uint32_t>(value >> 32));
    }
  }
  return {.row = entry->second, .wide = wide, .constant = true};
}

std::optional<Slot> Linker::special(const std::string& name) {
  const std::string base = name.substr(0, name.find('.'));
  if (const auto fixed = fixed_registers.find(base); fixed != fixed_registers.end()) {
    return constant(fixed->second, true);
  }
  if (base == "%reserved_smem_offset_1") {
    return constant(image_.shared_starts[reserved_shared_slot], true);
  }
  const auto varying = varying_registers.find(base);
  if (varying == varying_registers.end()) {
    return std::nullopt;
  }
  const auto [entry, is_new] = specials_.emplace(name, image_.rows);
  if (is_new) {
    const unsigned axis = name.ends_with(".y") ? 1 : name.ends_with(".z") ? 2 : 0;
    image_.specials.push_back({varying->second, axis, image_.rows++});
  }
  return Slot{.row = entry->second,
              .predicate = varying->second == Special::has_clusters,
              .constant = true};
}

Slot Linker::managed_address(const ptx::Variable& variable) {
  const auto [entry, is_new] = specials_.emplace(variable.name, image_.rows);
  if (is_new) {
    for (const Special half : {Special::managed_low, Special::managed_high}) {
      image_.specials.push_back({half, program_.variable_index.at(variable.name), image_.rows++});
    }
  }
  return {.row = entry->second, .wide = true, .constant = true};
}

std::uint32_t Linker::routine(const ptx::Function& function) {
  const auto [entry, is_new] = image_.routine_of.emplace(&function, image_.routines.size());
  if (is_new) {
    image_.routines.push_back({.function = &function});
  }
  return entry->second;
}

void Linker::allow_indirect_calls() {
  if (std::exchange(indirect_calls_, true)) {
    return;
  }
  const auto add = [this](const std::string& name) {
    const auto found = program_.functions.find(name);
    if (found != program_.functions.end() && !found->second->is_kernel &&
        !found->second->scopes.empty()) {
      routine(*found->second);
    }
  };
  for (const ptx::Variable* variable : program_.variables) {
    for (const ptx::Relocation& relocation : variable->relocations) {
      add(relocation.symbol);
    }
  }
  for (const ptx::Function& function : program_.module.functions) {
    for (const ptx::Instruction& instruction : function.instructions) {
      if (instruction.opcode.starts_with("mov") && instruction.operands.size() == 2) {
        add(instruction.operands[1].name);
      }
    }
  }
}

}  // namespace labrun::sim
