#!/usr/bin/env bash
# Mistakes are found at their lines, and CUDA's calls return what they would on a GPU.
# shellcheck source=tests/native/running.sh
source "${BASH_SOURCE[0]%/*}/running.sh"

expect_run 1 mistakes.cu
expect_marked_findings mistakes.cu
expect_equal "$printed" "overrun: cudaSuccess
total: 32
peek: cudaErrorInvalidConfiguration
launch: cudaErrorInvalidConfiguration
cleared: cudaSuccess
copy: cudaErrorInvalidValue
huge: cudaErrorMemoryAllocation
free: cudaErrorInvalidValue
early: 3
not yet: cudaSuccess
wait: cudaErrorIllegalAddress
sticks: cudaErrorIllegalAddress
stays: cudaErrorIllegalAddress
reset: cudaSuccess
assert: device-side assert triggered
again: cudaErrorIllegalAddress"

# Debian's nvcc, like many, is a script that starts the real one.
if real=$(command -v nvcc); then
  mkdir -p wrapped/bin
  printf '#!/bin/sh\nexec "%s" "$@"\n' "$real" >wrapped/bin/nvcc
  chmod +x wrapped/bin/nvcc
  PATH=$PWD/wrapped/bin:$PATH expect_run 1 mistakes.cu
  expect_marked_findings mistakes.cu
fi

expect_run 1 repeats.cu
expect_marked_findings repeats.cu
expect_equal "$printed" "0 0 0 0 0 0 0 0 0 9 0 0 0 0 0 0 0 0 0 16 ...... 20"

expect_run 139 crash.cu
expect_marked_findings crash.cu
expect_equal "$printed" before

expect_run 1 several/{main.cpp,first.cu,second.cu} -Iseveral/include
expect_marked_findings several/second.cu
expect_equal "$printed" "21 1"

# The README shows just what this prints.
cd "$root"
COLUMNS=100 expect_status 1 "$labrun" run docs/examples/letters.cu
expect_text "$(<README.md)" "$(head -n 3 <<<"$errors")"
