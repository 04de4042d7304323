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
    void* const note = slots_.at(slot_of<Note>).get();
    return note != nullptr ? *static_cast<Note*>(note) : make<Note>();
  }

 private:
  template <class Note>
  [[gnu::cold, gnu::noinline]] Note& make() const {
    return *static_cast<Note*>((slots_[slot_of<Note>] = std::make_shared<Note>()).get());
  }

  static inline std::size_t types = 0;
  template <class Note>
  static inline const std::size_t slot_of = types++;

  mutable std::array<std::shared_ptr<void>, 20> slots_;
};

}  // namespace labrun::sim
