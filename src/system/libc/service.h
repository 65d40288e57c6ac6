/* A service is a function that a simulated program reaches through a trap, and that never waits:
 * it is served at once, on the host or in a kernel. This is what a service can do to its caller. */
#pragma once

#include "system/hardware/hardware.h"

typedef struct Libc Libc;

typedef struct ServiceCall {
    Hardware *hardware;
    Libc *libc;
    TrapRequest *request; /* Its arguments and result; a float is its bit pattern. */
    int device;           /* The calling GPU, or the host's current one. */
} ServiceCall;

typedef void Service(ServiceCall *call);

/* The caller's memory, as the host or the calling lane sees it. On a bad address these stop the
 * program with a fault and return false. */
bool service_read(ServiceCall *call, Address from, void *bytes, uint64_t size);
bool service_write(ServiceCall *call, Address to, const void *bytes, uint64_t size);
/* Tells the race detector of bytes that are reached in some other way than those two. */
void service_note_access(ServiceCall *call, Address start, uint64_t size, bool is_write);
bool service_read_string(ServiceCall *call, Address from, Text *out);
/* A read for which the bytes need not have been written. Those of them that then matter, as an
 * array of whatever the call's first argument points to, are named with the second. */
bool service_fetch(ServiceCall *call, Address from, void *bytes, uint64_t size);
void service_use_buffer(ServiceCall *call, Address start, uint64_t size);

void service_fault(ServiceCall *call, FaultKind kind, const char *format, ...) PRINTF_LIKE(3);
void service_exit(ServiceCall *call, int status);

/* The host's simulated clock, and charging it for work that a service stands for. */
double service_microseconds(ServiceCall *call);
void service_spend(ServiceCall *call, double microseconds);
