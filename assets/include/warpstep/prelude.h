/* Read before every file, as nvcc reads cuda_runtime.h. */
#pragma once

#define __CUDACC__ 1
