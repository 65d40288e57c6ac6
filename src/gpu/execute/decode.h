/* Pre-decoded code. All that can be worked out from an instruction alone is worked out once, so
 * that executing it is one call through a pointer. */
#pragma once

#include "gpu/execute/executor.h"
#include "gpu/execute/rows.h"
#include "memory/bounds.h"

/* Where a row lies. The rows of ROWS_BLOCK are the specials, then the kernel's arguments. */
typedef enum { ROWS_REGISTERS, ROWS_CONSTANTS, ROWS_BLOCK, ROW_TABLE_COUNT } RowTable;
enum { SPECIAL_ROWS = SPECIAL_WARP_SIZE + 1 };

typedef struct RowRef {
    RowTable table;
    uint32_t word; /* Of lane 0. */
} RowRef;

typedef struct Op Op;
typedef struct WarpStep WarpStep;

/* Executes an instruction for some lanes of the step's half. False after a fault. */
typedef bool RowHandler(WarpStep *step, Op *op, RowMask lanes);

/* What a loop's body does, in itself or in what it calls. */
enum {
    TRAIT_READS = 1, /* Depends on other threads: loads what they can write, or waits for them. */
    TRAIT_POLLS = 2, /* Reads volatile memory or uses atomics: it may be meant to wait. */
};

/* An instruction is screened (screen.h) in a block that shares one of these bits with it. */
enum { SCREEN_ALWAYS = 1, SCREEN_SAMPLE = 2 };

/* A decoded instruction. */
struct Op {
    RowLoop *loop;       /* NULL unless it is plain arithmetic. */
    RowHandler *handler; /* NULL for what changes a warp's paths. */
    RowRef operands[INLINE_OPERANDS];
    int results[INLINE_RESULTS]; /* Words of ROWS_REGISTERS, like the guard. */
    int guard;
    int result_rows;
    uint8_t screening;
    bool was_screened;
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
    bool may_stray; /* Through a pointer, in instrumented code: it may reach a frame's red zone. */
    Region *region; /* The one that it used last. */

    RegisterSet registers; /* Those that it names. */
    int traits;            /* Of the loop that a backward branch closes. */
    RowRef *arguments;     /* The further operands and results, as in Instruction. */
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
typedef struct DecodedFunction {
    const Function *function;
    Op *ops; /* From its first pc on; NULL until it first runs. */
    ARRAY(uint32_t) constants;
    PreparedList frame_addresses, parameters;
    int register_rows, block_rows;
    int traits;
    bool traits_are_known;
} DecodedFunction;

/* The last slot for a shape (see access.c) is for accesses that share with none. */
enum { SHARED_SHAPES = 4, SCRATCH_SHAPE = SHARED_SHAPES };

/* Decodes it, unless that has been done. */
DecodedFunction *decode_function(Executor *executor, const Function *function);

ALWAYS_INLINE RowRef op_operand(const Op *op, int index)
{
    return index < INLINE_OPERANDS ? op->operands[index] : op->arguments[index - INLINE_OPERANDS];
}

ALWAYS_INLINE int op_result(const Op *op, int index)
{
    return index < INLINE_RESULTS ? op->results[index] : op->more_results[index - INLINE_RESULTS];
}
