#!/usr/bin/env bash
# An environment is made once, and again only if it was left unfinished or has been moved.
# shellcheck source=tests/install/expectations.sh
source "${BASH_SOURCE[0]%/*}/expectations.sh"

export CALLS=$scratch/calls PATH=$root/tests/install/fixtures/bin:$PATH
mkdir checkout
cp -r "$root/scripts" checkout

OFFLINE=1 expect_status 2 checkout/scripts/make-environment 12.8
expect_equal "$output" ""
expect_text "$errors" "Could not resolve host"
expect_text "$errors" "Check that you are online"

expect_status 0 checkout/scripts/make-environment 12.8
expect_equal "$output" "$scratch/checkout/.environment/cuda-12.8"
expect_text "$(tail -n 1 calls)" "cuda-version=12.8"
# cuBLAS comes only as headers, without the library that they depend on.
expect_equal "$(grep cublas calls | grep -c -v -e --no-deps)" 0

expect_status 0 checkout/scripts/make-environment 12.8
expect_equal "$(wc -l <calls)" 3

mv checkout moved
expect_status 0 moved/scripts/make-environment 12.8
expect_equal "$(wc -l <calls)" 5

mv moved "with spaces"
expect_status 0 "with spaces/scripts/make-environment" 12.8
expect_equal "$output" "$HOME/.cache/labrun/environment/cuda-12.8"
