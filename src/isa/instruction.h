/* The instruction set: a small register machine in the spirit of PTX, for host and device alike.
 *
 * A register holds 32 bits for each lane. A 64-bit value takes two neighbouring registers, low
 * half first. Narrower integers are held extended to 32 bits, and only loads, stores and
 * conversions name their types. A condition is an ordinary register, true unless it is zero.
 *
 * Each call gets fresh registers, numbered from 0, with its arguments packed in the first ones. */
#pragma once

#include "base/source.h"
#include "base/text.h"
#include "isa/address.h"

/* name, text, bytes */
#define VALUE_TYPES(X) \
    X(NONE, "", 0)     \
    X(S8, "s8", 1)     \
    X(U8, "u8", 1)     \
    X(S16, "s16", 2)   \
    X(U16, "u16", 2)   \
    X(S32, "s32", 4)   \
    X(U32, "u32", 4)   \
    X(S64, "s64", 8)   \
    X(U64, "u64", 8)   \
    X(F32, "f32", 4)   \
    X(F64, "f64", 8)

typedef enum {
#define X(name, text, bytes) VALUE_##name,
    VALUE_TYPES(X)
#undef X
} ValueType;

/* a, b, c and d are the operands; operands and result have the instruction's `type` unless the
 * comment says otherwise. */
#define OPCODES(X)                                                                                \
    X(MOVE, "mov")                                                                                \
    X(CONVERT, "cvt") /* a has type `from`; float to integer truncates and saturates */           \
    X(SELECT, "sel")  /* c ? a : b, where c is a condition */                                     \
    X(ADD, "add")                                                                                 \
    X(SUBTRACT, "sub")                                                                            \
    X(MULTIPLY, "mul")                                                                            \
    X(MULTIPLY_HIGH, "mulhi")       /* the upper half of the full product */                      \
    X(MULTIPLY_ADD, "mad")          /* a * b + c; floats round once */                            \
    X(MULTIPLY_ADD_WIDE, "madwide") /* a * b + c, where c and the result have 64 bits */          \
    X(DIVIDE, "div")                                                                              \
    X(REMAINDER, "rem")                                                                           \
    X(NEGATE, "neg")                                                                              \
    X(ABSOLUTE, "abs")                                                                            \
    X(MINIMUM, "min")                                                                             \
    X(MAXIMUM, "max")                                                                             \
    X(AND, "and")                                                                                 \
    X(OR, "or")                                                                                   \
    X(XOR, "xor")                                                                                 \
    X(NOT, "not")                                                                                 \
    X(SHIFT_LEFT, "shl") /* b is u32 */                                                           \
    X(SHIFT_RIGHT, "shr")                                                                         \
    X(COUNT_BITS, "popc")   /* gives u32 */                                                       \
    X(LEADING_ZEROS, "clz") /* gives u32 */                                                       \
    X(REVERSE_BITS, "brev")                                                                       \
    X(COMPARE, "set")  /* variant: Comparison; gives 0 or 1 as u32 */                             \
    X(MATH, "math")    /* variant: MathFunction */                                                \
    X(LOAD, "ld")      /* `count` values from a + offset, as one access */                        \
    X(STORE, "st")     /* `count` values, b onwards, to a + offset, as one access */              \
    X(ATOMIC, "atom")  /* variant: Atomic, on a + offset with b (and c); gives the old value */   \
    X(TEXTURE, "tex")  /* variant: dimensions, or 0 for a fetch by s32 index; a is the u64 */     \
                       /* object, b to d f32 coordinates; gives `count` values */                 \
    X(SHUFFLE, "shfl") /* variant: Shuffle; u64 mask a, value b, s32 lane c, s32 width d */       \
    X(VOTE, "vote")    /* variant: Vote; u64 mask a, value b; gives u64 */                        \
    X(WARP_BARRIER, "syncwarp") /* u64 mask a */                                                  \
    X(BARRIER, "bar")           /* variant: Barrier, over condition a; gives u32 */               \
    X(FENCE, "fence")           /* variant: Fence */                                              \
    X(BRANCH, "bra")            /* to `target`; conditional through its guard */                  \
    X(CALL, "call")             /* function `target`, or the one at address a if that is NONE */  \
    X(TRAP, "trap")             /* service `target` of the program's list, provided by system/ */ \
    X(RETURN, "ret")            /* gives a, if any; ends the thread in its outermost function */

typedef enum {
#define X(name, text) OP_##name,
    OPCODES(X)
#undef X
        OPCODE_COUNT
} Opcode;

/* Variants, each with the word that follows the opcode in a mnemonic: "atom.add.s32". */
#define COMPARISONS(X) \
    X(EQ, "eq")        \
    X(NE, "ne")        \
    X(LT, "lt")        \
    X(LE, "le")        \
    X(GT, "gt")        \
    X(GE, "ge")
#define ATOMICS(X)      \
    X(ADD, "add")       \
    X(EXCHANGE, "exch") \
    X(MINIMUM, "min")   \
    X(MAXIMUM, "max")   \
    X(AND, "and")       \
    X(OR, "or")         \
    X(XOR, "xor")       \
    X(INCREMENT, "inc") \
    X(DECREMENT, "dec") \
    X(COMPARE_SWAP, "cas")
#define SHUFFLES(X) \
    X(INDEX, "idx") \
    X(UP, "up")     \
    X(DOWN, "down") \
    X(XOR, "xor")
#define VOTES(X)        \
    X(ALL, "all")       \
    X(ANY, "any")       \
    X(BALLOT, "ballot") \
    X(MATCH, "match")
#define BARRIERS(X)   \
    X(SYNC, "sync")   \
    X(COUNT, "count") \
    X(AND, "and")     \
    X(OR, "or")
#define FENCES(X)       \
    X(BLOCK, "block")   \
    X(DEVICE, "device") \
    X(SYSTEM, "system")

#define X(name, text) COMPARE_##name,
typedef enum { COMPARISONS(X) } Comparison;
#undef X
#define X(name, text) ATOMIC_##name,
typedef enum { ATOMICS(X) } Atomic;
#undef X
#define X(name, text) SHUFFLE_##name,
typedef enum { SHUFFLES(X) } Shuffle;
#undef X
#define X(name, text) VOTE_##name,
typedef enum { VOTES(X) } Vote;
#undef X
#define X(name, text) BARRIER_##name,
typedef enum { BARRIERS(X) } Barrier;
#undef X
#define X(name, text) FENCE_##name,
typedef enum { FENCES(X) } Fence;
#undef X

/* Values that the machine supplies: u32, but for the last two. */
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

typedef struct Argument {
    Operand operand;
    ValueType type;
} Argument;

enum { MAX_VECTOR = 4, MAX_OPERANDS = 1 + MAX_VECTOR };

typedef struct Instruction {
    Opcode op;
    ValueType type;
    ValueType from;
    int variant;
    int results[MAX_VECTOR]; /* Registers; NONE where unused. */
    Operand operands[MAX_OPERANDS];

    int guard; /* NONE, or a condition register: the lanes where it fails do nothing. */
    bool guard_negated;

    /* Accesses. GENERIC goes by the address; for SHARED, LOCAL, CONSTANT and PARAMETER only the
     * address's low half is read, so 32-bit arithmetic is enough to compute it. */
    Space space;
    int count;
    int offset;
    int offset_symbol; /* NONE, or the symbol whose address `offset` includes; only for show. */
    bool is_volatile;

    int target;
    const Argument *arguments; /* Of a call or a trap. */
    int argument_count;

    bool is_exact;        /* Must not be fused into a multiply-add: __fmul_rn and its kin. */
    bool replaces_branch; /* A select or guard that the optimiser made out of a branch. */
    Span span;            /* In the user's code, also for what was inlined from our headers. */
    int site;             /* NONE, or the access as written: an index into the program's sites. */
    int variable;         /* NONE, or the program's variable that receives the result. */
} Instruction;

/* An instruction with no operands, results, guard, target, site or variable, and a count of 1. */
Instruction instruction_new(Opcode op, ValueType type, Span span);

const char *special_name(Special special);

int value_bytes(ValueType type);
int value_registers(ValueType type);
/* What a register that holds `type` has: s32 for s8. */
ValueType value_widened(ValueType type);
bool value_is_float(ValueType type);
bool value_is_signed(ValueType type);

/* A load, a store or an atomic. */
bool instruction_is_access(const Instruction *instruction);
ValueType instruction_result_type(const Instruction *instruction);
ValueType instruction_operand_type(const Instruction *instruction, int operand);

/* Fills in op, variant, count, type and from out of a mnemonic such as "atom.add.s32",
 * "cvt.f32.s32" or "tex.2d.v4.f32". Our headers bind functions to instructions this way. */
bool instruction_parse_mnemonic(Instruction *instruction, const char *mnemonic);
void instruction_format_mnemonic(const Instruction *instruction, Text *out);
