#include <fmt/core.h>

#include "report/render_roofline.h"
#include "report/text.h"
#include "support/wording.h"

namespace labrun {
namespace {

// Capacities come in powers of two, and rates in powers of ten.
std::string capacity(double bytes) {
  constexpr double step = 1024;
  if (bytes >= step * step * step) {
    return figure(bytes / step / step / step) + " GiB";
  }
  return bytes >= step * step ? figure(bytes / step / step) + " MiB"
                              : figure(bytes / step) + " KiB";
}

void add_stop(Page& page, std::string_view name, const std::string& figures, std::string_view why) {
  constexpr std::size_t name_width = 17;
  page.gap().add(padded(fmt::format("  {}", name), name_width), Ink::bold).paragraph(figures);
  page.add(padded("", name_width)).paragraph(why, Ink::faint);
}

}  // namespace

std::string render_tour(const Tour& tour, const Terminal& terminal) {
  const DeviceProperties& device = tour.device;
  const double sms = device.multiprocessors;
  Page page(terminal);
  page.add(device.name, Ink::bold)
      .add(fmt::format(" · compute capability {}.{}", device.major, device.minor))
      .end_line();
  if (!tour.no_gpu.empty()) {
    page.paragraph("This is not your card: it is the H100 that the simulator imitates. " +
                       as_sentence("no GPU is in use: " + tour.no_gpu),
                   Ink::yellow);
  }
  add_stop(
      page, "SMs",
      fmt::format("{} at up to {}, each holding {} threads: {} in all", device.multiprocessors,
                  with_prefix(1e3 * device.clock_khz, "Hz"), device.max_threads_per_multiprocessor,
                  figure(sms * device.max_threads_per_multiprocessor)),
      "An SM (streaming multiprocessor) is one of the GPU's processors. While some of its threads "
      "wait for memory, it runs others. So a job needs very many threads to keep the GPU busy.");
  add_stop(page, "Registers",
           fmt::format("{} of 4 bytes in each SM: {} in all", device.registers_per_multiprocessor,
                       capacity(4 * sms * device.registers_per_multiprocessor)),
           "Registers hold a thread's own variables, and are the fastest place for a value. The "
           "more registers each thread uses, the fewer threads fit on an SM.");
  add_stop(page, "Shared memory",
           fmt::format("{} in each SM; a block of threads gets {}, or {} if it asks",
                       capacity(device.shared_bytes_per_multiprocessor),
                       capacity(device.shared_bytes_per_block),
                       capacity(device.shared_bytes_per_block_opt_in)),
           "This is fast memory that your code manages. If you load a value into it once, every "
           "thread of the block can use it.");
  add_stop(page, "L2 cache", capacity(device.l2_bytes) + ", for all the SMs",
           "Every access to global memory passes through this cache. Data that fits in it is quick "
           "to read again, so a small benchmark can look faster than it really is.");
  add_stop(page, "Memory",
           fmt::format("{}, on a {}-bit bus that carries at most {}",
                       capacity(static_cast<double>(device.memory_bytes)), device.memory_bus_bits,
                       with_prefix(device.bus_bytes_per_second(), "B/s")),
           "Inputs and outputs are stored here. It is the largest memory, and the slowest. Most "
           "kernels spend their time waiting for it.");
  page.gap().paragraph("Next: `labrun roofline` shows how fast this card can go.");
  return page.text();
}

}  // namespace labrun
