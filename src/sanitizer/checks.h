/* The inside of the sanitizer. */
#pragma once

#include "sanitizer/footprints.h"
#include "sanitizer/hooks.h"

enum {
    MAX_FINDINGS = 100, /* Nobody reads more, and each new one is compared with all. */
    /* A byte's state is 1 + the index of its origin, plus these two marks. */
    MAX_ORIGINS = 62,
    BYTE_CUT = 64,      /* Masked or shifted out of its word; with the next, only some bits were. */
    BYTE_DERIVED = 128, /* Computed with. */
    MAX_ACCESS_BYTES = 8 * MAX_VECTOR,
    HOST_LINES = 16, /* That are remembered until the work which they may race with has ended. */
    LINE_WORDS = 32, /* What a warp takes at once. */
    LINE_BYTES = 4 * LINE_WORDS,
};

/* Counts the barriers, __syncwarps and fences of the whole run, from 1. */
typedef uint32_t Epoch;
/* A node of the graph of releases, counted from 1; 0 for none. */
typedef uint32_t Knowledge;

typedef enum {
    STAMP_READ,
    STAMP_PEEK, /* A read that expects other threads' atomics. */
    STAMP_ATOMIC,
    STAMP_WRITE,
} StampKind;

/* Who accessed a word, where and when. */
typedef struct Stamp {
    Epoch epoch;    /* 0 for no access. */
    uint32_t block; /* Counted over all launches. */
    int pc;
    uint16_t thread;
    uint8_t kind;
    uint8_t bytes; /* A bit for each byte of the word. */
} Stamp;

/* What is remembered of one 4-byte word. */
typedef struct Cell {
    Stamp write;
    Stamp others[2];    /* The last read or atomic, and the earlier one most likely to race. */
    Knowledge released; /* What an atomic that reads the word learns. */
} Cell;

/* A thread's fence, or (with no epoch of its own to cover) the union of two nodes. */
typedef struct Release {
    Epoch made;
    Knowledge parents[2];
    uint32_t block, thread;
    Epoch thread_epoch, warp_epoch, block_epoch; /* It covers their accesses before these. */
    int is_block_wide;                           /* It orders nothing for other blocks. */
    uint32_t visit;
} Release;

typedef struct ThreadChecks {
    Knowledge known, last_acquired;
    Knowledge fenced;   /* What its next atomic publishes. */
    Epoch warp_epoch;   /* Of its last __syncwarp. */
    int work_pc;        /* Just after its last access, trap or test since a barrier; 0 for none. */
    int work_kernel_pc; /* Where the kernel itself then stood. */
} ThreadChecks;

typedef struct WarpChecks {
    Epoch epoch;     /* Of the last __syncwarp of all its lanes. */
    Epoch *partial;  /* [lane][other]: the last that ordered the two. NULL before the first. */
    LaneMask judged; /* Lanes that are known to have ended. */
} WarpChecks;

typedef struct BlockChecks {
    uint32_t serial, launch_serial; /* Its own number, and that of its launch's first block. */
    uint32_t launch_blocks;
    Epoch epoch;                   /* Of its last barrier. */
    bool has_fenced, has_acquired; /* Since then. */
    Knowledge known, fenced;
    ThreadChecks *threads;
    WarpChecks *warps;
    Cell *cells;
    uint8_t *states;
} BlockChecks;

/* A place that produced a meaningless value. It becomes a finding once the value matters. */
typedef struct Origin {
    const Instruction *instruction;
    Finding finding;
    bool is_reported;
} Origin;

typedef struct LaunchSerial {
    int launch;
    uint32_t serial;
} LaunchSerial;

struct Sanitizer {
    Heap *heap;
    const Program *program;
    Memory *memory;
    ARRAY(Finding) findings;
    Origin origins[MAX_ORIGINS];
    int origin_count;

    Epoch epoch;
    int live_blocks;
    ARRAY(LaunchSerial) launches; /* Those that may still be running. */
    uint32_t next_serial;
    ARRAY(Release) releases;
    Knowledge forgotten; /* Nodes up to this belong to launches that have ended. */
    uint32_t visit;
    ARRAY(Knowledge) pending;
    uint64_t cell_bytes;

    Footprint *footprints[PAST_OPERATIONS]; /* Of operations that have ended, by their number. */
    Footprint *host_footprints[HOST_LINES]; /* The latest, in a ring. */
    int next_host_footprint;
    Past host_past;
    Cycle last_end;   /* Of an operation. */
    uint64_t excuses; /* Calls of footprints_excuse(). */
};

/* One lane's access, as the checks see it. */
typedef struct Spot {
    Address address;
    const uint8_t *bytes; /* NULL for zeros. */
    uint8_t *states;      /* NULL where all have `state`. */
    int state;
    Cell *cells; /* NULL where no other thread can reach it. */
} Spot;

ALWAYS_INLINE bool is_all_written(const Op *op, const Spot *spot)
{
    uint32_t states = spot->state;
    if (spot->states && op->access_bytes == 4)
        memcpy(&states, spot->states, 4);
    else if (spot->states)
        for (int i = states = 0; i < op->access_bytes; i++)
            states |= spot->states[i];
    return states == BYTE_WRITTEN;
}

/* The first state in a shadow that is not BYTE_WRITTEN, if any. */
static inline int first_state(uint64_t shadow)
{
    return shadow ? (int)(shadow >> (__builtin_ctzll(shadow) & ~7) & 0xff) : BYTE_WRITTEN;
}

/* bytes.c */
typedef struct Tracked {
    uint64_t value, shadow;
} Tracked;
uint64_t shadow_of_moved_bytes(const Instruction *instruction, Tracked a, Tracked b);

/* footprints.c */
void leave_footprint(const Step *step, const Op *op, const Effect *effect, const Spot *spots);

/* findings.c */
Finding finding_at(const Executor *executor, const Warp *warp, int lane, FindingKind kind,
                   Span span);
/* Whether it is worth putting into words: each is told once, however many threads meet it. */
bool finding_is_new(const Sanitizer *sanitizer, const Finding *finding);
/* Copies a finding with its message into the heap. */
void finding_keep(Sanitizer *sanitizer, Finding *to, const Finding *from, const char *message);
/* Adds it, if it is new, and frees the message. */
void finding_add(Sanitizer *sanitizer, const Finding *finding, Text *message);
/* Appends "thread 3 of block 0 reads tile[t + 1] at index 4". */
void describe_thread_access(const Executor *executor, const Block *here, uint64_t block, int thread,
                            const Instruction *instruction, bool is_write, Address address,
                            Text *out);
/* As the source view numbers it: code inside a lesson counts from its own first line. */
int span_line(Span span);

/* races.c */
void stored_bytes(const Step *step, const Op *op, int lane, uint8_t *bytes);
void check_races(Step *step, const Op *op, const Effect *effect, const Spot *spots);
/* For a warp that takes a whole line, whose cell holds what its first word's would. False, with
 * nothing changed, where the words need a look of their own. */
bool check_line(Step *step, const Op *op, const Effect *effect, Cell *line);
/* Turns lines' cells into those of their words. */
void spread_lines(const Cell *lines, int count, Cell *words);

/* ordering.c */
/* Whether barriers and __syncwarps alone put `earlier` before what `thread` does now. */
ALWAYS_INLINE bool is_plainly_ordered(const BlockChecks *block, int warp_shift, Stamp earlier,
                                      unsigned thread)
{
    if (earlier.block != block->serial)
        return earlier.epoch == 0 || earlier.block - block->launch_serial >= block->launch_blocks;
    if (earlier.epoch < block->epoch || earlier.thread == thread)
        return true;
    if ((earlier.thread ^ thread) >> warp_shift)
        return false;
    const WarpChecks *warp = &block->warps[thread >> warp_shift];
    unsigned last = (1u << warp_shift) - 1;
    return earlier.epoch < warp->epoch ||
           (warp->partial &&
            earlier.epoch < warp->partial[(thread & last) << warp_shift | (earlier.thread & last)]);
}
/* Whether fences and atomics do. */
bool is_ordered_by_release(const Executor *executor, const BlockChecks *block, Stamp earlier,
                           int thread);
void order_fence(Executor *executor, const Warp *warp, LaneMask lanes, Fence scope);
void order_acquire(Sanitizer *sanitizer, BlockChecks *block, int thread, const Cell *cell);
void order_release(Sanitizer *sanitizer, BlockChecks *block, int thread, Cell *cell);
void order_barrier(Executor *executor, const Block *block);
void order_warp_barrier(Executor *executor, const Warp *warp, const Meeting *meeting);

/* values.c */
void follow_access(Step *step, const Op *op, const Effect *effect, const Spot *spots);
/* For a copy, whose bytes go from memory to memory. */
void follow_copy(const Op *op, const Effect *effect, const Spot *from, const Spot *to);
void follow_registers(Step *step, const Op *op, const Effect *effect);
void follow_shuffle(Executor *executor, const Warp *warp, const Meeting *meeting);
