#include "model/profile.h"

namespace labrun {

std::span<const CounterField> counter_fields() {
  static constexpr CounterField fields[] = {
      {"global_load_requests", &Counters::global_load_requests},
      {"global_load_sectors", &Counters::global_load_sectors},
      {"global_load_ideal_sectors", &Counters::global_load_ideal_sectors},
      {"global_load_bytes", &Counters::global_load_bytes},
      {"global_store_requests", &Counters::global_store_requests},
      {"global_store_sectors", &Counters::global_store_sectors},
      {"global_store_ideal_sectors", &Counters::global_store_ideal_sectors},
      {"global_store_bytes", &Counters::global_store_bytes},
      {"shared_load_requests", &Counters::shared_load_requests},
      {"shared_load_wavefronts", &Counters::shared_load_wavefronts},
      {"shared_load_ideal_wavefronts", &Counters::shared_load_ideal_wavefronts},
      {"shared_load_bytes", &Counters::shared_load_bytes},
      {"shared_store_requests", &Counters::shared_store_requests},
      {"shared_store_wavefronts", &Counters::shared_store_wavefronts},
      {"shared_store_ideal_wavefronts", &Counters::shared_store_ideal_wavefronts},
      {"shared_store_bytes", &Counters::shared_store_bytes},
      {"local_bytes", &Counters::local_bytes},
      {"global_atomics", &Counters::global_atomics},
      {"shared_atomics", &Counters::shared_atomics},
      {"branches", &Counters::branches},
      {"divergent_branches", &Counters::divergent_branches},
      {"barriers", &Counters::barriers},
      {"skipped_barriers", &Counters::skipped_barriers},
      {"shuffles", &Counters::shuffles},
      {"flops", &Counters::flops},
      {"tensor_instructions", &Counters::tensor_instructions},
      {"tensor_flops", &Counters::tensor_flops},
      {"matrix_load_bytes", &Counters::matrix_load_bytes},
      {"async_copy_bytes", &Counters::async_copy_bytes},
      {"hidden_load_bytes", &Counters::hidden_load_bytes},
      {"mapped_bytes", &Counters::mapped_bytes},
      {"faulted_bytes", &Counters::faulted_bytes},
      {"bulk_load_bytes", &Counters::bulk_load_bytes},
      {"bulk_store_bytes", &Counters::bulk_store_bytes},
      {"hidden_store_bytes", &Counters::hidden_store_bytes},
      {"multicast_bytes", &Counters::multicast_bytes},
      {"producer_bytes", &Counters::producer_bytes},
      {"wgmma_flops", &Counters::wgmma_flops},
      {"remote_shared_bytes", &Counters::remote_shared_bytes},
      {"mbarrier_waits", &Counters::mbarrier_waits},
      {"warp_instructions", &Counters::warp_instructions},
      {"thread_instructions", &Counters::thread_instructions},
  };
  static_assert(std::size(fields) * sizeof(std::uint64_t) == sizeof(Counters));
  return fields;
}

Counters& Counters::operator+=(const Counters& other) {
  for (const CounterField& field : counter_fields()) {
    this->*field.member += other.*field.member;
  }
  return *this;
}

}  // namespace labrun
