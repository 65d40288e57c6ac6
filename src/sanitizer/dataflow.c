/* Taint analysis of the few instructions after a load. It follows the value through registers and,
 * since the code is not optimised, through local variables. */
#include "sanitizer/dataflow.h"

enum { MAX_DISTANCE = 48 };

/* The registers and frame slots that hold something computed from the value. */
typedef struct {
    Operand places[MAX_DISTANCE + 1];
    int count;
} Taint;

static Operand in_register(int index)
{
    return (Operand){.kind = OPERAND_REGISTER, .index = index};
}

static bool is_tainted(const Taint *taint, Operand operand)
{
    for (const Operand *place = taint->places; place < taint->places + taint->count; place++)
        if (place->kind == operand.kind &&
            (place->kind == OPERAND_FRAME ? place->bits == operand.bits
                                          : place->index == operand.index))
            return true;
    return false;
}

static bool uses_taint(const Taint *taint, const Instruction *instruction)
{
    for (int i = instruction->op == OP_STORE; i < instruction_operand_count(instruction); i++)
        if (is_tainted(taint, instruction_operand(instruction, i)))
            return true;
    return instruction->guard != NONE && is_tainted(taint, in_register(instruction->guard));
}

static Taint taint_of(const Instruction *load)
{
    return (Taint){.places = {in_register(load->results[0])}, .count = 1};
}

/* Follows the value through one instruction, and returns whether that uses it. */
static bool spread(Taint *taint, const Instruction *instruction)
{
    if (!uses_taint(taint, instruction))
        return false;
    if (instruction->op == OP_STORE && instruction->operands[0].kind == OPERAND_FRAME)
        taint->places[taint->count++] = instruction->operands[0];
    else if (instruction->results[0] != NONE && instruction->op != OP_TRAP)
        taint->places[taint->count++] = in_register(instruction->results[0]);
    return true;
}

bool load_is_poll(const Program *program, const Instruction *load)
{
    int pc = (int)(load - program->code.items);
    int end = MINIMUM(pc + MAX_DISTANCE, program_function_at(program, pc)->end_pc);
    Taint taint = taint_of(load);
    for (const Instruction *next = load + 1; next < program->code.items + end; next++)
        if (spread(&taint, next) &&
            (next->op == OP_BRANCH || next->op == OP_COMPARE || next->op == OP_RETURN))
            return true;
    return false;
}

bool load_leads_to(const Instruction *load, const Instruction *store)
{
    if (store <= load || store - load > MAX_DISTANCE)
        return false;
    Taint taint = taint_of(load);
    for (const Instruction *next = load + 1; next <= store; next++)
        if (spread(&taint, next) && (next == store || next->op == OP_BRANCH))
            return true;
    return false;
}

bool load_picks_place(const Instruction *load, const Instruction *store)
{
    if (store <= load || store - load > MAX_DISTANCE)
        return false;
    Taint taint = taint_of(load);
    for (const Instruction *next = load + 1; next < store; next++)
        spread(&taint, next);
    return is_tainted(&taint, store->operands[0]);
}

bool is_in_loop(const Program *program, const Instruction *instruction)
{
    int pc = (int)(instruction - program->code.items);
    const Instruction *end = program->code.items + program_function_at(program, pc)->end_pc;
    for (const Instruction *next = instruction; next < end; next++)
        if (next->op == OP_BRANCH && next->target <= pc)
            return true;
    return false;
}
