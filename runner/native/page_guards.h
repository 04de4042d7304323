// Takes away the host's access to the pages that unfinished work uses. A load or a store there then
// raises a signal, which is how labrun sees native code race with a kernel or a copy.
#pragma once

#include <vector>

#include "model/footprint.h"
#include "native/native_device.h"
#include "runtime/recorder.h"

namespace labrun::native {

class PageGuards {
 public:
  PageGuards(const NativeDevice& device, runtime::Recorder& recorder)
      : device_(device), recorder_(recorder) {}

  // After each call of the runtime. `has_new_work` says that it has started some.
  void raise(bool has_new_work);
  // Before each, since the simulator uses the same pages.
  void lower();

  // Opens the page until the next call, and returns true, if it was guarded.
  bool open_page_at(Address address);

  // The work that is over for the code that is running.
  const runtime::StreamOrder::Progress& done() const;

 private:
  void guard(const runtime::Region& region, const NativeDevice::Home& home, bool writes);

  const NativeDevice& device_;
  runtime::Recorder& recorder_;
  bool has_work_ = false;
  std::vector<AddressRange> guarded_;
};

}  // namespace labrun::native
