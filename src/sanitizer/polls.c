/* This goes by the code, since a poll that succeeds at once runs just like a single look. */
#include "sanitizer/polls.h"

#include "sanitizer/dataflow.h"
#include "sanitizer/state.h"

enum { MAX_CALLERS = 4 }; /* Beyond it, some caller is taken to have a loop. */

/* Moves to the next loop around `pc`, going outwards. Start with `latch` at `pc`. */
static bool next_loop(const Program *program, int pc, CodeLoop *loop)
{
    int end = program_function_at(program, pc)->end_pc;
    while (++loop->latch < end) {
        const Instruction *branch = &program->code.items[loop->latch];
        if (branch->op == OP_BRANCH && branch->target <= pc) {
            loop->head = branch->target;
            return true;
        }
    }
    return false;
}

static bool is_called_in_loop(const Program *program, const Function *function, int depth)
{
    for (int pc = 0; pc < program->code.count; pc++) {
        const Instruction *call = &program->code.items[pc];
        if (call->op == OP_CALL && call->callee == function - program->functions.items &&
            (depth == MAX_CALLERS || next_loop(program, pc, &(CodeLoop){.latch = pc}) ||
             is_called_in_loop(program, program_function_at(program, pc), depth + 1)))
            return true;
    }
    return false;
}

/* Optimised code is too hard to follow, so there any loop may be a wait. */
static VolatileLook look_in_loops(const Program *program, int pc)
{
    const Instruction *load = &program->code.items[pc];
    VolatileLook look = LOOKS_ONCE;
    for (CodeLoop loop = {.latch = pc}; next_loop(program, pc, &loop);) {
        if (load_moves_on(program, load, loop))
            continue;
        if (!program->is_instrumented || load_can_end_loop(program, load, loop))
            return LOOKS_UNTIL;
        look = LOOKS_AGAIN;
    }
    return look;
}

static bool is_same_load(const Program *program, const Instruction *a, const Instruction *b)
{
    return a->op == b->op && a->is_volatile == b->is_volatile && a->site != NONE &&
           b->site != NONE &&
           string_equal(program->sites.items[a->site].text, program->sites.items[b->site].text);
}

static VolatileLook classify(const Program *program, int pc)
{
    const Function *function = program_function_at(program, pc);
    const Instruction *load = &program->code.items[pc];
    VolatileLook look = look_in_loops(program, pc);
    if (look == LOOKS_UNTIL || is_called_in_loop(program, function, 1))
        return look == LOOKS_UNTIL || load_is_tested(program, load) ? LOOKS_UNTIL : LOOKS_AGAIN;
    /* A wait's first look may stand before its loop. The optimiser puts it there too. */
    for (int later = pc + 1; later < function->end_pc; later++)
        if (is_same_load(program, load, &program->code.items[later]) &&
            look_in_loops(program, later) == LOOKS_UNTIL)
            return LOOKS_UNTIL;
    return look;
}

VolatileLook look_of(Sanitizer *sanitizer, const Instruction *load)
{
    const Program *program = sanitizer->program;
    int pc = (int)(load - program->code.items);
    if (!sanitizer->looks)
        sanitizer->looks = heap_allocate(sanitizer->heap, program->code.count);
    if (!sanitizer->looks[pc])
        sanitizer->looks[pc] = classify(program, pc);
    return sanitizer->looks[pc];
}
