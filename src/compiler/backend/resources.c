/* A kernel's registers decide how many of its warps fit on an SM. So the limit on them, and the
 * number that is charged, follow what NVIDIA's compiler does. */
#include "compiler/backend/resources.h"

#include "compiler/ir/worklist.h"

enum {
    /* Registers are handed to threads in multiples of this. */
    REGISTER_UNIT = 8,
    /* ptxas charges a thread for two registers more than its code names, and no recorded kernel is
     * charged fewer than 16. */
    RESERVED_REGISTERS = 2,
    LEAST_THREAD_REGISTERS = 16,
};

static int or_default(int value, int otherwise)
{
    return value > 0 ? value : otherwise;
}

/* __launch_bounds__ promises that so many blocks of so many threads fit on an SM. */
static int thread_register_limit(const CompileOptions *options, const Function *function)
{
    int limit = or_default(options->max_thread_registers, H100_THREAD_REGISTERS);
    if (function->max_threads > 0) {
        int64_t warp = or_default(options->warp_size, H100_WARP_SIZE);
        int64_t threads =
            ROUND_UP(function->max_threads, warp) * or_default(function->least_blocks, 1);
        int64_t share = or_default(options->registers_per_sm, H100_REGISTERS_PER_SM) / threads;
        limit = (int)MINIMUM(limit, share / REGISTER_UNIT * REGISTER_UNIT);
    } else if (options->max_registers > 0) {
        limit = MINIMUM(limit, options->max_registers);
    }
    return MAXIMUM(limit, LEAST_THREAD_REGISTERS);
}

int usable_registers(const CompileOptions *options, const Function *function)
{
    if (function->kind == FUNCTION_HOST)
        return INT32_MAX;
    return thread_register_limit(options, function) - RESERVED_REGISTERS;
}

/* A call through a pointer may reach any device function whose address is taken. */
static void add_callees(const IrModule *module, Worklist *reached, const Instruction *call)
{
    if (call->callee != NONE) {
        worklist_add(reached, call->callee);
        return;
    }
    for (int i = 0; i < module->functions.count; i++)
        if (module->functions.items[i].is_address_taken &&
            module->program->functions.items[i].kind == FUNCTION_DEVICE)
            worklist_add(reached, i);
}

/* A real callee saves and reuses its caller's registers, so a thread needs only the most that any
 * one function does. Frames add up; each is counted once, however deep a recursion goes. */
static void charge_kernel(const IrModule *module, const CompileOptions *options, Worklist *reached,
                          Function *kernel)
{
    const Program *program = module->program;
    worklist_clear(reached);
    worklist_add(reached, (int)(kernel - program->functions.items));
    int registers = 0;
    int64_t local_bytes = 0;
    for (int i = 0; i < reached->functions.count; i++) {
        const Function *function = &program->functions.items[reached->functions.items[i]];
        registers = MAXIMUM(registers, function->register_count + RESERVED_REGISTERS);
        local_bytes += function->frame_bytes;
        for (int pc = function->first_pc; pc < function->end_pc; pc++)
            if (program->code.items[pc].op == OP_CALL)
                add_callees(module, reached, &program->code.items[pc]);
    }
    kernel->thread_registers =
        CLAMP(registers, LEAST_THREAD_REGISTERS, thread_register_limit(options, kernel));
    kernel->local_bytes = (int)MINIMUM(local_bytes, INT32_MAX);
}

void charge_kernels(const IrModule *module, const CompileOptions *options)
{
    Worklist reached = worklist_new(module);
    array_each (function, &module->program->functions)
        if (function->kind == FUNCTION_KERNEL)
            charge_kernel(module, options, &reached, function);
}
