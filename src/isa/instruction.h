/* An instruction of our machine: a small register machine in the spirit of PTX, for host and device
 * alike. The compiler's IR is made of the same struct, with the freedoms that compiler/ir/ lists.
 *
 * Each call gets fresh registers, numbered from 0, with its arguments packed in the first ones. */
#pragma once

#include "base/arena.h"
#include "base/source.h"
#include "base/text.h"
#include "isa/address.h"
#include "isa/opcode.h"
#include "isa/value_type.h"

/* Values that the machine supplies: u32, except the last two, which are u64. The executor relies
 * on this order: those up to WARP_SIZE are known when a block starts, the thread's index first. */
#define SPECIALS(X)               \
    X(THREAD_X, "threadIdx.x")    \
    X(THREAD_Y, "threadIdx.y")    \
    X(THREAD_Z, "threadIdx.z")    \
    X(BLOCK_X, "blockIdx.x")      \
    X(BLOCK_Y, "blockIdx.y")      \
    X(BLOCK_Z, "blockIdx.z")      \
    X(BLOCK_SIZE_X, "blockDim.x") \
    X(BLOCK_SIZE_Y, "blockDim.y") \
    X(BLOCK_SIZE_Z, "blockDim.z") \
    X(GRID_SIZE_X, "gridDim.x")   \
    X(GRID_SIZE_Y, "gridDim.y")   \
    X(GRID_SIZE_Z, "gridDim.z")   \
    X(WARP_SIZE, "warpSize")      \
    X(LANE, "lane")               \
    X(ACTIVE_MASK, "activemask")  \
    X(CLOCK, "clock")

#define X(name, text) SPECIAL_##name,
typedef enum { SPECIALS(X) } Special;
#undef X

typedef enum {
    OPERAND_NONE,
    OPERAND_REGISTER,  /* `index` */
    OPERAND_IMMEDIATE, /* `bits`; a 32-bit value has its upper half zero */
    OPERAND_SYMBOL,    /* An address, `bits`, that lies in the program's symbol `index`. */
    OPERAND_PARAMETER, /* The kernel's argument at byte `index`: free to read, as on a real GPU. */
    OPERAND_SPECIAL,   /* Special `index`. Those that differ by lane or time only appear in mov. */
    OPERAND_FRAME,     /* The address of byte `bits` of this call's frame. */
} OperandKind;

typedef struct Operand {
    OperandKind kind;
    int index;
    uint64_t bits;
} Operand;

/* An operand that brings its own type, since the opcode cannot tell it. */
typedef struct Argument {
    Operand operand;
    ValueType type;
} Argument;

enum {
    MAX_VECTOR = 4,   /* The values that one load or store moves for a lane, as in PTX's .v4. */
    MAX_ACCESSES = 2, /* A copy reads one place and writes another. */
    /* An instruction may have any number of operands and results. The first few lie in the struct
     * itself, which is enough for a vector access, and makes nearly every instruction a plain
     * value that needs no allocation. The rest lie in lists that it points to. */
    INLINE_OPERANDS = 1 + MAX_VECTOR,
    INLINE_RESULTS = MAX_VECTOR,
};

/* What an access does to memory. An update reads and writes in one step, as an atomic does. */
typedef enum {
    MODE_READ = 1,
    MODE_WRITE = 2,
    MODE_UPDATE = MODE_READ | MODE_WRITE,
} AccessMode;

/* The threads with whose atomics an atomic is atomic. This machine makes all of them atomic for the
 * whole system, so only the sanitizer tells them apart. */
typedef enum { ATOMIC_SCOPE_DEVICE, ATOMIC_SCOPE_BLOCK, ATOMIC_SCOPE_SYSTEM } AtomicScope;

/* Where an access goes. Access number n has operand number n as its base address. */
typedef struct MemoryOperand {
    /* GENERIC goes by the address. For SHARED, LOCAL, CONSTANT and PARAMETER only the address's low
     * half is read, so 32-bit arithmetic is enough to compute it. */
    Space space;
    int offset;        /* Added to the base address. */
    int offset_symbol; /* NONE, or the symbol whose address `offset` includes; only for show. */
    int site;          /* NONE, or the access as written: an index into the program's sites. */
} MemoryOperand;

typedef struct Instruction {
    Opcode op;
    ValueType type;
    ValueType from; /* Of a conversion's operand. */
    union {
        int variant; /* Whichever of these the opcode has, for code that copies or compares it. */
        Comparison comparison;
        int math_function; /* A MathFunction. */
        Atomic atomic;
        int dimensions; /* Of a texture; 0 for a fetch by index. */
        Shuffle shuffle;
        Vote vote;
        Barrier barrier;
        Fence fence;
        Bound bound;
        /* The rest are for the IR. */
        int unrolling; /* Of a label: the loop's #pragma unroll. */
        /* Of a call of operator[]: only the address is wanted, so it may be that of the end. */
        int wants_only_address;
        int alignment; /* Of a copy or a clear: what its addresses are multiples of. */
        /* Of a load or store of a struct's member: the struct's alignment, plus how far the member
         * lies beyond a multiple of that. 0 where unknown. */
        int alignment_hint;
    };
    union {
        int target;          /* Of a branch: a pc, or in the IR a label. */
        int callee;          /* Of a call: one of the program's functions, or NONE. */
        int service;         /* Of a trap: one of the program's services. */
        int label;           /* Of a label. */
        int merged_register; /* Of a phi: the register whose versions it joins. */
    };
    int count; /* The values that an access moves for a lane; bytes, if it has no type. */

    int guard; /* NONE, or a condition register: the lanes where it fails do nothing. */
    bool guard_negated;
    bool is_volatile;
    bool is_exact;        /* Must not be fused into a multiply-add: __fmul_rn and its kin. */
    bool replaces_branch; /* A select or guard that the optimiser made out of a branch. */

    /* To visit them all, use instruction_operand() and instruction_result(). */
    Operand operands[INLINE_OPERANDS]; /* Of kind NONE where unused. */
    int results[INLINE_RESULTS];       /* Registers; NONE where unused. */
    const Argument *arguments; /* The further operands. A call has all its arguments here. */
    int *more_results;
    int argument_count, more_result_count;

    union {
        MemoryOperand accesses[MAX_ACCESSES];
        /* Short names for the first, since most instructions have no other. */
        struct {
            Space space;
            int offset, offset_symbol, site;
        };
    };

    Span span;    /* In the user's code, also for what was inlined from our headers. */
    int variable; /* NONE, or the program's variable that receives the result. */
    AtomicScope scope;
} Instruction;

static_assert(offsetof(Instruction, site) == offsetof(Instruction, accesses[0].site),
              "the short names lie over the first access");

/* An instruction with no operands, results, guard, target, site or variable, and a count of 1. */
Instruction instruction_new(Opcode op, ValueType type, Span span);

const char *special_name(Special special);

/* Operands and results. The counts include the unused places among the inline ones. */

static inline int instruction_operand_count(const Instruction *instruction)
{
    return INLINE_OPERANDS + instruction->argument_count;
}

static inline Operand instruction_operand(const Instruction *instruction, int index)
{
    return index < INLINE_OPERANDS ? instruction->operands[index]
                                   : instruction->arguments[index - INLINE_OPERANDS].operand;
}

static inline int instruction_result_count(const Instruction *instruction)
{
    return INLINE_RESULTS + instruction->more_result_count;
}

static inline int instruction_result(const Instruction *instruction, int index)
{
    return index < INLINE_RESULTS ? instruction->results[index]
                                  : instruction->more_results[index - INLINE_RESULTS];
}

/* Places are filled in order. A list that has to grow is made anew in `arena`. */
void instruction_set_operand(Arena *arena, Instruction *instruction, int index, Argument operand);
void instruction_set_result(Arena *arena, Instruction *instruction, int index, int result);

/* Assigning the struct shares its further results. This gives it its own, which it may change. */
static inline void instruction_unshare_results(Arena *arena, Instruction *instruction)
{
    if (instruction->more_result_count)
        instruction->more_results = arena_copy(arena, instruction->more_results,
                                               instruction->more_result_count * sizeof(int));
}

ValueType instruction_operand_type(const Instruction *instruction, int operand);
/* All its results have this type. */
ValueType instruction_result_type(const Instruction *instruction);

/* A summary of a set of registers, for a quick test of whether two sets may meet. Registers that
 * are REGISTER_SET_BITS apart share a bit. */
typedef uint64_t RegisterSet;
enum { REGISTER_SET_BITS = 64 };

static inline RegisterSet register_set_of(int index)
{
    return UINT64_C(1) << index % REGISTER_SET_BITS;
}

/* All that it reads or writes, once registers have been allocated. */
RegisterSet instruction_registers(const Instruction *instruction);

/* Accesses. Reading a texture is not one of them, since no operand gives its address. */

static inline bool instruction_is_access(const Instruction *instruction)
{
    return opcode_has(instruction->op, OPCODE_READS_A | OPCODE_WRITES_A);
}

static inline int instruction_access_count(const Instruction *instruction)
{
    return instruction_is_access(instruction) + opcode_has(instruction->op, OPCODE_READS_B);
}

static inline AccessMode instruction_access_mode(const Instruction *instruction, int access)
{
    Opcode op = instruction->op;
    if (access > 0)
        return opcode_has(op, OPCODE_READS_B) ? MODE_READ : 0;
    return (opcode_has(op, OPCODE_READS_A) ? MODE_READ : 0) |
           (opcode_has(op, OPCODE_WRITES_A) ? MODE_WRITE : 0);
}

/* The site of the access that writes, or of the one that reads. */
static inline int instruction_site(const Instruction *instruction, bool is_write)
{
    return instruction->accesses[!is_write && opcode_has(instruction->op, OPCODE_READS_B)].site;
}

/* What each of its accesses moves for one lane. */
static inline int instruction_access_bytes(const Instruction *instruction)
{
    return instruction->count * MAXIMUM(value_bytes(instruction->type), 1);
}

/* Mnemonics. */

/* Fills in op, variant, count, type and from out of a mnemonic such as "atom.add.s32",
 * "cvt.f32.s32" or "tex.2d.v4.f32". Our headers bind functions to instructions this way. False
 * for one that the machine cannot execute. */
bool instruction_parse_mnemonic(Instruction *instruction, const char *mnemonic);
void instruction_format_mnemonic(const Instruction *instruction, Text *out);
