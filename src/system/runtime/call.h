/* What a call to the runtime is written with.
 *
 * To add a call, declare it with __trap__ in assets/include/warpstep/runtime/. Then write its
 * function in the file here that has its topic, and add a row to the table at that file's end. */
#pragma once

#include "system/runtime/runtime.h"

struct RuntimeCall {
    const char *name; /* As the trap names it. NULL ends a table. */
    /* Each argument is widened to 64 bits. A comment above the function lists them. */
    CudaError (*run)(Runtime *runtime, const uint64_t *arguments);
    bool needs_no_device; /* It works after a kernel's fault, and in a callback unless it waits. */
    bool waits;
};

/* One for each file of calls. */
extern const RuntimeCall allocation_calls[], attribute_calls[], copy_calls[], device_calls[],
    error_calls[], function_calls[], launch_calls[], pinning_calls[], stream_calls[],
    texture_calls[];

/* Fails the call in progress, as CUDA would, and returns `error`. The format is a Message's. It
 * gives the cause, which CUDA itself keeps quiet about. */
CudaError refuse(Runtime *runtime, CudaError error, const char *format, ...) PRINTF_LIKE(3);

/* Writes a result through one of the call's pointers. */
CudaError give(Runtime *runtime, Address to, const void *value, size_t size);
CudaError give_word(Runtime *runtime, Address to, uint64_t value);
CudaError give_int(Runtime *runtime, Address to, int value);

/* These refuse the call, and return NULL or the error, where what they are given does not exist. */
Stream *stream_of_handle(Runtime *runtime, uint64_t handle);
CudaError check_device(Runtime *runtime, int device);
const Function *function_at(Runtime *runtime, Address address, FunctionKind kind);

/* The most dynamic shared memory that a launch of `kernel` may ask for. */
int dynamic_shared_limit(const Runtime *runtime, const Function *kernel);
/* Frees all that the program allocated or registered while `device` was current. */
void runtime_release_device(Runtime *runtime, int device);
