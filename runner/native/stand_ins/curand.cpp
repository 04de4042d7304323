// Stands in for cuRAND's host API. The real library has generators that run on the host and need no
// GPU. One of those is behind each generator here, so the numbers are cuRAND's own.
#include <curand.h>
#include <dlfcn.h>

#include "library_call.h"

struct curandGenerator_st : Listed<curandGenerator_st> {
  curandGenerator_t real = nullptr;  // Null once it is destroyed.
  bool is_for_host = false;
  cudaStream_t stream = nullptr;
  std::size_t calls = 0;
  curandStatus_t outcome = CURAND_STATUS_SUCCESS;  // Of the work that ran last.
};

namespace {

using Status = curandStatus_t;
using Generator = curandGenerator_t;

void* real_function(const char* name) {
  static void* const library = dlopen("libcurand.so.10", RTLD_NOW);
  void* const function = library != nullptr ? dlsym(library, name) : nullptr;
  if (function == nullptr) {
    tell_labrun("labrun_give_up",
                "labrun takes the numbers for %s from the toolkit's libcurand.so.10, and cannot "
                "load it. Install cuRAND, or run `labrun fetch-nvcc`.",
                name);
  }
  return function;
}

#define REAL(function) reinterpret_cast<decltype(&function)>(real_function(#function))

Status reported(const char* call, Status status) {
  const char* const reason =
      status == CURAND_STATUS_NOT_INITIALIZED
          ? "the generator was never made, or is destroyed. Check that its variable was set by "
            "curandCreateGenerator"
      : status == CURAND_STATUS_LENGTH_NOT_MULTIPLE
          ? "normal numbers come in pairs, and quasirandom ones in a multiple of their dimensions. "
            "Round the count up"
      : status == CURAND_STATUS_TYPE_ERROR ? "this type of generator does not have it"
                                           : "check its arguments";
  if (status != CURAND_STATUS_SUCCESS) {
    tell_labrun("labrun_report_bad_call", "cuRAND refuses this %s with status %d: %s.", call,
                int(status), reason);
  }
  return status;
}

bool is_live(Generator generator) {
  return curandGenerator_st::was_made(generator) && generator->real != nullptr;
}

template <class Function, class... Values>
Status pass_on(const char* call, Function function, Generator generator, Values... values) {
  return reported(call, is_live(generator) ? function(generator->real, values...)
                                           : CURAND_STATUS_NOT_INITIALIZED);
}

Status create(Generator* generator, curandRngType_t type, bool is_for_host) {
  *generator = new curandGenerator_st;
  (*generator)->is_for_host = is_for_host;
  return reported("curandCreateGenerator",
                  REAL(curandCreateGeneratorHost)(&(*generator)->real, type));
}

template <class Number, class Fill>
struct Generation {
  Generator generator;
  Number* first;
  std::size_t count;
  std::size_t
      call;  // The generator's state is not in the GPU's memory, so no two launches are alike.
  Fill fill;

  void run(Operands operands) const {
    void* const place = operands({"outputPtr", first, sizeof(Number), count, 1, 0, true});
    if (place != nullptr && generator->real != nullptr) {
      generator->outcome = fill(generator->real, static_cast<Number*>(place));
    }
  }
};

// Work runs as soon as it is started, unless it is captured. So its outcome is known on return.
template <class Function, class Number, class... Values>
Status generate(const char* call, Function function, Generator generator, Number* first,
                std::size_t count, Values... values) {
  if (!is_live(generator) || generator->is_for_host) {
    return pass_on(call, function, generator, first, count, values...);
  }
  const auto fill = [=](Generator real, Number* place) {
    return function(real, place, count, values...);
  };
  generator->outcome = CURAND_STATUS_SUCCESS;
  const Generation<Number, decltype(fill)> work{generator, first, count, generator->calls++, fill};
  return launch_work(call, generator->stream, work) == cudaSuccess
             ? reported(call, generator->outcome)
             : CURAND_STATUS_LAUNCH_FAILURE;
}

}  // namespace

#define PASS_ON(function, ...) pass_on(#function, REAL(function), __VA_ARGS__)
#define GENERATE(function, ...) generate(#function, REAL(function), __VA_ARGS__)

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

Status curandCreateGenerator(Generator* generator, curandRngType_t type) {
  return create(generator, type, false);
}
Status curandCreateGeneratorHost(Generator* generator, curandRngType_t type) {
  return create(generator, type, true);
}
Status curandDestroyGenerator(Generator generator) {
  const Status status = PASS_ON(curandDestroyGenerator, generator);
  if (status == CURAND_STATUS_SUCCESS) {
    generator->real = nullptr;
  }
  return status;
}
Status curandSetStream(Generator generator, cudaStream_t stream) {
  const auto set = [&](Generator) {
    generator->stream = stream;
    return CURAND_STATUS_SUCCESS;
  };
  return pass_on(__func__, set, generator);
}
Status curandSetPseudoRandomGeneratorSeed(Generator generator, unsigned long long seed) {
  return PASS_ON(curandSetPseudoRandomGeneratorSeed, generator, seed);
}
Status curandSetGeneratorOffset(Generator generator, unsigned long long offset) {
  return PASS_ON(curandSetGeneratorOffset, generator, offset);
}
// The dynamic ordering may be any that suits the card, and a generator on the host has none.
Status curandSetGeneratorOrdering(Generator generator, curandOrdering_t order) {
  return PASS_ON(curandSetGeneratorOrdering, generator,
                 order == CURAND_ORDERING_PSEUDO_DYNAMIC ? CURAND_ORDERING_PSEUDO_DEFAULT : order);
}
Status curandSetQuasiRandomGeneratorDimensions(Generator generator, unsigned dimensions) {
  return PASS_ON(curandSetQuasiRandomGeneratorDimensions, generator, dimensions);
}
Status curandGenerateSeeds(Generator generator) {
  return PASS_ON(curandGenerateSeeds, generator);
}

Status curandGenerate(Generator generator, unsigned* first, size_t count) {
  return GENERATE(curandGenerate, generator, first, count);
}
Status curandGenerateLongLong(Generator generator, unsigned long long* first, size_t count) {
  return GENERATE(curandGenerateLongLong, generator, first, count);
}
Status curandGenerateUniform(Generator generator, float* first, size_t count) {
  return GENERATE(curandGenerateUniform, generator, first, count);
}
Status curandGenerateUniformDouble(Generator generator, double* first, size_t count) {
  return GENERATE(curandGenerateUniformDouble, generator, first, count);
}
Status curandGenerateNormal(Generator generator, float* first, size_t count, float mean,
                            float deviation) {
  return GENERATE(curandGenerateNormal, generator, first, count, mean, deviation);
}
Status curandGenerateNormalDouble(Generator generator, double* first, size_t count, double mean,
                                  double deviation) {
  return GENERATE(curandGenerateNormalDouble, generator, first, count, mean, deviation);
}
Status curandGenerateLogNormal(Generator generator, float* first, size_t count, float mean,
                               float deviation) {
  return GENERATE(curandGenerateLogNormal, generator, first, count, mean, deviation);
}
Status curandGenerateLogNormalDouble(Generator generator, double* first, size_t count, double mean,
                                     double deviation) {
  return GENERATE(curandGenerateLogNormalDouble, generator, first, count, mean, deviation);
}
Status curandGeneratePoisson(Generator generator, unsigned* first, size_t count, double mean) {
  return GENERATE(curandGeneratePoisson, generator, first, count, mean);
}

// These give tables in the host's memory.
Status curandGetDirectionVectors32(curandDirectionVectors32_t* vectors[],
                                   curandDirectionVectorSet_t set) {
  return REAL(curandGetDirectionVectors32)(vectors, set);
}
Status curandGetDirectionVectors64(curandDirectionVectors64_t* vectors[],
                                   curandDirectionVectorSet_t set) {
  return REAL(curandGetDirectionVectors64)(vectors, set);
}
Status curandGetScrambleConstants32(unsigned** constants) {
  return REAL(curandGetScrambleConstants32)(constants);
}
Status curandGetScrambleConstants64(unsigned long long** constants) {
  return REAL(curandGetScrambleConstants64)(constants);
}
Status curandGetVersion(int* version) {
  return REAL(curandGetVersion)(version);
}

}  // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
