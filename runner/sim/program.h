// Makes a PTX module ready for the interpreter.
#pragma once

#include "sim/code/program.h"

namespace labrun::sim {

// `student_files` are as Compilation lists them. Throws Unsupported if the PTX cannot be parsed.
// An instruction that the simulator lacks is refused only when a thread reaches it.
std::shared_ptr<const Program> load_program(std::string_view ptx,
                                            const std::vector<std::string>& student_files,
                                            const ProgramContext& context = {});

// For a program of several files. `sources` is read after `name_of` has been asked about them all.
std::shared_ptr<const Program> load_program(const std::vector<CompiledFile>& files,
                                            const FileNamer& name_of,
                                            const std::map<std::string, std::string>& sources);

}  // namespace labrun::sim
