/* The CUDA runtime. Its surface is CUDA C, in assets/include/warpstep/runtime.h, which unpacks
 * structs and fills in defaults; what needs the machine arrives here as a call with plain numbers.
 */
#pragma once

#include "system/state.h"

typedef struct RuntimeCall {
    const char *name; /* NULL ends a table. */
    CudaError (*run)(System *system, const uint64_t *arguments);
    bool needs_no_device; /* It works after a kernel's fault, and in a callback. */
} RuntimeCall;

extern const RuntimeCall allocation_calls[], copy_calls[], stream_calls[], device_calls[],
    function_calls[], pinning_calls[], texture_calls[], error_calls[];

typedef struct Event {
    Operation *marker; /* From the last time that it was recorded. */
    int device;
    bool has_no_timing, is_destroyed;
} Event;

/* A range that cudaHostRegister pinned. */
typedef struct Registration {
    Address start;
    uint64_t size;
    int64_t device; /* Wide, since padding would make equal heaps differ. */
} Registration;

typedef struct ErrorText {
    const char *text;
    Address address;
} ErrorText;

/* The values of cudaLimit, then the device's flags and its cache preference. */
enum { SETTING_COUNT = 9 };

typedef struct Runtime {
    uint64_t settings[SETTING_COUNT];
    ARRAY(Event) events;
    ARRAY(Address) allocations; /* For cudaDeviceReset to free. */
    ARRAY(Registration) registrations;
    ARRAY(ErrorText) error_texts;
    int *shared_limits; /* For each function: 1 + what cudaFuncSetAttribute allowed, or 0. */
    Stream *thread_streams[MAX_GPUS];
} Runtime;

/* As cudaMemcpyKind, whose bit 0 means "to the device" and bit 1 "from the device". */
enum { COPY_KIND_DEFAULT = 4 };

Runtime *runtime_new(Heap *heap);
const RuntimeCall *runtime_call_named(const char *name);

/* Writes a result through one of the call's pointers. */
CudaError give(System *system, Address to, const void *value, size_t size);
CudaError give_word(System *system, Address to, uint64_t value);
CudaError give_int(System *system, Address to, int value);

/* These refuse the call, and return NULL or the error, where what they are given does not exist. */
Stream *stream_of_handle(System *system, uint64_t handle);
CudaError check_device(System *system, int device);
const Function *function_at(System *system, Address address, FunctionKind kind);

/* Returns 0 where there is no room. */
Address runtime_allocate(System *system, MemoryKind kind, int device, uint64_t size);
void runtime_release_device(System *system, int device);
bool is_registered(const System *system, const Allocation *allocation);
/* Of a host's allocation, cudaHostRegister may have pinned only a part. */
bool is_pageable_at(const System *system, const Allocation *allocation, Address address);
/* The bytes from `address` to the end of the range that it was registered in, or UINT64_MAX. */
uint64_t registered_room(const System *system, Address address);
void unregister_for_device(System *system, int device);
CudaError runtime_copy(System *system, Stream *stream, const Shape *shape, int kind, CopyMode mode);
CudaError runtime_set_device(System *system, int device);
/* `device` is NONE for the host. */
CudaError runtime_prefetch(System *system, Stream *stream, Address address, uint64_t size,
                           int device);
uint64_t texture_of_argument(System *system, Address address, const ScriptArgument *argument);
