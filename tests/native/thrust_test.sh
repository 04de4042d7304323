#!/usr/bin/env bash
# Thrust's algorithms, and so CUB's, give right answers and no finding of their own.
# shellcheck source=tests/native/running.sh
source "${BASH_SOURCE[0]%/*}/running.sh"

expect_run 1 thrust.cu
expect_equal "$printed" "10 50065021
280
10006"
expect_marked_findings thrust.cu
