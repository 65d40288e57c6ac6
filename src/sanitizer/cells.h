/* The race detector's shadow memory: for each word of real memory, a cell that remembers a few
 * accesses to it. ThreadSanitizer has the same shape. */
#pragma once

#include "gpu/warp.h"

enum {
    LINE_WORDS = 32, /* What a warp takes at once. */
    LINE_BYTES = 4 * LINE_WORDS,
};

/* A logical clock. It counts the barriers, __syncwarps and fences of the whole run, from 1. */
typedef uint32_t Epoch;
/* A node of the graph of releases (happens_before.c), counted from 1; 0 for none. It stands for all
 * the accesses that it and its ancestors cover, as a vector clock would. */
typedef uint32_t ReleaseId;
/* A stamp in a pool (spill.h), counted from 1; 0 for none. */
typedef uint32_t SpillId;

typedef enum {
    STAMP_READ,
    STAMP_PEEK, /* A read that expects other threads' atomics. */
    STAMP_ATOMIC,
    STAMP_BLOCK_ATOMIC, /* Atomic only within its block. */
    STAMP_WRITE,
} StampKind;

/* Who accessed a word, where and when. */
typedef struct AccessStamp {
    Epoch epoch;    /* 0 for no access. */
    uint32_t block; /* Counted over all launches. */
    int pc;
    uint16_t thread;
    uint8_t kind;
    uint8_t bytes; /* A bit for each byte of the word. */
} AccessStamp;

static inline bool stamp_is_atomic(AccessStamp stamp)
{
    return stamp.kind == STAMP_ATOMIC || stamp.kind == STAMP_BLOCK_ATOMIC;
}

/* What is remembered of one 4-byte word. */
typedef struct ShadowCell {
    AccessStamp write;
    AccessStamp others[2]; /* The last read or atomic, and the earlier one most likely to race. */
    ReleaseId released;    /* What an atomic that reads the word learns. */
    SpillId spilled;       /* Further stamps, which few words need. */
} ShadowCell;
