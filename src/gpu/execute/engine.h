/* The inside of an executor: decoded instructions, registers and calls.
 *
 * Every operand is a row: one 32-bit word for each of 32 lanes. A register is a row, and so is a
 * constant, repeated once and for all when its function is decoded. An instruction is then a short
 * loop over rows, which the C compiler turns into vector instructions. A 64-bit value takes two
 * neighbouring rows. A narrow warp leaves lanes unused, and one of 64 runs in two halves. */
#pragma once

#include "gpu/warp.h"
#include "isa/operations.h"
#include "memory/region.h"

enum {
    ROW_LANES = 32,
    ROW_BYTES = ROW_LANES * sizeof(uint32_t),
    /* A real GPU's default stack holds 1 KiB a thread, so its recursion ends far sooner. */
    MAX_CALL_DEPTH = 1024,
    MAX_TRAP_ARGUMENTS = 32, /* Variadic services take the rest by address. */
};

typedef uint32_t RowMask;

/* The rows of BANK_BLOCK are the specials, then the kernel's arguments. */
typedef enum { BANK_REGISTERS, BANK_CONSTANTS, BANK_BLOCK, BANK_COUNT } Bank;
enum { SPECIAL_ROWS = SPECIAL_WARP_SIZE + 1 };

typedef struct RowRef {
    Bank bank;
    uint32_t word; /* Of lane 0. */
} RowRef;

typedef struct Op Op;
typedef struct Step Step;

/* Computes every lane of a row. The result may be one of the operands. */
typedef void RowLoop(uint32_t *result, const uint32_t *a, const uint32_t *b, const uint32_t *c);
/* Executes an instruction for some lanes of the step's half. False after a fault. */
typedef bool RowHandler(Step *step, Op *op, RowMask lanes);

/* What a loop's body does, in itself or in what it calls. */
enum {
    TRAIT_READS = 1, /* Depends on other threads: loads what they can write, or waits for them. */
    TRAIT_POLLS = 2, /* Reads volatile memory or uses atomics: it may be meant to wait. */
};

/* A decoded instruction. */
struct Op {
    RowLoop *loop;       /* NULL unless it is plain arithmetic. */
    RowHandler *handler; /* NULL for what changes a warp's paths. */
    RowRef operands[INLINE_OPERANDS];
    int results[INLINE_RESULTS]; /* Words of BANK_REGISTERS, like the guard. */
    int guard;
    int result_rows;
    const Instruction *instruction;

    /* Its first access. The second, which a copy reads, is decoded as an Op of its own with its
     * address as operands[0], so that all code for accesses serves both. */
    Op *source;
    int access; /* Which of the instruction's this is. */
    AccessMode mode;
    int64_t offset;
    Address window;        /* What a 32-bit address is an offset in. */
    bool has_wide_address; /* Its upper half counts. */
    int shape_slot;
    bool shares_shape; /* With the access that used the slot last, if that has just run. */
    int element_bytes, access_bytes;
    /* The rows that a load fills or a store empties, in the order of their bytes. */
    int piece_count, piece_bytes;
    RowRef pieces[2 * MAX_VECTOR];
    uint32_t shared_start, shared_end; /* The variable that a shared access must stay in. */
    uint32_t local_start, local_end;   /* Likewise in the frame; 0 and 0 for none. */
    Region *region;                    /* The one that it used last. */

    int traits;        /* Of the loop that a backward branch closes. */
    RowRef *arguments; /* The further operands and results, as in Instruction. */
    int *more_results;
};

/* A value that has a row of its own, filled in when a call or a block starts. */
typedef struct Prepared {
    int key; /* An offset in the frame or among the kernel's arguments. */
    int rows;
    int word;
} Prepared;

typedef ARRAY(Prepared) PreparedList;

/* A decoded function. */
typedef struct Routine {
    const Function *function;
    Op *ops; /* From its first pc on; NULL until it first runs. */
    ARRAY(uint32_t) constants;
    PreparedList frame_addresses, parameters;
    int register_rows, block_rows;
    int traits;
    bool traits_are_known;
} Routine;

typedef struct Call {
    struct Call *caller;
    Routine *routine;
    uint32_t *registers; /* Half after half. */
    uint32_t *shadows;   /* The sanitizer's: a state for each byte of the registers, or NULL. */
    LaneMask lanes;      /* Those that have not yet returned from it. */
    int call_pc;
    int depth;
    int frame; /* Its offset in local memory. */
} Call;

/* Watches a warp's loops, to tell work from waiting and waiting from being stuck. */
typedef struct LoopWatch {
    uint64_t changes_seen;
    uint64_t trips, quiet_trips; /* In all, and since memory last changed. */
    uint64_t saved_state;        /* A hash of the warp at an earlier quiet trip. */
    struct {
        const Instruction *instruction; /* The branch that closes it. */
        int depth;
        int traits; /* Of the inner loops too. */
    } loop;         /* The outermost that it has gone round of late. */
    int impatience;
    bool is_idle;    /* Proven: it repeats itself until someone else writes to memory. */
    bool is_waiting; /* Tells the fast driver to run something else. */
} LoopWatch;

enum { INLINE_PATHS = 4 };

typedef struct WarpCore {
    Call root;
    uint8_t *local;         /* Lane after lane. */
    uint8_t *local_shadows; /* The sanitizer's, or NULL. */
    int local_stride;
    bool is_parked; /* At a barrier, or ended. */
    LoopWatch watch;
    Path inline_paths[INLINE_PATHS];
} WarpCore;

typedef struct BlockCore {
    size_t bytes; /* Of the one allocation that holds the block and its warps. */
    uint32_t *rows;
    int unparked_warps;
    int arrived, arrived_true;  /* Threads at the barrier, and those whose condition holds. */
    struct BlockChecks *checks; /* The sanitizer's. */
} BlockCore;

/* The loops over rows, compiled for one kind of CPU. */
typedef struct RowLoops {
    RowLoop *operations[OPERATION_COUNT];
    void (*blend)(uint32_t *to, const uint32_t *from, RowMask lanes);
    RowMask (*true_lanes)(const uint32_t *row);
} RowLoops;

typedef struct AccessHandlers {
    RowHandler *load, *store;
    RowHandler *load_shared_words, *store_shared_words;
} AccessHandlers;

/* Cheap counts, from which the fast driver estimates time. */
typedef struct Tally {
    int64_t requests, global_requests, global_sectors, atomic_lanes;
} Tally;

typedef struct Engine {
    Routine *routines;
    const RowLoops *loops;
    const AccessHandlers *accesses;
    int halves;
    bool is_fast;       /* The fast driver is running. */
    Cycle clock_offset; /* It has no clock, so clock() counts its instructions instead. */
    uint64_t changes;   /* Goes up with whatever could end a wait: a store, a trap, a new block. */
    int64_t live_warps;
    int64_t idle_trips; /* Round idle loops, since any warp last went round another. */
    Tally tally;
} Engine;

/* Where the lanes of an access lie, as distances in bytes from the first one's address. */
typedef struct Shape {
    _Alignas(32) int32_t distances[ROW_LANES];
    int64_t least, most;
    uint32_t bits; /* Of all distances together, to check their alignment. */
    uint32_t flags;
} Shape;

/* The last slot is for accesses that share with none. */
enum { SHARED_SHAPES = 4, SCRATCH_SHAPE = SHARED_SHAPES };

/* What executing one path's instructions needs at hand. */
struct Step {
    uint32_t *banks[BANK_COUNT];
    Executor *executor;
    Engine *engine;
    Warp *warp;
    Call *call;
    Effect *effect; /* NULL unless someone wants it. */
    int first_lane; /* Of the half. */
    RowMask whole;  /* With these lanes, a result can overwrite its whole row. */
    unsigned known_shapes;
    Shape shapes[SHARED_SHAPES + 1];
};

/* Lanes that take part in one shuffle, vote or __syncwarp. The arrays hold only for `lanes`. */
typedef struct Meeting {
    Opcode op;
    LaneMask lanes;
    LaneMask missing; /* Alive and named, but they never came. */
    const Path *paths[MAX_LANES];
    LaneMask masks[MAX_LANES];
    uint64_t values[MAX_LANES];
    int sources[MAX_LANES]; /* Of a shuffle. */
} Meeting;

/* x86-64 only promises SSE2, so the hot loops are compiled twice and chosen at run time. */
#if defined(__x86_64__)
#define WIDE_VECTORS __attribute__((target("avx2,fma")))
#define HAS_WIDE_VECTORS (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
#else
#define WIDE_VECTORS
#define HAS_WIDE_VECTORS false
#endif

ALWAYS_INLINE RowRef op_operand(const Op *op, int index)
{
    return index < INLINE_OPERANDS ? op->operands[index] : op->arguments[index - INLINE_OPERANDS];
}

ALWAYS_INLINE int op_result(const Op *op, int index)
{
    return index < INLINE_RESULTS ? op->results[index] : op->more_results[index - INLINE_RESULTS];
}

ALWAYS_INLINE uint32_t *step_row(const Step *step, RowRef ref)
{
    return step->banks[ref.bank] + ref.word;
}

ALWAYS_INLINE uint32_t *step_register(const Step *step, int word)
{
    return step->banks[BANK_REGISTERS] + word;
}

ALWAYS_INLINE uint64_t row_get(const uint32_t *row, int lane, int rows)
{
    return rows == 2 ? row[lane] | (uint64_t)row[lane + ROW_LANES] << 32 : row[lane];
}

ALWAYS_INLINE void row_set(uint32_t *row, int lane, int rows, uint64_t value)
{
    row[lane] = (uint32_t)value;
    if (rows == 2)
        row[lane + ROW_LANES] = (uint32_t)(value >> 32);
}

ALWAYS_INLINE void row_fill(uint32_t *row, int rows, uint64_t value)
{
    for (int i = 0; i < rows; i++, value >>= 32)
        for (int lane = 0; lane < ROW_LANES; lane++)
            row[i * ROW_LANES + lane] = (uint32_t)value;
}

/* Where a lane's first register lies in `registers`, or in their shadows. */
ALWAYS_INLINE size_t call_lane_word(const Call *call, int lane)
{
    return (size_t)(lane / ROW_LANES * call->routine->register_rows) * ROW_LANES + lane % ROW_LANES;
}

ALWAYS_INLINE Op *call_op(const Call *call, int pc)
{
    return &call->routine->ops[pc - call->routine->function->first_pc];
}

/* The barrier, shuffle or vote that a path waits in. */
ALWAYS_INLINE const Op *awaited_op(const Path *path)
{
    return call_op(path->call, path->pc - 1);
}

ALWAYS_INLINE void step_enter_half(Step *step, int half)
{
    step->known_shapes = 0;
    step->first_lane = half * ROW_LANES;
    step->banks[BANK_REGISTERS] =
        step->call->registers + call_lane_word(step->call, step->first_lane);
    step->whole = (RowMask)(step->call->lanes >> step->first_lane);
}

/* Leaves the shapes unset: they are large, and unknown anyway. */
ALWAYS_INLINE void step_begin(Step *step, Executor *executor, Warp *warp, Effect *effect)
{
    step->call = warp->paths.items[0].call;
    step->banks[BANK_CONSTANTS] = step->call->routine->constants.items;
    step->banks[BANK_BLOCK] = warp->block->core->rows;
    step->executor = executor;
    step->engine = executor->engine;
    step->warp = warp;
    step->effect = effect;
    step_enter_half(step, 0);
}

/* The whole address that a lane of the step's half accesses. */
ALWAYS_INLINE Address step_address(const Step *step, const Op *op, int lane)
{
    const uint32_t *row = step_row(step, op->operands[0]);
    return op->has_wide_address ? row_get(row, lane, 2) + op->offset
                                : op->window + (uint32_t)(row[lane] + op->offset);
}

/* step_address() for a whole row, in loops that vectorise. */
ALWAYS_INLINE void widen_addresses(const Op *op, const uint32_t *restrict row,
                                   Address *restrict addresses)
{
    Address window = op->window, offset = op->offset;
    if (op->has_wide_address)
        for (int lane = 0; lane < ROW_LANES; lane++)
            addresses[lane] = row_get(row, lane, 2) + offset;
    else
        for (int lane = 0; lane < ROW_LANES; lane++)
            addresses[lane] = window + (row[lane] + (uint32_t)offset);
}

/* A word is by far the commonest size, and is moved without a call. */
ALWAYS_INLINE uint64_t read_value(const uint8_t *bytes, int size)
{
    uint32_t word;
    uint64_t value = 0;
    if (size != sizeof word) {
        memcpy(&value, bytes, size);
        return value;
    }
    memcpy(&word, bytes, sizeof word);
    return word;
}

ALWAYS_INLINE void write_value(uint8_t *bytes, int size, uint64_t value)
{
    if (size == 4)
        memcpy(bytes, &value, 4);
    else
        memcpy(bytes, &value, size);
}

/* Extends a narrow integer, as a register holds it. */
ALWAYS_INLINE uint64_t value_extend(ValueType type, uint64_t bits)
{
    return type == VALUE_S8    ? (uint32_t)(int8_t)bits
           : type == VALUE_S16 ? (uint32_t)(int16_t)bits
                               : bits;
}

/* An operand or a result that is absent still has a row. */
static inline int rows_of(ValueType type)
{
    return value_bytes(type) == 8 ? 2 : 1;
}

/* Shared and local memory and a kernel's arguments do; they are no part of Memory. */
static inline bool has_own_window(Address address)
{
    return address >= WINDOW_PARAMETER && address < WINDOW_LOCAL + WINDOW_BYTES;
}

static inline bool span_is_users(Span span)
{
    return span.source && !span.source->is_system;
}

static inline int first_lane(LaneMask lanes)
{
    return __builtin_ctzll(lanes);
}

/* decode.c */
Routine *routine_of(Executor *executor, const Function *function);

/* rows.c */
extern const uint32_t lane_bits[ROW_LANES];
const RowLoops *row_loops(bool is_wide);

/* compute.c */
RowHandler execute_arithmetic, execute_math, execute_special, execute_nothing;

/* access.c */
void choose_vectors(Engine *engine, bool is_wide);

/* atomics.c */
RowHandler execute_atomic;
uint64_t atomic_apply(const Instruction *instruction, uint64_t old, uint64_t b, uint64_t c);

/* texture_access.c */
RowHandler execute_texture;

/* lane_access.c: any access, a lane at a time. */
RowHandler execute_access_by_lane;
/* Finds every lane's bytes. False after a fault. */
bool find_places(Step *step, Op *op, RowMask lanes, bool is_write, uint8_t **places);
Space space_of(Address address);
/* NULL unless the instruction may access that address. One that names a variable may not stray into
 * the next. */
Region *region_for(const Memory *memory, const Program *program, const Instruction *instruction,
                   bool is_write, int device, Address address);

/* block.c */
uint64_t lane_get(const Warp *warp, const Call *call, RowRef ref, int lane, int rows);
void lane_set_result(const Call *call, const Op *op, int lane, uint64_t value);
const Path *warp_path_of(const Warp *warp, int lane);
int warp_thread(const Executor *executor, const Warp *warp, int lane);
uint64_t special_value(const Executor *executor, const Warp *warp, int lane, Special special);
/* Fills in a new call's frame addresses, and gives the warp enough local memory. */
void call_prepare(Executor *executor, Warp *warp, Call *call);
size_t call_register_bytes(const Executor *executor, const Routine *routine);
/* Moves a warp's local memory, which may be NULL, to where each lane has `stride` bytes. */
uint8_t *local_widen(Executor *executor, uint8_t *old, int old_stride, int stride);
/* The lanes leave it; it is freed with the last of them. */
void call_leave(Executor *executor, Call *call, LaneMask lanes);
/* The innermost place in the user's code. */
Span call_span(const Program *program, const Call *call, const Instruction *instruction);

/* control.c */
/* Sorts the paths so that the next to run comes first, and merges those that have met. */
void order_paths(Warp *warp);
/* Executes what changes the first path, whose guard holds for `lanes`. False after a fault. */
bool execute_control(Step *step, Op *op, LaneMask lanes);

/* collective.c */
/* Does a shuffle for which a whole warp of 32 has come together; else returns false. */
bool shuffle_at_once(Step *step, const Op *op, LaneMask lanes);
/* Completes the shuffles and votes whose lanes have all come, or with `force` the first in any
 * case. Returns whether it completed any. */
bool complete_collectives(Executor *executor, Warp *warp, bool force);

/* loops.c */
/* Notes a trip round a loop, and says if the path should yield. False after a fault. */
bool watch_loop(Step *step, const Op *op, LaneMask lanes, bool *yields);

/* warp.c */
/* Runs until the warp ends, waits, or has had its turn. False after a fault. */
bool warp_take_turn(Executor *executor, Warp *warp);

/* Raises a fault whose message starts with the thread's name. Returns false. */
bool lane_fault(Executor *executor, const Warp *warp, int lane, FaultKind kind, Span span,
                const char *format, ...) PRINTF_LIKE(6);
/* Adds who, where and when to the executor's fault. Returns false. */
bool locate_fault(Executor *executor, const Warp *warp, int lane);
