// Stands in for the headers of cuBLAS and its like: what they bring along that a kernel may use.
#pragma once

#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
