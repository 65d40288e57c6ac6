/* Makes and frees blocks, warps and calls, and reads single lanes out of them. */
#include "gpu/execute/engine.h"
#include "sanitizer/hooks.h"

enum { VECTOR_ALIGNMENT = 64 };

Executor *executor_new(Heap *heap, const Program *program, const GpuSpec *spec, Memory *memory,
                       int device)
{
    Executor *executor = heap_allocate(heap, sizeof *executor);
    executor->heap = heap;
    executor->program = program;
    executor->spec = spec;
    executor->memory = memory;
    executor->device = device;
    Engine *engine = executor->engine = heap_allocate(heap, sizeof *engine);
    engine->routines = heap_allocate(heap, program->functions.count * sizeof(Routine));
    engine->halves = DIVIDE_UP(spec->warp_size, ROW_LANES);
    choose_vectors(engine, HAS_WIDE_VECTORS);
    return executor;
}

size_t call_register_bytes(const Executor *executor, const Routine *routine)
{
    return (size_t)executor->engine->halves * routine->register_rows * ROW_BYTES;
}

static size_t local_bytes(const Executor *executor, int stride)
{
    return (size_t)executor->engine->halves * ROW_LANES * stride;
}

uint8_t *local_widen(Executor *executor, uint8_t *old, int old_stride, int stride)
{
    uint8_t *local = heap_allocate(executor->heap, local_bytes(executor, stride));
    for (size_t lane = 0; old && lane < (size_t)executor->spec->warp_size; lane++)
        memcpy(local + lane * stride, old + lane * old_stride, old_stride);
    heap_release(executor->heap, old, local_bytes(executor, old_stride));
    return local;
}

void call_prepare(Executor *executor, Warp *warp, Call *call)
{
    WarpCore *core = warp->core;
    int needed = call->frame + call->routine->function->frame_bytes;
    if (needed > core->local_stride) {
        int stride = MAXIMUM(needed, 2 * core->local_stride);
        core->local = local_widen(executor, core->local, core->local_stride, stride);
        if (core->local_shadows)
            core->local_shadows =
                local_widen(executor, core->local_shadows, core->local_stride, stride);
        core->local_stride = stride;
    }
    array_each (address, &call->routine->frame_addresses)
        for (int half = 0; half < executor->engine->halves; half++)
            row_fill(call->registers + call_lane_word(call, half * ROW_LANES) + address->word, 2,
                     WINDOW_LOCAL + call->frame + address->key);
}

void call_leave(Executor *executor, Call *call, LaneMask lanes)
{
    call->lanes &= ~lanes;
    if (call->lanes)
        return;
    size_t bytes = call_register_bytes(executor, call->routine);
    heap_release(executor->heap, call->shadows, bytes);
    call->shadows = NULL;
    if (call->caller) {
        heap_release(executor->heap, call->registers, bytes);
        heap_release(executor->heap, call, sizeof *call);
    }
}

Span call_span(const Program *program, const Call *call, const Instruction *instruction)
{
    Span span = instruction->span;
    for (; !span_is_users(span) && call->caller; call = call->caller)
        span = program->code.items[call->call_pc].span;
    return span;
}

/* A narrow argument is extended, since a register holds it so. */
static uint64_t parameter_value(const Launch *launch, int offset, int rows)
{
    ValueType type = rows == 2 ? VALUE_U64 : VALUE_U32;
    array_each (parameter, &launch->kernel->parameters)
        if (parameter->offset == offset && parameter->type->kind == DATA_SCALAR &&
            parameter->type->size < 4)
            type = parameter->type->value;
    uint64_t bits = 0;
    int size = MINIMUM(value_bytes(type), launch->kernel->parameter_bytes - offset);
    if (offset >= 0 && size > 0)
        memcpy(&bits, launch->arguments + offset, size);
    return value_extend(type, bits);
}

static void fill_block_rows(const Executor *executor, const Block *block, const Routine *routine)
{
    const Launch *launch = block->launch;
    uint32_t *rows = block->core->rows;
    Dim3 triples[] = {dim3_position(launch->grid, block->index), launch->block, launch->grid};
    for (int i = 0; i < COUNT_OF(triples); i++) {
        uint32_t *row = rows + (SPECIAL_BLOCK_X + 3 * i) * ROW_LANES;
        row_fill(row, 1, triples[i].x);
        row_fill(row + ROW_LANES, 1, triples[i].y);
        row_fill(row + 2 * ROW_LANES, 1, triples[i].z);
    }
    row_fill(rows + SPECIAL_WARP_SIZE * ROW_LANES, 1, executor->spec->warp_size);
    array_each (parameter, &routine->parameters)
        row_fill(rows + parameter->word, parameter->rows,
                 parameter_value(launch, parameter->key, parameter->rows));
}

static void start_warp(Executor *executor, Warp *warp, Routine *routine, int threads)
{
    WarpCore *core = warp->core;
    warp->alive = core->root.lanes = UINT64_MAX >> (MAX_LANES - threads);
    core->root.routine = routine;
    core->inline_paths[0] =
        (Path){routine->function->first_pc, PATH_RUNS, warp->alive, &core->root};
    warp->paths.items = core->inline_paths;
    warp->paths.count = 1;
    warp->paths.capacity = INLINE_PATHS;
    call_prepare(executor, warp, &core->root);
}

/* Reserves the next part of a block's one allocation, and returns its offset. */
static size_t reserve(size_t *total, size_t bytes)
{
    size_t offset = *total;
    *total += ROUND_UP(bytes, VECTOR_ALIGNMENT);
    return offset;
}

bool block_has_room(const Executor *executor, const Launch *launch)
{
    size_t warps = DIVIDE_UP(dim3_volume(launch->block), executor->spec->warp_size);
    size_t copies = executor->sanitizer ? 2 : 1;
    return heap_has_room(executor->heap,
                         warps * copies * local_bytes(executor, launch->kernel->frame_bytes));
}

void block_raise_no_room(Executor *executor, const Launch *launch)
{
    fault_raise(&executor->fault, FAULT_LIMIT, launch->span,
                "with the running threads of %s, which have %d bytes of local variables each, the "
                "program's memory passes " MEMORY_LIMIT_WORDS,
                launch->kernel->name, launch->kernel->frame_bytes,
                memory_limit_mib(executor->memory));
}

Block *block_new(Executor *executor, const Launch *launch, uint64_t index)
{
    Routine *routine = routine_of(executor, launch->kernel);
    int width = executor->spec->warp_size, threads = (int)dim3_volume(launch->block);
    int warp_count = DIVIDE_UP(threads, width);
    int shared_bytes = launch->kernel->shared_bytes + launch->dynamic_shared_bytes;
    size_t total = 0, register_bytes = call_register_bytes(executor, routine);
    reserve(&total, sizeof(Block));
    size_t core = reserve(&total, sizeof(BlockCore));
    size_t warps = reserve(&total, warp_count * sizeof(Warp));
    size_t warp_cores = reserve(&total, warp_count * sizeof(WarpCore));
    size_t rows = reserve(&total, (size_t)(routine->block_rows + 1) * ROW_BYTES);
    size_t registers = reserve(&total, warp_count * register_bytes);
    size_t shared = reserve(&total, shared_bytes);

    uint8_t *bytes = heap_allocate(executor->heap, total);
    Block *block = (Block *)bytes;
    block->launch = launch;
    block->index = index;
    block->warps = (Warp *)(bytes + warps);
    block->warp_count = warp_count;
    block->shared = bytes + shared;
    block->shared_bytes = shared_bytes;
    block->sm = NONE;
    block->core = (BlockCore *)(bytes + core);
    block->core->bytes = total;
    block->core->rows = (uint32_t *)(bytes + rows);
    block->core->unparked_warps = warp_count;
    fill_block_rows(executor, block, routine);
    for (int i = 0; i < warp_count; i++) {
        Warp *warp = &block->warps[i];
        warp->block = block;
        warp->index = i;
        warp->core = (WarpCore *)(bytes + warp_cores) + i;
        warp->core->root.registers = (uint32_t *)(bytes + registers + i * register_bytes);
        start_warp(executor, warp, routine, MINIMUM(width, threads - i * width));
    }
    executor->engine->live_warps += warp_count;
    executor->engine->idle_trips = 0;
    if (executor->sanitizer)
        check_block_start(executor, block);
    return block;
}

static void free_warp(Executor *executor, Warp *warp)
{
    array_each (path, &warp->paths) {
        for (Call *call = path->call, *caller; call; call = caller) {
            caller = call->caller;
            call_leave(executor, call, path->lanes);
        }
    }
    if (warp->paths.items != warp->core->inline_paths)
        heap_release_array(executor->heap, &warp->paths);
    size_t bytes = local_bytes(executor, warp->core->local_stride);
    heap_release(executor->heap, warp->core->local, bytes);
    heap_release(executor->heap, warp->core->local_shadows, bytes);
}

void block_free(Executor *executor, Block *block)
{
    if (!block)
        return;
    if (block->core->checks)
        check_block_end(executor, block);
    for (int i = 0; i < block->warp_count; i++)
        free_warp(executor, &block->warps[i]);
    executor->engine->live_warps -= block->warp_count;
    heap_release(executor->heap, block, block->core->bytes);
}

uint64_t lane_get(const Warp *warp, const Call *call, RowRef ref, int lane, int rows)
{
    const uint32_t *bank = ref.bank == BANK_REGISTERS ? call->registers + call_lane_word(call, lane)
                           : ref.bank == BANK_BLOCK   ? warp->block->core->rows
                                                      : call->routine->constants.items;
    return row_get(bank + ref.word, 0, rows);
}

void lane_set_result(const Call *call, const Op *op, int lane, uint64_t value)
{
    row_set(call->registers + call_lane_word(call, lane) + op->results[0], 0, op->result_rows,
            value);
}

const Path *warp_path_of(const Warp *warp, int lane)
{
    array_each (path, &warp->paths)
        if (path->lanes >> lane & 1)
            return path;
    return NULL;
}

int warp_thread(const Executor *executor, const Warp *warp, int lane)
{
    return warp->index * executor->spec->warp_size + lane;
}

int warp_lane_pc(const Warp *warp, int lane)
{
    const Path *path = warp_path_of(warp, lane);
    return path ? path->pc : NONE;
}

uint64_t special_value(const Executor *executor, const Warp *warp, int lane, Special special)
{
    Dim3 thread = dim3_position(warp->block->launch->block, warp_thread(executor, warp, lane));
    const Path *path = warp_path_of(warp, lane);
    switch (special) {
    case SPECIAL_THREAD_X: return thread.x;
    case SPECIAL_THREAD_Y: return thread.y;
    case SPECIAL_THREAD_Z: return thread.z;
    case SPECIAL_LANE: return lane;
    case SPECIAL_ACTIVE_MASK: return path ? path->lanes : 0;
    case SPECIAL_CLOCK: return executor->now + executor->engine->clock_offset;
    default: return warp->block->core->rows[special * ROW_LANES];
    }
}

uint64_t warp_read_operand(const Executor *executor, const Warp *warp, int lane, Operand operand,
                           ValueType type)
{
    const Path *path = warp_path_of(warp, lane);
    const Call *call = path ? path->call : &warp->core->root;
    int rows = rows_of(type);
    switch (operand.kind) {
    case OPERAND_REGISTER:
        if (operand.index < 0 || operand.index + rows > call->routine->register_rows)
            return 0;
        return lane_get(warp, call, (RowRef){BANK_REGISTERS, operand.index * ROW_LANES}, lane,
                        rows);
    case OPERAND_PARAMETER: return parameter_value(warp->block->launch, operand.index, rows);
    case OPERAND_SPECIAL: return special_value(executor, warp, lane, operand.index);
    case OPERAND_FRAME: return WINDOW_LOCAL + call->frame + operand.bits;
    default: return operand.bits;
    }
}
