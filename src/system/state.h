/* What the parts of system/ share. Nothing outside this folder includes it.
 *
 * The host puts operations into streams, and each operation and each host thread knows the next
 * cycle at which it needs attention. A cycle first serves those that are due, then runs the GPUs.
 * Everything in State lives in the heap, and so is rewound; what is in System alone is not. */
#pragma once

#include "gpu/fast.h"
#include "host/interpreter.h"
#include "sanitizer/footprints.h"
#include "system/errors.h"
#include "system/service.h"

/* Rows of bytes, as cudaMemcpy3D moves them. A plain copy is one row. */
typedef struct Side {
    Address address;
    uint64_t pitch, slice; /* From one row, and one plane, to the next. */
} Side;

typedef struct Shape {
    Side to, from; /* A fill has no `from`. */
    uint64_t width, height, depth;
} Shape;

typedef enum {
    OPERATION_MARKER, /* Only waits: an event, or what a synchronising call waits for. */
    OPERATION_TRANSFER,
    OPERATION_LAUNCH,
    OPERATION_PREFETCH,
    OPERATION_CALLBACK,
} OperationKind;

typedef enum { PHASE_QUEUED, PHASE_SETUP, PHASE_MOVING, PHASE_DRAINING, PHASE_DONE } Phase;

typedef struct Operation {
    Activity activity;
    OperationKind kind;
    Phase phase;
    int stream_device; /* A copy may be queued on one GPU and carried out by another. */
    int64_t serial;
    Past past;                       /* What the program has made sure of once this has ended. */
    Cycle arrives;                   /* When its command reaches the GPU. */
    Cycle due;                       /* NEVER while it waits for something else. */
    ARRAY(struct Operation *) after; /* What it waits for in other streams. */
    struct Operation *next;          /* In its stream. */
    struct Operation **engine;       /* What it must have to itself, or NULL. */

    union {
        struct {
            Shape shape;
            int symbol_device; /* Whose copy of a __device__ variable is meant. */
            uint8_t fill_value;
            bool is_inline, owns_source;
            double limit, rate; /* Bytes a cycle: on free links, and now. */
            double left;        /* Bytes, as of the last time that the links were shared out. */
            Cycle drain;        /* From the last byte's arrival to the end. */
        } transfer;
        struct {
            FastRun *fast;
            Cycle paged_until; /* When the last page that the fast driver touched arrives. */
            int64_t began_at;  /* The GPU's count of instructions when it started. */
            bool is_on_gpu;
        } launch;
        struct {
            int destination;
            uint64_t size;
        } prefetch;
        struct {
            int function;
            int argument_count;
            Argument arguments[3];
        } callback;
    };
} Operation;

typedef struct Stream {
    Operation *last;
    int device;
    int number; /* As the timeline shows it: 0 for a default stream. */
    int priority;
    bool is_non_blocking, is_destroyed;
} Stream;

enum { MAX_COPY_ENGINES = 3 };

typedef struct Device {
    System *system;
    Executor *executor;
    Gpu *gpu;
    Stream default_stream;
    Operation *engines[MAX_COPY_ENGINES]; /* What each is busy with. */
    Operation *memory_engine;             /* Likewise, for copies and fills within the device. */
    Operation *peer_copy;                 /* The last that all its later work must wait for. */
    CudaError sticky_error;
    uint64_t used_bytes;
    unsigned peers;        /* A bit for each GPU that it may reach directly. */
    Cycle estimated_until; /* How long launches on the fast driver have booked it. */
    Activity *migration;   /* The last batch of page faults. */
    Cycle migrating_until;
    double far_until[2]; /* How long its kernels' reads, and writes, have booked a link. */
} Device;

typedef struct HostThread {
    HostLane *lane;    /* NULL for a script. */
    double clock;      /* In cycles, since an instruction takes a fraction of one. */
    Operation *awaits; /* It is blocked until this ends. */
    bool is_running;
    bool has_call;    /* The lane stands at a call to the runtime, which is served at `clock`. */
    bool has_result;  /* The call is over but for its wait. */
    bool is_retrying; /* The call starts again after its wait. */
    bool has_waited;
    CudaError result;
} HostThread;

typedef struct ManagedRange {
    Address address;
    uint64_t size;
    ARRAY(Residency) pages; /* Up to the last one that was touched. */
} ManagedRange;

/* What timing has shown of launches with one kernel, shape and set of arguments. */
typedef struct Sample {
    const Function *kernel;
    uint64_t key;
    int64_t instructions;
    double cycles_per_instruction;
} Sample;

typedef struct State {
    Cycle now;         /* The last cycle that is complete; NONE at first. */
    bool is_mid_cycle; /* Some of the next one is done too. */
    bool is_stopping, has_ended;
    int exit_status;
    Fault fault;

    Memory *memory;
    bool has_far_memory; /* See watch_far_memory(). */
    Sanitizer *sanitizer;
    Operation *fast_launch; /* While the fast driver runs it. */
    Device devices[MAX_GPUS];
    int current_device;
    ARRAY(Stream *) streams;
    ARRAY(Operation *) front; /* The first unfinished operation of each stream. */
    int64_t operation_count;
    ARRAY(Activity *) activities;
    ARRAY(Run *) runs;
    ARRAY(Activity *) failures;
    ARRAY(Sample) samples;
    ARRAY(ManagedRange) managed;
    Cycle links_shared_at;

    HostThread host, callback_thread;
    HostThread *running_thread;
    Past host_past;        /* What the host knows to have ended. */
    Operation *callback;   /* The one that is running. */
    Activity *calling;     /* What the host's call in progress has started. */
    const char *call_name; /* Of that call. */
    Span call_span;
    CudaError last_error;
    int next_command;
    Address *buffer_addresses;
    struct Runtime *runtime;
    struct Libc *libc;

    int64_t host_instructions, fast_instructions, pieces, bytes_moved;
    size_t output_length;
    ARRAY(char) held_output; /* What kernels printed since the host last waited. */
    int journal_length;
    size_t journal_bytes;
} State;

/* What one of the program's traps calls: one of the two, or neither if the name is unknown. */
typedef struct Binding {
    const Service *service;
    const struct RuntimeCall *runtime_call;
} Binding;

struct System {
    SystemOptions options;
    const Machine *machine;
    Heap *heap;
    State *state;
    Binding *bindings;

    /* What has touched the outside. */
    Text output;
    size_t output_written;
    void (*before_output)(void);
    bool may_rewind; /* Else the journal keeps its last answer only. */
    ARRAY(Text) journal;
    struct OpenFiles *open_files;
};

/* The cycle being served. */
static inline Cycle this_cycle(const System *system)
{
    return system->state->now + 1;
}

static inline Device *current_device(const System *system)
{
    return &system->state->devices[system->state->current_device];
}

/* system.c */

void system_record_fault(System *system, const Fault *fault);
/* Stops the program if its memory is full. */
void system_check_memory(System *system, Span span);
/* Records a fault of the host's, and ends the run with this cycle. */
void system_stop(System *system, FaultKind kind, Span span, const char *format, ...) PRINTF_LIKE(4);
/* Work done so far, in units of about one timed instruction. */
int64_t system_work(const System *system);
int64_t system_instructions(const System *system);
/* Whether anything but the running kernels can still change memory. */
bool system_is_lively(const System *system);
/* Stops a GPU after its executor's fault, which every later call then reports. */
void device_fail(System *system, int device);

/* queue.c */

Stream *stream_new(System *system, int number);
void activity_begin(System *system, Activity *activity, ActivityKind kind, int device);
/* Puts a new operation at the end of `stream`, at the cost of `host_us` to the host. */
Operation *operation_add(System *system, Stream *stream, OperationKind kind, double host_us);
/* Shows it on the timeline, as the work of the host's call in progress. */
void operation_show(System *system, Operation *operation, ActivityKind kind);
void operation_follow(System *system, Operation *operation, Operation *earlier);
/* Makes it wait for the work that is in any stream of `device`. */
void follow_device(System *system, Operation *operation, int device);
void operation_serve(System *system, Operation *operation);
void operation_finish(System *system, Operation *operation, Cycle end);
/* The operation that needs attention first, or NULL. */
Operation *queue_earliest(const System *system);
/* The unfinished work that a wait for `stream`, or for all of `device`, would wait for, or NULL. */
Operation *stream_unfinished(System *system, Stream *stream);
Operation *device_unfinished(System *system, int device);

/* host.c */

void host_start(System *system);
void host_serve(System *system, HostThread *thread);
void host_spend(System *system, double microseconds);
/* Blocks the host, once its call returns, until `operation` has ended. Accepts NULL. */
void host_await(System *system, Operation *operation);
/* If `operation` is not NULL, blocks the host and has it make its call again afterwards. */
bool host_retry_after(System *system, Operation *operation);
void host_wake(System *system, const Operation *ended);
void host_end_call(System *system);
void callback_start(System *system, Operation *operation);
/* Fails the host's call in progress, as CUDA would, and returns `error`. */
CudaError refuse(System *system, CudaError error, const char *format, ...) PRINTF_LIKE(3);

/* script.c */

void script_start(System *system);
void script_serve(System *system);

/* stream_races.c */

/* From here on the host can count on `ended`, which may be NULL, or on a GPU's streams. */
void host_learn(System *system, const Operation *ended);
void host_learn_streams(System *system, int device, bool also_non_blocking);
/* Before the thread runs some of its code. */
void check_host_stretch(System *system, const HostThread *thread);
void check_launch_start(System *system, Operation *operation);
void check_launch_end(System *system, Operation *operation);
/* Just before it changes memory. */
void check_transfer(System *system, const Operation *operation);

/* transfer.c */

typedef enum { COPY_BLOCKING, COPY_ASYNC } CopyMode;

Shape shape_of_row(Address to, Address from, uint64_t bytes);
Address row_address(const Side *side, uint64_t y, uint64_t z);
/* These take ranges that lie inside live allocations. */
void copy_add(System *system, Stream *stream, const Shape *shape, CopyMode mode);
void fill_add(System *system, Stream *stream, const Shape *shape, uint8_t value);
void transfer_serve(System *system, Operation *operation);
/* NODE_HOST, or the GPU whose memory holds the allocation. */
int allocation_node(const System *system, const Allocation *allocation);
void peer_allow(System *system, int peer, bool is_allowed);
CudaError peer_enable(System *system, int peer);

/* bandwidth.c */

/* Call whenever a transfer starts or stops moving: it sets the cycle at which each will end. */
void links_share_out(System *system);
/* Call once kernels can reach memory outside their GPU: from then on each access is looked at. */
void watch_far_memory(System *system);

/* kernel.c */

/* Copies the launch's arguments. `shared_limit` is the most dynamic shared memory allowed. */
CudaError launch_add(System *system, Stream *stream, const Launch *launch, int shared_limit);
int launch_default_shared_limit(const GpuSpec *spec, const Function *kernel);
void launch_serve(System *system, Operation *operation);
/* After the GPUs have run: finishes the launches that have ended. */
void launches_collect(System *system);

/* estimate.c */

bool launch_is_worth_timing(const System *system, const Launch *launch);
/* Remembers a launch whose timed part has ended. */
void estimate_learn(System *system, const Run *run);
/* How long the blocks that `fast` has run would have added to `run`. */
Cycle estimate_cycles(const System *system, const Run *run, const FastRun *fast);

/* managed.c */

void managed_add(System *system, Address address, uint64_t size);
/* The cycle from which the pages are on `node`, which touches them at `now`. */
Cycle managed_touch(System *system, Address address, uint64_t size, int node, Cycle now);
void managed_touch_on_host(System *system, Address address, uint64_t size);
/* Puts the pages that nobody has touched on `node`, at no cost. */
void managed_populate(System *system, Address address, uint64_t size, int node);
void prefetch_add(System *system, Stream *stream, Address address, uint64_t size, int node);
void prefetch_serve(System *system, Operation *operation);

/* service.c */

void bindings_resolve(System *system);
/* Serves a trap that needs no waiting. False after a fault. */
bool service_run(System *system, int device, TrapRequest *request);
void output_release_held(System *system);
