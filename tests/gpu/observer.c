/* An observer that is no sanitizer hears of each step, and changes nothing. */
#include "gpu/execute/observer.h"
#include "gpu/fast/fast.h"
#include "gpu/timing/gpu.h"
#include "support/computer.h"
#include "support/suite.h"

typedef struct {
    int started, ended, stores, barriers, collectives;
} Heard;

static Heard *heard_by(const Executor *executor)
{
    return executor->observer_context;
}

static void hear_start(Executor *executor, ThreadBlock *block)
{
    ck_assert_int_eq(block->warp_count, 2);
    heard_by(executor)->started++;
}

static void hear_end(Executor *executor, ThreadBlock *block)
{
    ck_assert_uint_eq(block->warps[0].alive, 0);
    heard_by(executor)->ended++;
}

static void hear_instruction(WarpStep *step, const Op *op, const Effect *effect)
{
    if (op->instruction->op == OP_STORE && effect->accesses[0].space == SPACE_GLOBAL)
        heard_by(step->executor)->stores += lane_count(effect->executed);
}

static void hear_barrier(Executor *executor, ThreadBlock *block)
{
    ck_assert_int_eq(block->core->arrived, 64);
    heard_by(executor)->barriers++;
}

static void hear_collective(Executor *executor, Warp *warp, const Collective *collective)
{
    ck_assert_uint_eq(collective->lanes, warp->alive);
    heard_by(executor)->collectives++;
}

static const Observer listener = {.block_started = hear_start,
                                  .block_ending = hear_end,
                                  .instruction = hear_instruction,
                                  .barrier = hear_barrier,
                                  .collective = hear_collective};

START_TEST(either_driver_tells_of_every_step)
{
    Computer *computer =
        computer_new("h100", "__device__ int out[192];\n"
                             "__global__ void k() {\n"
                             "    int other = __shfl_xor_sync(~0u, (int)threadIdx.x, 1);\n"
                             "    __syncthreads();\n"
                             "    out[blockIdx.x * 64 + threadIdx.x] = other;\n"
                             "}\n");
    const Program *program = computer->program;
    Heap *heap = heap_new();
    Memory *memory = memory_new(heap, program, 1, false);
    Executor *executor = executor_new(heap, program, &computer->machine.gpu, memory, 0);
    Heard heard = {0};
    executor->observer = &listener;
    executor->observer_context = &heard;
    Run run = {.launch = {.kernel = &program->functions.items[program_find_kernel(program, "k")],
                          .grid = {3, 1, 1},
                          .block = {64, 1, 1}}};
    if (_i) {
        Gpu *gpu = gpu_new(executor);
        gpu_submit(gpu, &run, 0);
        gpu_advance(gpu, NEVER, NULL, NULL);
    } else {
        fast_run_advance(fast_run_new(executor, &run.launch, 0, 3), INT64_MAX);
    }

    ck_assert_int_eq(heard.started, 3);
    ck_assert_int_eq(heard.ended, 3);
    ck_assert_int_eq(heard.barriers, 3);
    ck_assert_int_eq(heard.collectives, 6);
    ck_assert_int_eq(heard.stores, 192);
    int out[192];
    Address address = program->symbols.items[program_find_symbol(program, "out")].address;
    ck_assert(memory_read(memory, 0, address, out, sizeof out));
    for (int i = 0; i < COUNT_OF(out); i++)
        ck_assert_int_eq(out[i], i % 64 ^ 1);
    heap_free(heap);
    computer_free(computer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, either_driver_tells_of_every_step, 0, 2);
}
