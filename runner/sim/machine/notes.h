// What observers remember about one warp, block or region: at most one value of each type.
#pragma once

#include <array>
#include <memory>

namespace labrun::sim {

class Notes {
 public:
  // Made on first use.
  template <class Note>
  Note& of() const {
    std::shared_ptr<void>& slot = slots_.at(slot_of<Note>);
    if (!slot) [[unlikely]] {
      slot = std::make_shared<Note>();
    }
    return *static_cast<Note*>(slot.get());
  }

 private:
  static inline std::size_t types = 0;
  template <class Note>
  static inline const std::size_t slot_of = types++;

  mutable std::array<std::shared_ptr<void>, 20> slots_;
};

}  // namespace labrun::sim
