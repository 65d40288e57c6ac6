/* Makes and frees executors and thread blocks. A block, its warps, their registers and its
 * shared memory are one allocation, since a launch may make millions of them. */
#include "gpu/execute/calls.h"
#include "gpu/execute/handlers.h"
#include "gpu/execute/lanes.h"
#include "gpu/execute/observer.h"
#include "gpu/execute/screen.h"

enum { VECTOR_ALIGNMENT = 64 };

Executor *executor_new(Heap *heap, const Program *program, const GpuSpec *spec, Memory *memory,
                       int device)
{
    assert(is_power_of_two(spec->warp_size) && spec->warp_size <= MAX_LANES);
    Executor *executor = heap_allocate(heap, sizeof *executor);
    executor->heap = heap;
    executor->program = program;
    executor->spec = spec;
    executor->memory = memory;
    executor->device = device;
    Engine *engine = executor->engine = heap_allocate(heap, sizeof *engine);
    engine->decoded = heap_allocate(heap, program->functions.count * sizeof(DecodedFunction));
    engine->halves = DIVIDE_UP(spec->warp_size, ROW_LANES);
    engine->loops = row_loops(HAS_WIDE_VECTORS);
    engine->accesses = access_handlers(HAS_WIDE_VECTORS);
    return executor;
}

/* blockIdx, blockDim, gridDim and the arguments are the same for every thread of a block, so its
 * warps share one copy. */
static void fill_block_rows(const Executor *executor, const ThreadBlock *block,
                            const DecodedFunction *decoded)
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
    array_each (parameter, &decoded->parameters)
        row_fill(rows + parameter->word, parameter->rows,
                 parameter_value(launch, parameter->key, parameter->rows));
}

static void start_warp(Executor *executor, Warp *warp, DecodedFunction *decoded, int threads)
{
    WarpCore *core = warp->core;
    assert(threads >= 1 && threads <= MAX_LANES);
    warp->alive = core->root.lanes = UINT64_MAX >> (MAX_LANES - threads);
    core->root.decoded = decoded;
    core->inline_paths[0] = (Path){.pc = decoded->function->first_pc,
                                   .state = PATH_RUNS,
                                   .lanes = warp->alive,
                                   .call = &core->root};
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
    size_t copies = executor->observer ? 2 : 1; /* It may add a shadow. */
    return heap_has_room(executor->heap,
                         warps * copies * local_bytes(executor, launch->kernel->frame_bytes));
}

void block_raise_no_room(Executor *executor, const Launch *launch)
{
    Fault *fault =
        fault_raise(&executor->fault, FAULT_LIMIT, REASON_NO_ROOM_FOR_BLOCK, launch->span);
    fault->function = launch->kernel;
    fault->limit_mib = memory_limit_mib(executor->memory);
}

ThreadBlock *block_new(Executor *executor, const Launch *launch, uint64_t index)
{
    assert(launch->kernel->kind == FUNCTION_KERNEL && index < dim3_volume(launch->grid));
    DecodedFunction *decoded = decode_function(executor, launch->kernel);
    int width = executor->spec->warp_size, threads = (int)dim3_volume(launch->block);
    int warp_count = DIVIDE_UP(threads, width);
    int shared_bytes = launch->kernel->shared_bytes + launch->kernel->shared_gap_bytes +
                       launch->dynamic_shared_bytes;
    size_t total = 0, register_bytes = call_register_bytes(executor, decoded);
    reserve(&total, sizeof(ThreadBlock));
    size_t core = reserve(&total, sizeof(BlockCore));
    size_t warps = reserve(&total, warp_count * sizeof(Warp));
    size_t warp_cores = reserve(&total, warp_count * sizeof(WarpCore));
    size_t rows = reserve(&total, (size_t)(decoded->block_rows + 1) * ROW_BYTES);
    size_t registers = reserve(&total, warp_count * register_bytes);
    size_t shared = reserve(&total, shared_bytes);

    uint8_t *bytes = heap_allocate(executor->heap, total);
    ThreadBlock *block = (ThreadBlock *)bytes;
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
    fill_block_rows(executor, block, decoded);
    for (int i = 0; i < warp_count; i++) {
        Warp *warp = &block->warps[i];
        warp->block = block;
        warp->index = i;
        warp->core = (WarpCore *)(bytes + warp_cores) + i;
        warp->core->root.registers = (uint32_t *)(bytes + registers + i * register_bytes);
        start_warp(executor, warp, decoded, MINIMUM(width, threads - i * width));
    }
    executor->engine->live_warps += warp_count;
    executor->engine->idle_trips = 0;
    if (launch->screen)
        screen_block(executor, block);
    if (executor->observer)
        executor->observer->block_started(executor, block);
    return block;
}

/* A warp that was stopped by a fault may still be inside calls. */
static void free_warp(Executor *executor, Warp *warp)
{
    array_each (path, &warp->paths) {
        for (WarpCall *call = path->call, *caller; call; call = caller) {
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

void block_free(Executor *executor, ThreadBlock *block)
{
    if (!block)
        return;
    if (executor->observer)
        executor->observer->block_ending(executor, block);
    for (int i = 0; i < block->warp_count; i++)
        free_warp(executor, &block->warps[i]);
    executor->engine->live_warps -= block->warp_count;
    heap_release(executor->heap, block, block->core->bytes);
}
