// The product of 160 bits and a matrix of bits, by which cuRAND's XORWOW generator skips ahead.
// curand_init takes up to 30 in each thread, and one is some 15,000 instructions when interpreted.
#include <cstring>

#include "sim/ops/opcodes.h"
#include "sim/ops/request.h"

namespace labrun::sim {
namespace {

constexpr unsigned vector_words = 5;
using BitVector = std::array<std::uint32_t, vector_words>;
constexpr std::size_t bit_matrix_bytes = sizeof(BitVector) * 32 * vector_words;

BitVector times_matrix(const BitVector& vector, const std::byte* matrix) {
  BitVector sum{};
  for (unsigned word = 0; word < vector_words; ++word) {
    for (const unsigned bit : Lanes{vector[word]}) {
      BitVector row;
      std::memcpy(&row, matrix + (32 * word + bit) * sizeof row, sizeof row);
      for (unsigned index = 0; index < vector_words; ++index) {
        sum[index] ^= row[index];
      }
    }
  }
  return sum;
}

}  // namespace

// Its reads are the halves of two pointers: to the vector, and to one of cuRAND's fixed matrices.
void multiply_by_bit_matrix(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const auto pointer = [&](std::size_t index, unsigned lane) {
    return read_lane(warp, instruction.reads[2 * index], lane) |
           read_lane(warp, instruction.reads[2 * index + 1], lane) << 32;
  };
  std::array<Request, vector_words> requests;
  BitMark unwritten;
  for (unsigned word = 0; word < vector_words; ++word) {
    Request& request = requests[word];
    request.lanes = lanes;
    request.bytes = 4;
    for (const unsigned lane : Lanes{lanes}) {
      put(request.addresses.data(), lane, pointer(0, lane) + Address{4} * word);
    }
    load_request(warp, instruction, request);
    for (const unsigned lane : Lanes{request.marks[0].lanes}) {
      unwritten.add(lane, ~0U, request.marks[0].origin);
    }
  }
  for (const unsigned lane : Lanes{lanes}) {
    const std::span<std::byte> matrix = bytes_from(warp, lane, pointer(1, lane));
    BitVector vector;
    for (unsigned word = 0; word < vector_words; ++word) {
      vector[word] = requests[word].words[0][lane];
    }
    vector = matrix.size() >= bit_matrix_bytes ? times_matrix(vector, matrix.data()) : vector;
    for (unsigned word = 0; word < vector_words; ++word) {
      requests[word].words[0][lane] = vector[word];
    }
  }
  for (Request& request : requests) {
    request.marks[0] = unwritten;
    store_request(warp, instruction, request);
  }
}

}  // namespace labrun::sim
