// The program's entry, which only dispatches.
#include "cli/command.h"
#include "cli/dispatch.h"
#include "support/worker_pool.h"

int main(int argc, char** argv) {
  labrun::work_if_a_worker(argc, argv);
  return static_cast<int>(labrun::dispatch(labrun::registered_commands(), {argv + 1, argv + argc}));
}
