/* Lays out each kernel's shared memory.
 *
 * A symbol has one address in the whole program, since a function that uses it is compiled once
 * for all its callers. So the symbols that several kernels use are placed first. That can leave
 * gaps in a kernel's memory, as the sanitizer's red zones do, and the kernel is not charged for
 * them. */
#include "compiler/link/shared.h"

/* CUDA's limit for every GPU; a kernel gets more only as dynamic shared memory. */
enum { MAX_STATIC_SHARED_BYTES = 48 << 10 };
/* Dynamic shared memory may be used as any type. */
enum { DYNAMIC_ALIGNMENT = 16 };

/* The kernels that can reach a shared symbol. */
typedef struct Sharing {
    ARRAY(int) kernels;
} Sharing;

/* A walk of the call graph from one kernel after another. */
typedef struct SharingSearch {
    IrModule *module;
    Sharing *sharing;
    int kernel;
    int *visited_by; /* For each function: one more than the last kernel that reached it. */
    ARRAY(int) pending;
} SharingSearch;

static void reach_function(SharingSearch *search, int function)
{
    if (search->visited_by[function] != search->kernel + 1)
        arena_push(search->module->arena, &search->pending, function);
    search->visited_by[function] = search->kernel + 1;
}

static void reach_operand(SharingSearch *search, Operand operand)
{
    Program *program = search->module->program;
    if (operand.kind != OPERAND_SYMBOL ||
        program->symbols.items[operand.index].space != SPACE_SHARED)
        return;
    Sharing *sharing = &search->sharing[operand.index];
    if (sharing->kernels.count && *array_last(&sharing->kernels) == search->kernel)
        return;
    arena_push(search->module->arena, &sharing->kernels, search->kernel);
    arena_push(&program->arena, &program->functions.items[search->kernel].shared_symbols,
               operand.index);
}

static void reach_instruction(SharingSearch *search, const Instruction *instruction)
{
    const IrModule *module = search->module;
    for (int i = 0; i < INLINE_OPERANDS; i++)
        reach_operand(search, instruction->operands[i]);
    for (int i = 0; i < instruction->argument_count; i++)
        reach_operand(search, instruction->arguments[i].operand);
    if (instruction->op != OP_CALL)
        return;
    if (instruction->callee != NONE) {
        reach_function(search, instruction->callee);
        return;
    }
    /* A call through a pointer may reach any device function whose address is taken. */
    for (int i = 0; i < module->functions.count; i++)
        if (module->functions.items[i].is_address_taken &&
            module->program->functions.items[i].kind == FUNCTION_DEVICE)
            reach_function(search, i);
}

static Sharing *find_sharing(IrModule *module)
{
    const Program *program = module->program;
    SharingSearch search = {
        .module = module,
        .sharing = arena_array(module->arena, Sharing, program->symbols.count),
        .visited_by = arena_array(module->arena, int, program->functions.count),
    };
    for (; search.kernel < program->functions.count; search.kernel++) {
        if (program->functions.items[search.kernel].kind == FUNCTION_KERNEL)
            reach_function(&search, search.kernel);
        while (search.pending.count) {
            const IrFunction *reached =
                &module->functions.items[search.pending.items[--search.pending.count]];
            array_each (instruction, &reached->code)
                reach_instruction(&search, instruction);
        }
    }
    return search.sharing;
}

/* Puts a symbol above all that its kernels have so far; true if any of them grew. */
static bool place_symbol(Symbol *symbol, const Sharing *sharing, uint64_t *tops, int red_zone)
{
    uint64_t offset = 0;
    array_each (kernel, &sharing->kernels)
        offset = MAXIMUM(offset, tops[*kernel]);
    uint64_t alignment = symbol->is_dynamic ? DYNAMIC_ALIGNMENT : MAXIMUM(symbol->alignment, 1);
    offset = ROUND_UP(offset ? offset + red_zone : 0, alignment);
    symbol->address = WINDOW_SHARED + offset;
    uint64_t top = offset + (symbol->is_dynamic ? 0 : symbol->size);
    bool grew = false;
    array_each (kernel, &sharing->kernels) {
        grew |= top > tops[*kernel];
        tops[*kernel] = top;
    }
    return grew;
}

typedef enum { USED_BY_SEVERAL, USED_BY_ONE, DYNAMIC } SharedGroup;

static SharedGroup group_of(const Symbol *symbol, const Sharing *sharing)
{
    return symbol->is_dynamic           ? DYNAMIC
           : sharing->kernels.count > 1 ? USED_BY_SEVERAL
                                        : USED_BY_ONE;
}

static bool place_symbols(Program *program, const Sharing *sharing, uint64_t *tops,
                          SharedGroup group, int red_zone)
{
    bool grew = false;
    for (int i = 0; i < program->symbols.count; i++) {
        Symbol *symbol = &program->symbols.items[i];
        if (symbol->space == SPACE_SHARED && group == group_of(symbol, &sharing[i]))
            grew |= place_symbol(symbol, &sharing[i], tops, red_zone);
    }
    return grew;
}

static bool has_dynamic_symbol(const Program *program, const Function *kernel)
{
    array_each (index, &kernel->shared_symbols)
        if (program->symbols.items[*index].is_dynamic)
            return true;
    return false;
}

/* What the kernel's static symbols would take if it had them to itself, as it has on a real GPU. */
static uint64_t charged_bytes(const Program *program, const Sharing *sharing,
                              const Function *kernel)
{
    uint64_t top = 0;
    for (SharedGroup group = USED_BY_SEVERAL; group < DYNAMIC; group++) {
        for (int i = 0; i < program->symbols.count; i++) {
            const Symbol *symbol = &program->symbols.items[i];
            array_each (user, &sharing[i].kernels)
                if (&program->functions.items[*user] == kernel &&
                    group_of(symbol, &sharing[i]) == group)
                    top = ROUND_UP(top, (uint64_t)MAXIMUM(symbol->alignment, 1)) + symbol->size;
        }
    }
    return has_dynamic_symbol(program, kernel) ? ROUND_UP(top, DYNAMIC_ALIGNMENT) : top;
}

/* Gives, for each kernel, the end of its static shared memory. */
static uint64_t *place_all(IrModule *module, const Sharing *sharing, int red_zone)
{
    Program *program = module->program;
    uint64_t *tops = arena_array(module->arena, uint64_t, program->functions.count);
    place_symbols(program, sharing, tops, USED_BY_SEVERAL, red_zone);
    place_symbols(program, sharing, tops, USED_BY_ONE, red_zone);
    for (int i = 0; i < program->functions.count; i++)
        if (tops[i] && has_dynamic_symbol(program, &program->functions.items[i]))
            tops[i] += red_zone;
    /* All of a kernel's dynamic symbols are one array, so they must end up at one address. Raising
     * one to suit a kernel moves it in the others that use it too, so repeat until none moves. */
    while (place_symbols(program, sharing, tops, DYNAMIC, 0))
        continue;
    return tops;
}

bool lay_out_shared_memory(IrModule *module, Diagnostics *diagnostics)
{
    Program *program = module->program;
    const Sharing *sharing = find_sharing(module);
    const uint64_t *tops =
        place_all(module, sharing, program->is_instrumented ? SHARED_RED_ZONE : 0);
    for (int i = 0; i < program->functions.count; i++) {
        Function *kernel = &program->functions.items[i];
        uint64_t charged =
            kernel->shared_symbols.count ? charged_bytes(program, sharing, kernel) : 0;
        assert(charged <= tops[i]);
        kernel->shared_bytes = (int)MINIMUM(charged, INT32_MAX);
        kernel->shared_gap_bytes = (int)MINIMUM(tops[i] - charged, INT32_MAX);
        if (charged <= MAX_STATIC_SHARED_BYTES)
            continue;
        report_error(diagnostics, kernel->span,
                     "kernel '%s' declares %llu bytes of shared memory, but the limit is %d; for "
                     "more, use 'extern __shared__' and give the size at the launch",
                     kernel->name, (unsigned long long)charged, MAX_STATIC_SHARED_BYTES);
        return false;
    }
    return true;
}
