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

static bool is_same_place(Operand a, Operand b)
{
    return a.kind == b.kind && (a.kind == OPERAND_FRAME ? a.bits == b.bits : a.index == b.index);
}

static bool is_tainted(const Taint *taint, Operand operand)
{
    for (const Operand *place = taint->places; place < taint->places + taint->count; place++)
        if (is_same_place(*place, operand))
            return true;
    return false;
}

/* Of kind NONE if it writes neither a register nor a frame slot. */
static Operand place_written(const Instruction *instruction)
{
    if (instruction->op == OP_STORE && instruction->operands[0].kind == OPERAND_FRAME)
        return instruction->operands[0];
    return instruction->results[0] != NONE ? in_register(instruction->results[0])
                                           : (Operand){.kind = OPERAND_NONE};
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
    Operand place = place_written(instruction);
    if (place.kind != OPERAND_NONE && instruction->op != OP_TRAP)
        taint->places[taint->count++] = place;
    return true;
}

bool load_is_tested(const Program *program, const Instruction *load)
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

static void forget(Taint *taint, Operand place)
{
    for (int i = taint->count - 1; i >= 0; i--)
        if (is_same_place(taint->places[i], place))
            taint->places[i] = taint->places[--taint->count];
}

/* False if there is no room for it. */
static bool mark(Taint *taint, Operand place)
{
    if (place.kind != OPERAND_REGISTER && place.kind != OPERAND_FRAME)
        return true;
    forget(taint, place);
    if (taint->count == COUNT_OF(taint->places))
        return false;
    taint->places[taint->count++] = place;
    return true;
}

/* Besides the data, this follows control: what a tainted branch may skip is tainted too. It goes
 * round the loop once. Where it loses track of the value, the answer is yes. */
bool load_can_end_loop(const Program *program, const Instruction *load, CodeLoop loop)
{
    int start = (int)(load - program->code.items), skipped_until = 0;
    Taint taint = taint_of(load);
    for (int pc = start + 1; pc != start; pc++) {
        const Instruction *next = &program->code.items[pc];
        Operand place = place_written(next);
        if (pc >= skipped_until && !uses_taint(&taint, next)) {
            if (place.kind == OPERAND_REGISTER && next->variable == NONE)
                forget(&taint, place);
        } else if (next->op == OP_BRANCH) {
            if (next->target <= loop.head || next->target > loop.latch)
                return true;
            skipped_until = MAXIMUM(skipped_until, next->target);
        } else if (next->op == OP_RETURN || !mark(&taint, place) ||
                   (next->op == OP_STORE && next->space == SPACE_SHARED)) {
            return true;
        }
        if (pc == loop.latch) {
            pc = loop.head - 1;
            skipped_until = 0;
        }
    }
    return false;
}

/* A backward slice: replaces each place by those that it is computed from. Returns whether a
 * volatile load is among them. */
static bool trace_back(Taint *sources, const Instruction *first, const Instruction *end)
{
    bool is_volatile = false;
    while (end-- > first) {
        if (!is_tainted(sources, place_written(end)))
            continue;
        is_volatile |= end->is_volatile;
        forget(sources, place_written(end));
        for (int i = end->op == OP_STORE; i < instruction_operand_count(end); i++)
            mark(sources, instruction_operand(end, i));
    }
    return is_volatile;
}

/* Where the instructions begin that end every round of the loop. */
static int last_stretch(const Program *program, CodeLoop loop)
{
    int start = loop.head;
    for (int pc = loop.head; pc < loop.latch; pc++) {
        const Instruction *branch = &program->code.items[pc];
        if (branch->op == OP_BRANCH && branch->target <= loop.latch)
            start = MAXIMUM(start, MAXIMUM(branch->target, pc + 1));
    }
    return start;
}

/* Looks for an induction variable: one that the address depends on, and that is computed from its
 * own old value. A step that depends on what was seen may be 0. */
bool load_moves_on(const Program *program, const Instruction *load, CodeLoop loop)
{
    const Instruction *code = program->code.items;
    Taint sources = {0};
    mark(&sources, load->operands[0]);
    trace_back(&sources, code + loop.head, load);
    for (int pc = last_stretch(program, loop); pc < loop.latch; pc++) {
        Operand place = place_written(&code[pc]);
        if (code[pc].guard != NONE || !is_tainted(&sources, place))
            continue;
        Taint old = {.places = {place}, .count = 1};
        if (!trace_back(&old, code + loop.head, code + pc + 1) && is_tainted(&old, place))
            return true;
    }
    return false;
}
