/* The functions that a simulated program reaches through a trap: the C library. */
#pragma once

#include "system/system.h"

typedef struct ServiceCall {
    System *system;
    TrapRequest *request; /* Its arguments and result; a float is its bit pattern. */
    int device;           /* The calling GPU, or the host's current one. */
} ServiceCall;

typedef struct Service {
    const char *name; /* NULL ends a table. */
    void (*run)(ServiceCall *call);
} Service;

extern const Service libc_services[];

/* The C library's own state, such as rand()'s. It is defined in libc/, and lives in the heap. */
struct Libc *libc_new(Heap *heap);
struct Libc *service_libc(ServiceCall *call);

/* The caller's memory, as the host or the calling lane sees it. On a bad address these stop the
 * program with a fault and return false. */
bool service_read(ServiceCall *call, Address from, void *bytes, uint64_t size);
bool service_write(ServiceCall *call, Address to, const void *bytes, uint64_t size);
bool service_read_string(ServiceCall *call, Address from, Text *out);
Memory *service_memory(ServiceCall *call);

void service_fault(ServiceCall *call, FaultKind kind, const char *format, ...) PRINTF_LIKE(3);
void service_exit(ServiceCall *call, int status);
/* A kernel's output is held back until the host next waits for the GPU, as in CUDA. */
void service_output(ServiceCall *call, OutputStream stream, const char *bytes, size_t length);

/* The host's simulated clock, and charging it for work that a service stands for. */
double service_microseconds(ServiceCall *call);
void service_spend(ServiceCall *call, double microseconds);

/* Whatever touches the outside happens once. The first time, this calls `touch`, which appends
 * what it learnt to `answer`; a replay gets the same answer from the journal. The answer lasts
 * until the next call. */
const Text *service_journal(ServiceCall *call, void (*touch)(void *context, Text *answer),
                            void *context);
/* Open files, which belong to the first run and are not rewound. Defined in libc/. */
struct OpenFiles **service_open_files(ServiceCall *call);
void open_files_free(struct OpenFiles *files);
