/* Races between whole launches and copies. Each leaves a footprint, which is compared with those
 * that the program put neither before nor after it, whether or not they happened to run at the
 * same time. Each line of the host's code leaves one too, in pinned and managed memory, while
 * there is work that the host has not waited for. */
#pragma once

#include "sanitizer/footprint.h"

/* Streams are the chains from 0 up. */
enum { HOST_CHAIN = -1 };

/* The footprints of one chain that something may yet race with, oldest first. */
typedef struct ChainHistory {
    ChainId chain;
    ARRAY(Footprint *) footprints;
    LogicalTime lost; /* Those up to this time were dropped for lack of room. */
} ChainHistory;

typedef struct OperationShadow {
    LogicalTime now;
    LogicalTime forgotten; /* Nothing can race with what is this old. */
    int64_t steps;         /* Beginnings and ends of footprints. */
    Cycle last_end;        /* Of an operation. */
    ARRAY(ChainHistory) histories;
    ARRAY(Footprint *) running;

    /* Of the host's thread that is running. */
    Footprint *callback;           /* NULL for the main thread, */
    VectorClock *host_past;        /* which has this past, */
    ARRAY(Footprint *) host_lines; /* and these footprints that are not compared yet. */
    bool host_is_signalling;       /* They hold polls and flags, rather than data. */
    bool host_can_race;
    bool is_busy; /* Some operation has not ended. */
    bool has_callbacks;
} OperationShadow;

/* The host asks for an operation: gives its time, and puts it and the host into its past. */
LogicalTime operation_called(Sanitizer *sanitizer, ChainId chain, bool is_callback,
                             VectorClock *past);
void past_join(Sanitizer *sanitizer, VectorClock *past, const VectorClock *other);

/* A launch's footprint is filled in as its blocks run, once it is its `observer_data`. */
Footprint *operation_begin(Sanitizer *sanitizer, const Actor *actor);
/* Compares it with those that have ended, and takes it over. */
void operation_end(Sanitizer *sanitizer, Footprint *footprint, Cycle now);
/* Drops the footprints that lie in all these pasts, which are those of all that is yet to end.
 * `oldest` is the time of the oldest operation among them. */
void operations_retire(Sanitizer *sanitizer, const VectorClock *const *pasts, int count,
                       LogicalTime oldest);
/* After a kernel's fault the calls that would wait return at once, so no order can be trusted. */
void operations_forget(Sanitizer *sanitizer);

/* Around a stretch of the host's code. `is_busy` says that some operation has not ended. */
void host_stretch_begin(Sanitizer *sanitizer, Footprint *callback, VectorClock *past, bool is_busy);
void host_stretch_end(Sanitizer *sanitizer);
/* For the bytes that the C library reads or writes at once. */
void host_stretch_add_bytes(Sanitizer *sanitizer, Span span, Address start, uint64_t size,
                            bool is_write);
/* Only while `host_can_race`. */
void host_stretch_add(Sanitizer *sanitizer, Span span, Use use, Address start, uint64_t size);
