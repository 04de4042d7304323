#!/usr/bin/env bash
# cuBLAS against plain loops, and cuRAND's host API against its kernels.
# shellcheck source=tests/native/running.sh
source "${BASH_SOURCE[0]%/*}/running.sh"

status=0
"$labrun" run libraries.cu >printed 2>said || status=$?
if grep -qE 'this machine has no|cu(blas|rand).*No such file' said; then
  skip "this needs nvcc, g++, cuRAND, and the headers of cuBLAS."
fi
expect_equal "$status $(<printed)" "1 done"
expect_marked_findings libraries.cu
expect_text "$(<said)" "cublasSgemm reads \`A\` as 9 columns of 8 elements that start 8 apart"
