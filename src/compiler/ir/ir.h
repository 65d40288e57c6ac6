/* The intermediate representation (IR), in the linear form that lowering hands to the optimiser.
 * It is the machine's own instructions, with these freedoms.
 *
 * - Registers are virtual: any number, each of one type (a 64-bit value takes one), and assigned
 *   any number of times. A function's arguments arrive in its first registers.
 * - Every variable and temporary object lives in a slot, reached by loads and stores. A FRAME
 *   operand is the address of byte `bits` of slot `index`. The optimiser moves slots to registers.
 * - A SYMBOL operand is the address of byte `bits` of symbol `index`. The linker has given every
 *   symbol its address.
 * - Accesses are GENERIC, with 64-bit addresses. The optimiser works out their spaces.
 * - It may use the opcodes of IR_OPCODES, except phi.
 * - A branch's `target` is a label's. Only branches have guards.
 * - Structs are passed and returned by address. A kernel reads a scalar argument as a PARAMETER
 *   operand, and copies a struct from the immediate address WINDOW_PARAMETER + offset.
 * - A variadic call passes one more argument: the address of a slot that holds the rest, 8 bytes
 *   each. */
#pragma once

#include "base/diagnostics.h"
#include "compiler/common/options.h"
#include "compiler/common/unrolling.h"
#include "isa/program.h"

/* A frame starts and ends at a multiple of this many bytes. */
enum { FRAME_UNIT = 16 };
/* The most bytes that one load or store moves for a lane. */
enum { WIDEST_ACCESS = 16 };

static inline Operand in_register(int index)
{
    return (Operand){.kind = OPERAND_REGISTER, .index = index};
}

/* A stack slot: room in the function's frame for one variable or temporary object. */
typedef struct IrSlot {
    int size, alignment;
    int variable; /* The program's, or NONE for a temporary. */
} IrSlot;

typedef enum { INLINE_AT_WILL, INLINE_ALWAYS, INLINE_NEVER } Inlining;

typedef struct IrFunction {
    ARRAY(Instruction) code;
    ARRAY(ValueType) registers;
    ARRAY(IrSlot) slots;
    int argument_count;
    uint64_t restricted_arguments; /* A bit for each __restrict__ parameter. */
    ValueType result;
    Inlining inlining; /* ALWAYS holds without optimisation too. */
    bool is_address_taken;
} IrFunction;

typedef struct IrModule {
    Arena *arena; /* For what dies with the compilation. */
    /* Lowering fills in all but the code, the placements, and each function's pcs and resources. */
    Program *program;
    ARRAY(IrFunction) functions; /* In step with the program's functions. */
    Arena scratch;               /* For what dies with one pass. */
    int in_hand;                 /* The function being worked on, to blame if memory runs out. */
} IrModule;
