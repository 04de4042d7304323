#!/usr/bin/env bash
# Right programs print what they would on a GPU, and get no finding.
# shellcheck source=tests/native/running.sh
source "${BASH_SOURCE[0]%/*}/running.sh"

expect_run 7 ordinary.cu -DSCALE=3 -D 'GREETING="a, b; c"' -- --json 'two words' <<<100
expect_equal "$printed" "3 --json two words a, b; c
sum 10
p 2.5
launched
block 0 thread 0
block 0 thread 1
block 1 thread 0
block 1 thread 1"
expect_equal "$(<result.txt)" "900 100 42"
expect_equal "$(grep -c . said)" 1
expect_text "$said" "means nothing"

expect_run 1 several/{main.cpp,first.cu,second.cu} -I several/include --profile
expect_equal "$printed" "21 1"
expect_marked_findings several/second.cu
expect_text "$said" "several/include/shift.cuh · counted on the simulator"
expect_text "$said" "global stores: 2 requests, 12 sectors"
