#!/usr/bin/env bash
# The build and install that scripts/package makes, except that conda supplies the libraries.
set -euo pipefail

# CMake knows a toolkit that has no nvcc by this file.
toolkit=$(echo "${PREFIX:?}"/targets/*)
echo "CUDA Version ${cuda_version:?}.0" >"$toolkit/version.txt"

cmake -B build -G Ninja "-DCMAKE_PREFIX_PATH=$PREFIX" "-DCUDAToolkit_ROOT=$toolkit" \
  -DIconv_IS_BUILT_IN=OFF -DLABRUN_TESTS=OFF
cmake --build build --target labrun --parallel "${CPU_COUNT:-2}"
cmake --install build --prefix "$PREFIX" --strip
rm "$toolkit/version.txt"
