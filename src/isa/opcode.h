/* The opcodes, as a table of their properties.
 *
 * Code that treats a kind of instruction asks opcode_has(), and never where an opcode stands in a
 * list: order means nothing here. Code that needs something for each opcode has a switch without a
 * default, so that the C compiler points it out when there is a new one.
 * docs/adding-an-instruction.md has the steps. */
#pragma once

#include "base/common.h"

typedef enum {
    OPCODE_COMMUTES = 1 << 0,            /* a and b may change places. */
    OPCODE_COMMUTES_IF_INTEGER = 1 << 1, /* For floats, the order decides which NaN comes out. */
    OPCODE_IGNORES_SIGN = 1 << 2,        /* Signed and unsigned integers give the same bits. */
    OPCODE_BITWISE = 1 << 3,             /* It treats a float as the integer with its bits. */
    OPCODE_MULTIPLIES = 1 << 4,          /* It needs a multiplier. */
    OPCODE_DIVIDES = 1 << 5,             /* It is slow, and a CPU traps if integer b is 0. */
    OPCODE_READS_A = 1 << 6,             /* Its first access reads at address a, */
    OPCODE_WRITES_A = 1 << 7,            /* or writes there, or does both. */
    OPCODE_READS_B = 1 << 8,             /* A second access reads at b what the first writes. */
    OPCODE_SAMPLES = 1 << 9,             /* It reads a texture. */
    OPCODE_ONLY_GIVES = 1 << 10,         /* It has no side effect, unless it is volatile. */
    OPCODE_OPTIONAL_RESULT = 1 << 11,    /* It can do its work without giving its result. */
    OPCODE_COLLECTIVE = 1 << 12,         /* Threads do it together: it is convergent. */
    OPCODE_ORDERS_MEMORY = 1 << 13,      /* No access may move across it. */
    OPCODE_CALLS = 1 << 14,              /* It runs other code, which may do anything. */
    OPCODE_ENDS_BLOCK = 1 << 15,         /* It is the terminator of a basic block. */
    OPCODE_ARITHMETIC = 1 << 16,         /* It is in ARITHMETIC_OPCODES. */
    OPCODE_IR_ONLY = 1 << 17,            /* It is in IR_OPCODES. */
} OpcodeProperty;

/* The type of a result: the instruction's own, that with 64 bits, or a fixed one. */
typedef enum { GIVES_NONE, GIVES_SAME, GIVES_WIDE, GIVES_U32, GIVES_U64 } ResultRule;

/* X(name, mnemonic, list of variants, result, properties). The operands are a, b, c and d, and have
 * the instruction's type unless the comment above the row says otherwise. */
/* clang-format off */

/* Pure functions of at most three operands, with one result. operations.h says what they compute. */
#define ARITHMETIC_OPCODES(X)                                                                   \
    X(MOVE,              "mov",     PLAIN,          SAME, IGNORES_SIGN | BITWISE)               \
    /* a has type `from`; float to integer truncates and saturates */                           \
    X(CONVERT,           "cvt",     PLAIN,          SAME, 0)                                    \
    /* c ? a : b, where c is a condition */                                                     \
    X(SELECT,            "sel",     PLAIN,          SAME, BITWISE)                              \
    X(ADD,               "add",     PLAIN,          SAME, COMMUTES | IGNORES_SIGN)              \
    X(SUBTRACT,          "sub",     PLAIN,          SAME, IGNORES_SIGN)                         \
    X(MULTIPLY,          "mul",     PLAIN,          SAME, COMMUTES | IGNORES_SIGN | MULTIPLIES) \
    /* the upper half of the full product */                                                    \
    X(MULTIPLY_HIGH,     "mulhi",   PLAIN,          SAME, COMMUTES | MULTIPLIES)                \
    /* a * b + c; floats round once */                                                          \
    X(MULTIPLY_ADD,      "mad",     PLAIN,          SAME, COMMUTES | MULTIPLIES)                \
    /* a * b + c, where c has 64 bits */                                                        \
    X(MULTIPLY_ADD_WIDE, "madwide", PLAIN,          WIDE, COMMUTES | MULTIPLIES)                \
    X(DIVIDE,            "div",     PLAIN,          SAME, DIVIDES)                              \
    X(REMAINDER,         "rem",     PLAIN,          SAME, DIVIDES)                              \
    X(NEGATE,            "neg",     PLAIN,          SAME, 0)                                    \
    X(ABSOLUTE,          "abs",     PLAIN,          SAME, 0)                                    \
    X(MINIMUM,           "min",     PLAIN,          SAME, COMMUTES_IF_INTEGER)                  \
    X(MAXIMUM,           "max",     PLAIN,          SAME, COMMUTES_IF_INTEGER)                  \
    X(AND,               "and",     PLAIN,          SAME, COMMUTES | IGNORES_SIGN | BITWISE)    \
    X(OR,                "or",      PLAIN,          SAME, COMMUTES | IGNORES_SIGN | BITWISE)    \
    X(XOR,               "xor",     PLAIN,          SAME, COMMUTES | IGNORES_SIGN | BITWISE)    \
    X(NOT,               "not",     PLAIN,          SAME, BITWISE)                              \
    /* in both shifts, b is u32 */                                                              \
    X(SHIFT_LEFT,        "shl",     PLAIN,          SAME, IGNORES_SIGN)                         \
    X(SHIFT_RIGHT,       "shr",     PLAIN,          SAME, 0)                                    \
    X(COUNT_BITS,        "popc",    PLAIN,          U32,  0)                                    \
    X(LEADING_ZEROS,     "clz",     PLAIN,          U32,  0)                                    \
    X(REVERSE_BITS,      "brev",    PLAIN,          SAME, 0)                                    \
    /* gives 0 or 1 */                                                                          \
    X(COMPARE,           "set",     COMPARISONS,    U32,  0)                                    \
    X(MATH,              "math",    MATH_FUNCTIONS, SAME, 0)

/* The rest of what the machine executes. */
#define STATEFUL_OPCODES(X)                                                                         \
    /* `count` values, as one access */                                                             \
    X(LOAD,         "ld",       PLAIN,          SAME, READS_A | ONLY_GIVES)                         \
    /* `count` values, b onwards, as one access */                                                  \
    X(STORE,        "st",       PLAIN,          NONE, WRITES_A)                                     \
    /* with b (and c); gives the old value */                                                       \
    X(ATOMIC,       "atom",     ATOMICS,        SAME, READS_A | WRITES_A | OPTIONAL_RESULT)         \
    /* u64 object a; f32 coordinates b to d, or s32 index b; gives `count` values */                \
    X(TEXTURE,      "tex",      TEXTURE_SHAPES, SAME, SAMPLES | ONLY_GIVES)                         \
    /* u64 mask a, value b, s32 lane c, s32 width d */                                              \
    X(SHUFFLE,      "shfl",     SHUFFLES,       SAME, COLLECTIVE)                                   \
    /* u64 mask a, value b */                                                                       \
    X(VOTE,         "vote",     VOTES,          U64,  COLLECTIVE)                                   \
    /* u64 mask a */                                                                                \
    X(WARP_BARRIER, "syncwarp", PLAIN,          NONE, COLLECTIVE | ORDERS_MEMORY)                   \
    /* over condition a */                                                                          \
    X(BARRIER,      "bar",      BARRIERS,       U32,  COLLECTIVE | ORDERS_MEMORY | OPTIONAL_RESULT) \
    X(FENCE,        "fence",    FENCES,         NONE, ORDERS_MEMORY)                                \
    /* only in instrumented code: faults unless index a is at least 0 and below b */                \
    X(BOUND,        "bound",    BOUNDS,         NONE, 0)                                            \
    /* likewise: checks that element b, of c bytes, lies in no other variable than pointer a */     \
    X(REACH,        "reach",    PLAIN,          NONE, 0)                                            \
    /* likewise: tells an observer that the b bytes at address a hold no value yet */               \
    X(UNDEFINE,     "undef",    PLAIN,          NONE, 0)                                            \
    /* to `target`; conditional through its guard */                                                \
    X(BRANCH,       "bra",      PLAIN,          NONE, ENDS_BLOCK)                                   \
    /* `callee`, or the function at address a if that is NONE */                                    \
    X(CALL,         "call",     PLAIN,          SAME, CALLS | OPTIONAL_RESULT)                      \
    /* `service`, which system/ provides */                                                         \
    X(TRAP,         "trap",     PLAIN,          SAME, CALLS | OPTIONAL_RESULT)                      \
    /* returns a, if any; ends the thread in its outermost function */                              \
    X(RETURN,       "ret",      PLAIN,          NONE, ENDS_BLOCK)

/* Only in the intermediate representation (IR): the compiler removes them all. */
#define IR_OPCODES(X)                                                                     \
    /* marks `label`; a loop's head has its `unrolling` */                                \
    X(LABEL, "label", PLAIN, NONE, 0)                                                     \
    /* `count` bytes, by the widest accesses that `alignment` allows, even unoptimised */ \
    X(COPY,  "copy",  PLAIN, NONE, WRITES_A | READS_B)                                    \
    /* zeroes `count` bytes, likewise */                                                  \
    X(CLEAR, "clear", PLAIN, NONE, WRITES_A)                                              \
    /* gives the input that belongs to the block from which control came */               \
    X(PHI,   "phi",   PLAIN, SAME, ONLY_GIVES)

/* clang-format on */

#define OPCODES(X) ARITHMETIC_OPCODES(X) STATEFUL_OPCODES(X) IR_OPCODES(X)

typedef enum {
#define X(name, ...) OP_##name,
    OPCODES(X)
#undef X
} Opcode;

/* The labels for a whole list in a switch: IR_OPCODES(OPCODE_CASE). */
#define OPCODE_CASE(name, ...) case OP_##name:

typedef struct OpcodeProperties {
    unsigned flags; /* Of OpcodeProperty. */
    ResultRule gives;
} OpcodeProperties;

extern const OpcodeProperties opcode_properties[];

/* True if it has any of `properties`. */
static inline bool opcode_has(Opcode op, unsigned properties)
{
    return opcode_properties[op].flags & properties;
}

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
/* In the order of their number of dimensions, which is the variant. */
#define TEXTURE_SHAPES(X) \
    X(INDEXED, "index")   \
    X(1D, "1d")           \
    X(2D, "2d")           \
    X(3D, "3d")
/* What an index must stay in: an array's dimension, or a container's size(). */
#define BOUNDS(X)     \
    X(ARRAY, "array") \
    X(SIZE, "size")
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
#define X(name, text) BOUND_##name,
typedef enum { BOUNDS(X) } Bound;
#undef X
#define X(name, text) FENCE_##name,
typedef enum { FENCES(X) } Fence;
#undef X

/* True for == and !=, which do not ask which operand is the greater. */
static inline bool comparison_is_equality(Comparison comparison)
{
    return comparison == COMPARE_EQ || comparison == COMPARE_NE;
}
