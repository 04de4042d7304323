# shellcheck shell=bash
# What scripts/build and scripts/package build with. Expects $root and $log.

# use_environment CUDA_VERSION: makes it if need be, and sets $prefix, $cmake and $toolchain.
# shellcheck disable=SC2034
use_environment() {
  prefix=$("${root:?}/scripts/make-environment" "$1" "${log:?}") || return
  cmake=$prefix/bin/cmake
  # The -L finds the libstdc++ that the libraries need, which is newer than the compiler's own.
  # The environment's iconv.h hides the C library's, so its libiconv must be linked.
  toolchain=(-G Ninja "-DCMAKE_MAKE_PROGRAM=$prefix/bin/ninja" "-DCMAKE_PREFIX_PATH=$prefix"
    "-DCMAKE_CXX_COMPILER=$prefix/bin/$(uname -m)-conda-linux-gnu-g++"
    "-DCMAKE_EXE_LINKER_FLAGS=-L$prefix/lib" "-DCUDAToolkit_ROOT=$(echo "$prefix"/targets/*)"
    -DIconv_IS_BUILT_IN=OFF "-DLABRUN_ENVIRONMENT=$prefix")
}

# Each job is allowed 1.25 GB, since the largest unit takes nearly 1.2 GB to compile. WSL and
# containers often have more cores than their memory can serve.
job_count() {
  awk -v cores="$(nproc)" '/^MemTotal/ {
    fit = int($2 / 1.25e6)
    print fit < 1 ? 1 : fit < cores ? fit : cores
  }' /proc/meminfo
}
