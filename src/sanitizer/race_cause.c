/* The cause is read from the two instructions, and from how far apart their threads are. */
#include "sanitizer/race_cause.h"

#include "sanitizer/dataflow.h"
#include "sanitizer/race_report.h"

static bool is_update(const Program *program, const Instruction *load, const Instruction *store)
{
    return load->op == OP_LOAD && store->op == OP_STORE && load_leads_to(load, store) &&
           load->site != NONE && store->site != NONE &&
           string_equal(program->sites.items[load->site].text,
                        program->sites.items[store->site].text);
}

static bool writes(AccessStamp stamp)
{
    return stamp.kind >= STAMP_ATOMIC;
}

static RaceCause cause_of(const WarpStep *step, AccessStamp earlier, AccessStamp now)
{
    const Program *program = step->executor->program;
    const BlockChecks *block = checks_of(step->warp->block);
    const Instruction *first = &program->code.items[earlier.pc];
    const Instruction *second = &program->code.items[now.pc];
    if (stamp_is_atomic(earlier) && stamp_is_atomic(now))
        return RACE_BLOCK_ATOMIC;
    if (block->threads[now.thread].holds_lock)
        return RACE_NO_FENCE;
    if (is_update(program, first, second) || is_update(program, second, first))
        return RACE_LOST_UPDATE;
    if (first == second)
        return RACE_SAME_STORE;
    /* No fence helps if the word that is tested is itself the one that races. */
    bool is_test = second->op == OP_LOAD && second->is_volatile && load_is_tested(program, second);
    if (earlier.block != now.block)
        return block->has_polled && !is_test ? RACE_NO_FENCE : RACE_ACROSS_BLOCKS;
    if ((earlier.thread ^ now.thread) >= step->executor->spec->warp_size)
        return RACE_ACROSS_WARPS;
    return first->is_volatile || second->is_volatile ? RACE_VOLATILE_WARP : RACE_WITHIN_WARP;
}

/* All of dynamic shared memory is one variable. */
static Address variable_at(const WarpStep *step, Address address)
{
    const Executor *executor = step->executor;
    if (address - WINDOW_SHARED >= WINDOW_BYTES) {
        const Allocation *allocation = memory_find(executor->memory, address);
        return allocation ? allocation->address : address;
    }
    array_each (index, &step->warp->block->launch->kernel->shared_symbols) {
        const Symbol *symbol = &executor->program->symbols.items[*index];
        if (address - symbol->address < symbol->size)
            return symbol->address;
    }
    return WINDOW_SHARED + WINDOW_BYTES - 1;
}

/* Where both lie in a loop that has no barrier, one anywhere in its body may be what is missing. */
static void widen_to_loop(const Program *program, int first_pc, int last_pc, RacingPair *pair)
{
    const Instruction *code = program->code.items;
    int end = last_pc, function_end = program_function_at(program, first_pc)->end_pc;
    while (end < function_end && !(code[end].op == OP_BRANCH && code[end].target <= first_pc))
        end++;
    if (end >= function_end)
        return;
    int first = pair->first_line, last = pair->last_line;
    for (int pc = code[end].target; pc <= end; pc++) {
        if (code[pc].op == OP_BARRIER)
            return;
        if (code[pc].span.source == pair->key.span.source) {
            first = MINIMUM(first, code[pc].span.line);
            last = MAXIMUM(last, code[pc].span.line);
        }
    }
    pair->first_line = first;
    pair->last_line = last;
}

void explain_race(WarpStep *step, const FindingKey *key, AccessStamp earlier, AccessStamp now,
                  Address address)
{
    const Executor *executor = step->executor;
    const Instruction *code = executor->program->code.items;
    const ThreadBlock *block = step->warp->block;
    int line = key->span.line, other_line = key->other.line;
    RacingPair pair = {
        .key = *key,
        .variable = variable_at(step, address),
        .kernel = block->launch->kernel,
        .load = !writes(now)       ? &code[now.pc]
                : !writes(earlier) ? &code[earlier.pc]
                                   : NULL,
        .store = &code[writes(now) ? now.pc : earlier.pc],
        .cause = key->is_note ? RACE_SAME_VALUE : cause_of(step, earlier, now),
        .barrier_pc = checks_of(block)->barrier_pc,
        .first_line = MINIMUM(line, other_line),
        .last_line = MAXIMUM(line, other_line),
        .write_lines = {writes(now) ? line : other_line, writes(earlier) ? other_line : line}};
    if (earlier.block == now.block)
        widen_to_loop(executor->program, MINIMUM(earlier.pc, now.pc), MAXIMUM(earlier.pc, now.pc),
                      &pair);
    Finding *finding = report_thread_race(sanitizer_of(executor), &pair);
    if (!finding)
        return;
    finding_locate(finding, executor, step->warp, now.thread % executor->spec->warp_size);
    ThreadRace *race = &finding->race;
    describe_thread_access(executor, block, &code[now.pc], writes(now), address, &race->access);
    describe_thread_access(executor, block, &code[earlier.pc], writes(earlier), address,
                           &race->other_access);
    race->other_block =
        dim3_position(block->launch->grid, earlier.block - checks_of(block)->launch_serial);
    race->other_thread = dim3_position(block->launch->block, earlier.thread);
    race->cause = pair.cause;
}
