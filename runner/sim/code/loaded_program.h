// The inside of a Program: the parsed module, its symbols, and the Images made from it so far.
#pragma once

#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "ptx/module.h"
#include "sim/code/image.h"
#include "sim/code/program.h"

namespace labrun::sim {

class Decoder;

// All that lowering needs to know of the instructions, which are a layer above it.
struct InstructionSet {
  void (*decode)(Decoder& decoder);  // Fills in decoder.out, or throws Unsupported.
  Handler refuse;                    // Throws Unsupported when a thread reaches it.
  Handler jump;
  Handler leave_routine;
  Handler negate_predicate;
  Handler take_local_address;  // `variant` is an index into Image::locals.
  Handler store;
  void (*add_shortcuts)(std::span<Instruction> code);
  // Runs a warp that nothing is watching and that has no marks, for about `most` instructions or
  // until one of those changes. Returns how many it ran.
  std::int64_t (*run_shortcuts)(Warp& warp, std::int64_t most);
};

struct Program {
  Program(const InstructionSet& set, const std::vector<CompiledFile>& files,
          const FileNamer& name_of, const std::map<std::string, std::string>& sources);

  const InstructionSet& instructions;
  ptx::Module module;
  std::unordered_map<std::string, const ptx::Function*>
      functions;  // Definitions where there are any.
  // Those of the module and the __device__ and __constant__ ones inside functions, in order of id.
  std::vector<const ptx::Variable*> variables;
  std::unordered_map<std::string, std::uint32_t> variable_index;
  std::multimap<std::string, const ptx::DebugVariable*> debug_variables;  // By symbol.
  std::vector<SourceLine> sites;
  std::vector<Site> site_of_location;
  std::vector<std::string> site_texts;
  bool optimised = false;
  std::map<const ptx::Instruction*, Merged> merged;

  // The source line; empty if it is not known.
  std::string_view text_of(Site site) const {
    return site < site_texts.size() ? std::string_view(site_texts[site]) : std::string_view();
  }

  // Lowered on first use. Throws Error if the module does not define the function.
  const Image& image(const std::string& entry) const;

  // Where a function or a variable outside shared memory lies, as device or host code sees it.
  std::optional<Address> address_of_symbol(const std::string& name, bool host) const;
  const ptx::Function* function_at(Address address) const;

  Object describe(const ptx::Variable& variable) const;

  mutable std::map<std::string, Image> images;
};

KernelSignature signature_of(const ptx::Function& kernel);

Object object_of(const ptx::DebugVariable& variable);

}  // namespace labrun::sim
