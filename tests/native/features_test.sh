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
expect_equal "$(grep -o '[0-9] -> [0-9]' graph.dot | xargs)" "0 -> 1 1 -> 2 2 -> 3 3 -> 4"
