/* Walks the call graph. A loop is the code between a backward branch and its target. */
#include "gpu/sample/dependence.h"

/* Whether it is how a lock, a flag or a retry is usually written. */
static bool may_contend(const Instruction *instruction)
{
    if (instruction->op == OP_ATOMIC)
        return instruction->atomic == ATOMIC_COMPARE_SWAP || instruction->atomic == ATOMIC_EXCHANGE;
    return instruction->op == OP_LOAD && instruction->is_volatile &&
           instruction->accesses[0].space == SPACE_GLOBAL;
}

static bool reads_clock(const Instruction *instruction)
{
    const Operand *operand = &instruction->operands[0];
    return operand->kind == OPERAND_SPECIAL && operand->index == SPECIAL_CLOCK;
}

static bool writes_register(const Instruction *instruction, int wanted)
{
    for (int i = 0; i < instruction_result_count(instruction); i++)
        if (instruction_result(instruction, i) == wanted)
            return true;
    return false;
}

/* Whether the innermost loop around an access comes back to the same address. One that moves on, as
 * through a graph or a hash table, waits for nobody. Unoptimised code hides the difference. */
static bool repeats_address(const Program *program, const Function *function, int access)
{
    const Instruction *code = program->code.items;
    int last = access;
    while (last < function->end_pc && !(code[last].op == OP_BRANCH && code[last].target <= access))
        last++;
    if (last == function->end_pc)
        return false;
    Operand address = code[access].operands[0];
    if (!program->is_optimised || address.kind != OPERAND_REGISTER)
        return true;
    for (int pc = code[last].target; pc < last; pc++)
        if (writes_register(&code[pc], address.index))
            return false;
    return true;
}

static TimeDependence own_dependence(const Program *program, const Function *function)
{
    TimeDependence dependence = IGNORES_TIME;
    for (int pc = function->first_pc; pc < function->end_pc; pc++) {
        const Instruction *instruction = &program->code.items[pc];
        if (reads_clock(instruction))
            return READS_CLOCK;
        if (may_contend(instruction) && repeats_address(program, function, pc))
            dependence = CONTENDS;
    }
    return dependence;
}

/* The functions that the kernel may call, itself included. */
typedef struct Reached {
    ARRAY(const Function *) list;
    bool *is_listed; /* For each of the program's functions. */
} Reached;

static void reach(Reached *reached, const Program *program, const Function *function)
{
    bool *is_listed = &reached->is_listed[function - program->functions.items];
    if (!*is_listed)
        array_push(&reached->list, function);
    *is_listed = true;
}

/* A call through a pointer may lead to any device function. */
static void reach_callees(Reached *reached, const Program *program, const Function *function)
{
    for (int pc = function->first_pc; pc < function->end_pc; pc++) {
        const Instruction *instruction = &program->code.items[pc];
        if (instruction->op == OP_CALL && instruction->callee != NONE)
            reach(reached, program, &program->functions.items[instruction->callee]);
        else if (instruction->op == OP_CALL)
            array_each (callee, &program->functions)
                if (callee->kind == FUNCTION_DEVICE)
                    reach(reached, program, callee);
    }
}

TimeDependence kernel_time_dependence(const Program *program, const Function *kernel)
{
    Reached reached = {.is_listed = allocate(program->functions.count * sizeof(bool))};
    TimeDependence dependence = IGNORES_TIME;
    reach(&reached, program, kernel);
    for (int i = 0; i < reached.list.count; i++) {
        TimeDependence own = own_dependence(program, reached.list.items[i]);
        dependence = MAXIMUM(dependence, own);
        reach_callees(&reached, program, reached.list.items[i]);
    }
    array_free(&reached.list);
    free(reached.is_listed);
    return dependence;
}
