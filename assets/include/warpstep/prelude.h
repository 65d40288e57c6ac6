/* Read before every file, as nvcc reads cuda_runtime.h. These words tie a declaration to the
 * machine:
 *
 *   __instruction__("atom.add.s32")  a call is this one instruction; the arguments are its operands
 *   __trap__, __trap__("name")       a call is served by the simulated system (src/system/)
 *   __special__("threadIdx")         the machine supplies this variable's value
 *   __unsupported__("...")           a use is refused with this sentence
 *   __known__("initializer_list")    the front end treats it specially (src/compiler/ast/)
 *
 * Every compilation reads all of this, so it is kept short. */
#pragma once

#define __cplusplus 201703L
#define __STDC_HOSTED__ 1
#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __WARPSTEP__ 1
#define __GNUC__ 12
#define __GNUC_MINOR__ 2
#define __GNUG__ 12
#define __GXX_EXPERIMENTAL_CXX0X__ 1
#define __EXCEPTIONS 1
#define __cpp_exceptions 199711L
#define __linux__ 1
#define __unix__ 1
#define __LP64__ 1
#define __CHAR_BIT__ 8
#define __INT_MAX__ 0x7fffffff
#define __LONG_MAX__ 0x7fffffffffffffffL
#define __SIZEOF_SHORT__ 2
#define __SIZEOF_INT__ 4
#define __SIZEOF_LONG__ 8
#define __SIZEOF_LONG_LONG__ 8
#define __SIZEOF_POINTER__ 8
#define __SIZE_TYPE__ unsigned long
#define __PTRDIFF_TYPE__ long
#define __INT8_TYPE__ signed char
#define __INT16_TYPE__ short
#define __INT32_TYPE__ int
#define __INT64_TYPE__ long
#define __INTPTR_TYPE__ long
#define __UINT8_TYPE__ unsigned char
#define __UINT16_TYPE__ unsigned short
#define __UINT32_TYPE__ unsigned int
#define __UINT64_TYPE__ unsigned long
#define __UINTPTR_TYPE__ unsigned long
#define __STDCPP_DEFAULT_NEW_ALIGNMENT__ 16
#define __extension__
#define __null 0L
#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__
#define __DATE__ "Jan  1 2025" /* A run is the same on every day. */
#define __TIME__ "00:00:00"
#define __has_include(name) 0 /* Defined only so that #ifdef finds it. */
#define __has_attribute(name) 0
#define __has_builtin(name) 0
#define __has_cpp_attribute(name) 0

/* NVIDIA's samples ask for these before they define checkCudaErrors and its kin. */
#define __CUDA_RUNTIME_H__
#define __DRIVER_TYPES_H__

#define __align__(bytes) __attribute__((aligned(bytes)))
#define __mnemonic__(words) __instruction__(#words)
#define __device_inline__ __device__ __forceinline__
#define __both__ __host__ __device__
#define __both_inline__ __host__ __device__ __forceinline__

/* A container's check of an index, which only the sanitizer's code has. */
#ifdef __INSTRUMENTED__
__both__ void __check_index(unsigned long index, unsigned long size) __instruction__("bound.size.u64");
#else
#define __check_index(index, size)
#endif

/* The headers of C that come with cuda_runtime.h. */
#include <assert.h>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <limits.h>

#include "warpstep/exceptions.h"
#include "warpstep/vector_types.h"

#include "warpstep/atomics.h"
#include "warpstep/intrinsics.h"
#include "warpstep/packed.h"
#include "warpstep/rounding.h"
#include "warpstep/statistics.h"
#include "warpstep/threads.h"

#include "warpstep/runtime.h"
