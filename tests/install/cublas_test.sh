#!/usr/bin/env bash
# fetch-cublas, against a stand-in for micromamba.
# shellcheck source=tests/install/expectations.sh
source "${BASH_SOURCE[0]%/*}/expectations.sh"

export CALLS=$scratch/calls COLUMNS=1000
fetch=(env "PATH=$root/tests/install/fixtures/bin:$PATH" "$build/bin/labrun" fetch-cublas --out lib)

OFFLINE=1 expect_status 2 "${fetch[@]}"
expect_text "$errors" "Check that you are online"
expect_text "$errors" "Could not resolve host"
expect_equal "$(ls -A lib)" ""

expect_status 0 "${fetch[@]}"
expect_text "$(tail -n 1 calls)" "libcublas cuda-version=1"
expect_equal "$(find lib -mindepth 1 | sed 's/[0-9]*$//' | LC_ALL=C sort | xargs)" \
  "lib/libcublas.so. lib/libcublasLt.so."
