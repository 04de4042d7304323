#!/usr/bin/env bash
# Textures, the heap and graphs. Each program checks its own values, and then makes marked mistakes.
# shellcheck source=tests/native/running.sh
source "${BASH_SOURCE[0]%/*}/running.sh"

for program in textures.cu heap_and_graphs.cu; do
  expect_run 1 $program
  expect_equal "$printed" "done"
  expect_marked_findings $program
done
expect_text "$said" "Two nodes of a graph race"
