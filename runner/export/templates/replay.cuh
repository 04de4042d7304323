// The student edition has its references as PTX. This runs the steps that labrun recorded of one.
#include <dlfcn.h>

namespace labrun_export {

class Replay {
 public:
  // A recorded address is a tag, then the number of an allocation, then an offset.
  using Address = unsigned long long;

  Replay(const char* ptx, std::vector<void*> buffers)
      : allocations_(std::move(buffers)), given_(allocations_.size()) {
    static void* module = nullptr;
    if (module == nullptr) {
      driver("cuModuleLoadData", &module, ptx);
    }
    module_ = module;
  }

  ~Replay() {
    for (size_t index = given_; index < allocations_.size(); ++index) {
      cudaFree(allocations_[index]);
    }
  }

  void allocate(size_t bytes) {
    allocations_.push_back(labrun_export::allocate(bytes, Place::device));
  }

  void copy(Address to, Address from, size_t bytes) const {
    require(cudaMemcpy(real(to), real(from), bytes, cudaMemcpyDefault), "copy for the reference");
  }

  void fill(Address to, int value, size_t bytes) const {
    require(cudaMemset(real(to), value, bytes), "fill memory for the reference");
  }

  void launch(const char* name, dim3 grid, dim3 block, unsigned shared_bytes,
              std::vector<Address> words, const std::vector<size_t>& offsets) const {
    for (Address& word : words) {
      word = word >> 48 == tag ? reinterpret_cast<Address>(real(word)) : word;
    }
    std::vector<void*> arguments;
    for (const size_t offset : offsets) {
      arguments.push_back(reinterpret_cast<char*>(words.data()) + offset);
    }
    void* kernel = nullptr;
    void* const none = nullptr;
    driver("cuModuleGetFunction", &kernel, module_, name);
    driver("cuLaunchKernel", kernel, grid.x, grid.y, grid.z, block.x, block.y, block.z,
           shared_bytes, none, arguments.data(), none);
  }

 private:
  static constexpr Address tag = 0x1a5a;

  // Looked up at run time, so that the program builds with no further library.
  template <class... Arguments>
  static void driver(const char* name, Arguments... arguments) {
    static void* const library = dlopen("libcuda.so.1", RTLD_NOW);
    const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name));
    if (const int error = function == nullptr ? -1 : function(arguments...); error != 0) {
      std::fprintf(stderr, "Cannot run the reference: %s gave error %d.\n", name, error);
      std::exit(2);
    }
  }

  void* real(Address address) const {
    return static_cast<char*>(allocations_.at(address >> 40 & 0xff)) + address % (1ULL << 40);
  }

  std::vector<void*> allocations_;
  size_t given_;
  void* module_;
};

}  // namespace labrun_export
