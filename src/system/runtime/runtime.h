/* The CUDA runtime. Its surface is CUDA C, in assets/include/warpstep/runtime.h, which unpacks
 * structs and fills in defaults; what needs the machine arrives here as a call with plain numbers.
 * A call checks its arguments as CUDA does, and leaves the work to streams/.
 *
 * This header is for the host that makes the calls. To add one, see call.h. */
#pragma once

#include "memory/texture.h"
#include "system/streams/transfer.h"

typedef struct Event {
    StreamOperation *marker; /* From the last time that it was recorded. */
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
    Hardware *hardware;
    Streams *streams;
    const Machine *machine;

    const char *call_name; /* Of the call in progress. */
    CudaError last_error;
    ARRAY(Activity *) failures;
    ARRAY(ErrorText) error_texts;

    uint64_t settings[SETTING_COUNT];
    uint64_t used_bytes[MAX_GPUS];
    ARRAY(Address) allocations; /* For cudaDeviceReset to free. */
    ARRAY(Registration) registrations;
    ARRAY(Event) events;
    Stream *thread_streams[MAX_GPUS]; /* What cudaStreamPerThread stands for. */
    int *shared_limits; /* For each function: 1 + what cudaFuncSetAttribute allowed, or 0. */
} Runtime;

typedef struct RuntimeCall RuntimeCall;

/* Lives in the hardware's heap. */
Runtime *runtime_new(Streams *streams);
/* NULL if there is none. */
const RuntimeCall *runtime_call_named(const char *name);
/* Makes the call for the running thread. Afterwards the streams' HostOrder says whether the thread
 * has to wait before it gets the result, or has to make the call again. */
CudaError runtime_serve(Runtime *runtime, const RuntimeCall *call, const TrapRequest *request);

/* As cudaMemcpyKind. The first four are made of two bits. */
enum { COPY_KIND_TO_DEVICE = 1, COPY_KIND_FROM_DEVICE = 2, COPY_KIND_DEFAULT = 4 };

/* The calls that a script makes too, which has no lane to pass arguments in. */

/* Returns 0 where there is no room. */
Address runtime_allocate(Runtime *runtime, MemoryKind kind, int device, uint64_t size);
CudaError runtime_copy(Runtime *runtime, Stream *stream, const CopyShape *shape, int kind,
                       CopyMode mode);
/* `shared_limit` is the most dynamic shared memory allowed. */
CudaError runtime_launch(Runtime *runtime, Stream *stream, const Launch *launch, int shared_limit);
/* `device` is NONE for the host. */
CudaError runtime_prefetch(Runtime *runtime, Stream *stream, Address address, uint64_t size,
                           int device);
CudaError runtime_set_device(Runtime *runtime, int device);
CudaError runtime_enable_peer(Runtime *runtime, int peer);
/* Returns the object's handle, or 0 if its format is refused. */
uint64_t runtime_create_texture(Runtime *runtime, const Texture *texture);
