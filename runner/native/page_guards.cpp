#include "native/page_guards.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

namespace labrun::native {
namespace {

// The system allows a process only so many runs of pages with different rights.
constexpr std::size_t most_guards = 8192;

Address page_bytes() {
  return static_cast<Address>(sysconf(_SC_PAGESIZE));
}

Address page_below(Address address) {
  return address / page_bytes() * page_bytes();
}

Address page_above(Address address) {
  return page_below(address + page_bytes() - 1);
}

void protect(AddressRange pages, int rights) {
  mprotect(reinterpret_cast<void*>(pages.first), pages.end - pages.first, rights);
}

}  // namespace

const runtime::StreamOrder::Progress& PageGuards::done() const {
  const auto& function = recorder_.host_function();
  return function ? function->done : recorder_.order.host();
}

// A system call that meets a guard just fails. Programs read files into one part of a pinned buffer
// while another part is copied, so there a page that the two might share is left open.
void PageGuards::guard(const runtime::Region& region, const NativeDevice::Home& home, bool writes) {
  const Address start = region.allocation.address;
  const bool takes_shared_pages =
      home.margin != 0 && (region.memory() == MemoryKind::managed || home.bytes <= page_bytes());
  for (const runtime::PendingAccess& transit : region.transits) {
    if (transit.writes != writes || runtime::has_passed(done(), transit.point)) {
      continue;
    }
    Address reached = 0;
    for (const auto [first, end] : transit.ranges) {
      const bool ends_buffer = home.margin != 0 && end == start + home.bytes;
      const AddressRange pages{
          std::max(reached, takes_shared_pages ? page_below(first) : page_above(first)),
          takes_shared_pages || ends_buffer ? page_above(end) : page_below(end)};
      if (pages.first < pages.end && guarded_.size() < most_guards) {
        protect(pages, writes ? PROT_NONE : PROT_READ);
        if (reached == pages.first) {
          guarded_.back().end = pages.end;
        } else {
          guarded_.push_back(pages);
        }
        reached = pages.end;
      }
    }
  }
}

void PageGuards::raise(bool has_new_work) {
  if (!std::exchange(has_work_, false) && !has_new_work) {
    return;
  }
  for (const auto& [start, home] : device_.homes()) {
    runtime::Region& region = *recorder_.memory.near(start);
    std::erase_if(region.transits, [&](const runtime::PendingAccess& transit) {
      return runtime::has_passed(recorder_.order.host(), transit.point);
    });
    has_work_ = has_work_ || !region.transits.empty();
    guard(region, home, false);
    guard(region, home, true);
  }
}

void PageGuards::lower() {
  for (const AddressRange pages : std::exchange(guarded_, {})) {
    protect(pages, PROT_READ | PROT_WRITE);
  }
}

bool PageGuards::open_page_at(Address address) {
  const bool is_guarded = std::ranges::any_of(
      guarded_, [&](AddressRange pages) { return pages.first <= address && address < pages.end; });
  if (is_guarded) {
    protect({page_below(address), page_above(address + 1)}, PROT_READ | PROT_WRITE);
  }
  return is_guarded;
}

}  // namespace labrun::native
