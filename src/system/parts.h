/* How a System is put together, for the files of this folder that drive it.
 *
 * Each part below owns its state and calls only the parts before it: hardware, then streams and
 * libc, then runtime. None of them calls back up. It records when something is due, or that a
 * thread must wait, and the clock in system.c acts on that. */
#pragma once

#include "system/libc/libc.h"
#include "system/runtime/runtime.h"
#include "system/system.h"

/* What one of the program's traps calls: one of the two, or neither if the name is unknown. */
typedef struct TrapBinding {
    Service *service;
    const RuntimeCall *runtime_call;
} TrapBinding;

/* The context of one GPU's trap handler. */
typedef struct TrapSource {
    System *system;
    int device;
} TrapSource;

typedef struct ScriptPosition {
    int next_command;
    int current_command; /* The one that the host is in; NONE after the last. */
    Address *buffer_addresses;
} ScriptPosition;

struct System {
    SystemOptions options;
    TrapBinding *bindings; /* For each of the program's services. */
    TrapSource trap_sources[MAX_GPUS];
    Outside outside;
    struct Schedule *schedule; /* NULL unless the options ask to expose races. */

    /* What these point to is in the heap, and so is rewound. */
    Heap *heap;
    Hardware *hardware;
    Streams *streams;
    Libc *libc;
    Runtime *runtime;
    ScriptPosition *script; /* NULL where the host runs the program's main. */
};

/* traps.c */

/* Looks up the name of each trap once, and gives the GPUs their handler. */
void traps_bind(System *system);
/* Serves a trap that needs no waiting. False after a fault. */
bool service_run(System *system, int device, TrapRequest *request);

/* threads.c */

void host_start(System *system);
void callback_start(System *system, const StreamOperation *operation);
/* Does the next thing that the thread has to do: a stretch of its code, or a call. */
void host_serve(System *system, HostThread *thread);
/* Once the main thread's call to the runtime is over, with its wait. */
void host_end_call(System *system);

/* script_host.c */

void script_start(System *system);
/* Obeys the next command. */
void script_serve(System *system);
