#!/usr/bin/env bash
# A program prints the same on a GPU as on the simulator.
# shellcheck source=tests/native/running.sh
source "${BASH_SOURCE[0]%/*}/running.sh"

expect_run 0 older_calls.cu
expect_equal "$printed" 961

unset CUDA_VISIBLE_DEVICES
if ! "$labrun" run older_calls.cu --backend gpu >printed 2>said; then
  [[ $(<said) == *"there is no GPU"* ]] || fail "$(<said)"
  skip "there is no usable GPU"
fi
expect_equal "$(<printed)" 961
