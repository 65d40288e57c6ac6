/* The timed GPU, driven directly: its state must not depend on how time is cut, its trace must
 * agree with its counters, and each mechanism must cost what the description says. */
#include "support/computer.h"
#include "support/suite.h"

#include "base/text.h"

enum { BUFFER_BYTES = 1 << 20 };

typedef struct {
    Computer *computer;
    GpuSpec *spec;
    Heap *heap;
    Executor *executor;
    Gpu *gpu;
    Address buffer;
    int launches;
} Bench;

static Bench bench_new(const char *machine, const char *code)
{
    Computer *computer = computer_new(machine, code);
    return (Bench){computer, &computer->machine.gpu};
}

/* The first launch builds the GPU, so that a test can change the description before. */
static Run *submit(Bench *bench, uint32_t grid, uint32_t block, int argument, Cycle start)
{
    const Program *program = bench->computer->program;
    if (!bench->heap) {
        ck_assert_ptr_null(gpu_spec_problem(&bench->computer->arena, bench->spec));
        bench->heap = heap_new();
        Memory *memory = memory_new(bench->heap, program, 1, false);
        bench->buffer =
            memory_allocate(memory, (Allocation){.size = BUFFER_BYTES, .kind = MEMORY_DEVICE});
        bench->executor = executor_new(bench->heap, program, bench->spec, memory, 0);
        bench->gpu = gpu_new(bench->executor);
    }
    uint8_t *arguments = heap_allocate(bench->heap, 16);
    memcpy(arguments, &bench->buffer, sizeof bench->buffer);
    memcpy(arguments + sizeof bench->buffer, &argument, sizeof argument);
    Run *run = heap_allocate(bench->heap, sizeof *run);
    run->launch.id = bench->launches++;
    run->launch.kernel = &program->functions.items[program_find_kernel(program, "kernel")];
    run->launch.grid = (Dim3){grid, 1, 1};
    run->launch.block = (Dim3){block, 1, 1};
    run->launch.arguments = arguments;
    gpu_submit(bench->gpu, run, start);
    return run;
}

static void finish(Bench *bench, Trace *trace)
{
    while (gpu_next_cycle(bench->gpu) != NEVER)
        gpu_advance(bench->gpu, NEVER, NULL, trace);
}

/* Runs one launch with empty caches, well after any before it. */
static Run *launch(Bench *bench, uint32_t grid, uint32_t block, int argument)
{
    Run *run = submit(bench, grid, block, argument, bench->launches * (Cycle)100000000);
    gpu_empty_caches(bench->gpu);
    finish(bench, NULL);
    ck_assert_msg(run->end != NEVER, "%s", fault_words(bench->computer, &bench->executor->fault));
    return run;
}

static double cycles(Bench *bench, uint32_t grid, uint32_t block, int argument)
{
    return (double)launch(bench, grid, block, argument)->cycles;
}

static Counters counted(const Bench *bench, const Run *run)
{
    return run_counters(run, bench->computer->program);
}

static void bench_free(Bench *bench)
{
    heap_free(bench->heap);
    computer_free(bench->computer);
}

static const char *const machines[] = {"classroom", "h100", "cpu", "mi100", "gtx1080"};

static const char mixture[] =
    "__constant__ int table[32];\n"
    "__device__ int depth(int n) { return n < 2 ? n : depth(n - 1) + depth(n - 2); }\n"
    "__global__ void kernel(float *data, int n) {\n"
    "    __shared__ float tile[512];\n"
    "    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;\n"
    "    float own[8];\n"
    "    for (int k = 0; k < 8; k++) own[(k + t) % 8] = data[i * n + k] / (k + n);\n"
    "    tile[t * 4] = own[n % 8] + table[t % 4];\n"
    "    if (t >= 64) return;\n"
    "    __syncthreads();\n"
    "    float x = t % 3 ? sqrtf(tile[t / 2 * 4]) : depth(t % 4);\n"
    "    x += __shfl_xor_sync(~0ull, x, 1);\n"
    "    atomicAdd(&data[9000 + t % 5], x);\n"
    "    data[10000 + i * 9] = x;\n"
    "}\n";

/* Two launches that overlap. */
static Cycle start_mixture(Bench *bench, Snapshot **start)
{
    submit(bench, 5, 72, 3, 0);
    Run *last = submit(bench, 3, 96, 7, 20);
    *start = heap_snapshot(bench->heap, NULL);
    finish(bench, NULL);
    ck_assert_msg(last->end != NEVER, "%s", fault_words(bench->computer, &bench->executor->fault));
    Cycle end = last->end;
    heap_restore(bench->heap, *start);
    return end;
}

static void advance_to(Bench *bench, Cycle last, int64_t effort, Trace *trace)
{
    for (int64_t left = effort; gpu_advance(bench->gpu, last, &left, trace) < last;)
        left = effort;
}

START_TEST(the_state_is_the_same_however_time_is_cut)
{
    enum { STOPS = 12 };
    Bench bench = bench_new(machines[_i % COUNT_OF(machines)], mixture);
    if (_i >= COUNT_OF(machines)) {
        bench.spec->policy = POLICY_ROUND_ROBIN;
        bench.spec->switch_cycles = 3;
    }
    Snapshot *start;
    Cycle end = start_mixture(&bench, &start), now = 0;
    uint64_t digests[STOPS];
    for (int stop = 0; stop < STOPS; stop++) {
        for (; now <= end * (stop + 1) / STOPS; now++)
            gpu_tick(bench.gpu, now, NULL);
        digests[stop] = heap_digest(bench.heap);
    }
    for (int is_traced = 0; is_traced < 2; is_traced++) {
        Trace trace = {.until = NEVER};
        heap_restore(bench.heap, start);
        for (int stop = 0; stop < STOPS; stop++) {
            advance_to(&bench, end * (stop + 1) / STOPS, is_traced ? 7 : INT64_MAX,
                       is_traced ? &trace : NULL);
            ck_assert_uint_eq(heap_digest(bench.heap), digests[stop]);
        }
        trace_free(&trace);
    }
    snapshot_free(bench.heap, start);
    bench_free(&bench);
}

static const StateRecord *same_warp_at(const Trace *trace, const WarpRecord *wanted, Cycle cycle)
{
    array_each (warp, &trace->warps)
        if (warp->launch == wanted->launch && warp->block == wanted->block &&
            warp->index == wanted->index)
            return trace_state_at(trace, (int)(warp - trace->warps.items), cycle);
    ck_abort_msg("a warp is missing");
}

START_TEST(a_trace_that_starts_in_mid_run_tells_the_same_story)
{
    Bench bench = bench_new("classroom", mixture);
    Snapshot *start;
    Cycle end = start_mixture(&bench, &start);
    Trace whole = {.until = NEVER}, part = {.from = end / 3, .until = NEVER};
    finish(&bench, &whole);
    heap_restore(bench.heap, start);
    finish(&bench, &part);
    ck_assert_int_gt(part.issues.count, 0);
    ck_assert_int_eq(part.issues.count,
                     whole.issues.count - 1 - trace_issue_at(&whole, NONE, part.from - 1));
    array_each (warp, &part.warps) {
        for (Cycle cycle = MAXIMUM(part.from, warp->start); cycle < warp->end; cycle += 3) {
            const StateRecord *a = same_warp_at(&whole, warp, cycle),
                              *b = same_warp_at(&part, warp, cycle);
            if (a->state != b->state || a->reason != b->reason || a->next_pc != b->next_pc)
                ck_abort_msg("the traces differ at cycle %d", (int)cycle);
        }
    }
    trace_free(&whole);
    trace_free(&part);

    Trace small = {.until = NEVER, .budget = 20000};
    heap_restore(bench.heap, start);
    finish(&bench, &small);
    ck_assert_int_lt(small.until, end);
    ck_assert_int_lt(array_last(&small.issues)->cycle, small.until);
    trace_free(&small);
    snapshot_free(bench.heap, start);
    bench_free(&bench);
}

static void check_journey(const IssueRecord *issue, const SectorRecord *sector, bool returns)
{
    Cycle last = issue->cycle;
    bool is_in_order = true;
    for (int level = 0; level <= sector->served_by; level++) {
        is_in_order &=
            last <= sector->arrives[level] && sector->arrives[level] <= sector->handled[level];
        last = sector->handled[level];
    }
    for (int level = sector->served_by; returns && level >= 0; level--) {
        is_in_order &= last <= sector->leaves[level];
        last = sector->leaves[level];
    }
    if (!is_in_order || last > sector->done || (returns && sector->done > issue->done))
        ck_abort_msg("a sector of cycle %d travels backwards in time", (int)issue->cycle);
}

START_TEST(the_trace_agrees_with_the_counters)
{
    Bench bench = bench_new(machines[_i], mixture);
    bench.spec->sms = 1;
    Trace trace = {.until = NEVER};
    Run *run = submit(&bench, 3, 72, 3, 0);
    finish(&bench, &trace);
    Counters counters = counted(&bench, run);
    ck_assert_int_eq(trace.issues.count, counters.instructions);
    int64_t resident = 0;
    array_each (warp, &trace.warps) {
        ck_assert_int_eq(array_last(&warp->states)->state, STATE_COMPLETED);
        resident += warp->end - warp->start - bench.spec->dispatch.latency;
    }
    ck_assert_int_eq(resident, run->warp_cycles);
    if (bench.spec->issue_width == 1)
        ck_assert_int_eq(counters_warp_cycles(&counters), run->warp_cycles);
    array_each (access, &trace.accesses) {
        const IssueRecord *issue = &trace.issues.items[access->issue];
        for (int i = 0; i < access->sector_count; i++)
            check_journey(issue, &trace.sectors.items[access->first_sector + i],
                          bench.computer->program->code.items[issue->pc].op != OP_STORE);
    }
    trace_free(&trace);
    bench_free(&bench);
}

START_TEST(a_busy_sm_shows_the_whole_cost_of_a_conflict)
{
    Bench bench =
        bench_new(machines[_i], "__global__ void kernel(float *data, int stride) {\n"
                                "    __shared__ float tile[2048];\n"
                                "    volatile float *mine = tile + threadIdx.x % 32 * stride;\n"
                                "#pragma unroll\n"
                                "    for (int k = 0; k < 256; k++) mine[k] = 1;\n"
                                "}\n");
    double plain = cycles(&bench, 1, 1024, 1);
    ck_assert_double_eq_tol(cycles(&bench, 1, 1024, 32) / plain, 30, 3);
    ck_assert_double_eq_tol(cycles(&bench, 1, 1024, 33) / plain, 1, 0.01);
    bench_free(&bench);
}

START_TEST(a_wide_stride_wastes_dram)
{
    Bench bench = bench_new("classroom", "__global__ void kernel(float *data, int stride) {\n"
                                         "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
                                         "    data[200000 + i] = data[i * stride];\n"
                                         "}\n");
    Run *dense = launch(&bench, 16, 256, 1), *sparse = launch(&bench, 16, 256, 8);
    ck_assert_int_eq(counted(&bench, dense).dram_read_bytes, 4096 * 4);
    ck_assert_int_eq(counted(&bench, sparse).dram_read_bytes, 4096 * 32);
    ck_assert_int_gt(sparse->cycles, 4 * dense->cycles);
    bench_free(&bench);
}

/* The zeros that it reads make each load depend on the last. */
static const char chase[] =
    "__global__ void kernel(int *data, int lines) {\n"
    "    int at = 0;\n"
    "#pragma unroll 1\n"
    "    for (int k = 0; k < 4096; k++) at = data[at + (k & lines - 1) * 32];\n"
    "    data[1] = at;\n"
    "}\n";

START_TEST(a_load_takes_the_latency_of_the_level_that_holds_it)
{
    Bench bench = bench_new("classroom", chase);
    const CacheSpec *caches = bench.spec->caches;
    double l1 = cycles(&bench, 1, 1, 8) / 4096;
    ck_assert_double_eq_tol(cycles(&bench, 1, 1, 128) / 4096 - l1,
                            caches[1].latency - caches[0].latency, 4);
    ck_assert_double_eq_tol(cycles(&bench, 1, 1, 4096) / 4096 - l1,
                            bench.spec->dram.latency - caches[0].latency, 4);
    ck_assert(gpu_cache_arrival(bench.gpu, 0, 0, bench.buffer + 4095 * 128) != NEVER);
    ck_assert(gpu_cache_arrival(bench.gpu, 0, 0, bench.buffer + 4095 * 128 + 32) == NEVER);
    ck_assert(gpu_cache_arrival(bench.gpu, 1, 0, bench.buffer + 128) == NEVER);
    bench_free(&bench);
}

START_TEST(one_block_too_many_adds_a_whole_wave)
{
    Bench bench = bench_new("classroom", chase);
    bench.spec->max_blocks_per_sm = 1;
    ck_assert_double_eq_tol(cycles(&bench, 3, 32, 1) / cycles(&bench, 2, 32, 1), 2, 0.01);
    bench_free(&bench);
}

START_TEST(the_policy_decides_which_ready_warp_issues)
{
    Bench bench = bench_new("classroom", chase);
    bench.spec->policy = (SchedulingPolicy)_i;
    Trace trace = {.until = 10};
    submit(&bench, 1, 96, 1, 0);
    gpu_advance(bench.gpu, 9, NULL, &trace);
    ck_assert_int_eq(trace.issues.items[0].cycle, 0);
    ck_assert_int_eq(trace.issues.items[1].warp, _i == POLICY_ROUND_ROBIN ? 1 : 0);
    trace_free(&trace);
    bench_free(&bench);
}

START_TEST(a_cpu_overlaps_misses_and_pays_for_wrong_guesses)
{
    Bench bench =
        bench_new("cpu", "__global__ void kernel(int *data, int mask) {\n"
                         "    unsigned random = 1, sum = 0;\n"
                         "    for (int k = 0; k < 2048; k++) {\n"
                         "        random = random * 1664525 + 1013904223;\n"
                         "        sum += data[k * 16];\n"
                         "        if (random >> 30 & mask)\n"
                         "            for (int n = 0; n < mask; n++) atomicAdd(data, 1);\n"
                         "    }\n"
                         "    data[1] = sum;\n"
                         "}\n");
    Run *steady = launch(&bench, 1, 1, 0), *erratic = launch(&bench, 1, 1, 1);
    ck_assert_int_lt(steady->cycles, 2048 * bench.spec->dram.latency / 8);
    ck_assert_int_lt(counted(&bench, steady).mispredicted_branches, 100);
    ck_assert_int_gt(counted(&bench, erratic).mispredicted_branches, 800);
    bench_free(&bench);
}

START_TEST(a_launch_stops_just_past_its_limit)
{
    Bench bench = bench_new("classroom", chase);
    Run *run = launch(&bench, 1, 32, 1);
    gpu_set_limits(bench.gpu, run->cycles, 0);
    launch(&bench, 1, 32, 1);
    gpu_set_limits(bench.gpu, run->cycles / 2, 0);
    run = submit(&bench, 1, 32, 1, NEVER / 1024);
    finish(&bench, NULL);
    ck_assert_int_eq(run->end, NEVER);
    ck_assert_int_eq(bench.executor->fault.kind, FAULT_ENDLESS);
    ck_assert_int_eq(bench.executor->fault.span.line, 4);
    bench_free(&bench);
}

static Cycle late_page(void *context, Address address, int bytes, bool is_write, Cycle now)
{
    (void)context, (void)address, (void)bytes, (void)is_write;
    return MAXIMUM(now, 1000000);
}

START_TEST(a_warp_waits_for_a_page_that_is_elsewhere)
{
    Bench bench = bench_new("classroom", chase);
    Run *run = submit(&bench, 1, 32, 1, 0);
    gpu_set_pager(bench.gpu, late_page, NULL);
    finish(&bench, NULL);
    ck_assert_int_gt(counted(&bench, run).stalls[STALL_MEMORY], 1000000);
    bench_free(&bench);
}

/* Both `factor` and `term` are registers, and each chain reuses them from the one before. */
static double cycles_for_each_multiply_add(int chains)
{
    Text code = {0};
    text_format(&code,
                "__global__ void kernel(float *data) {\n"
                "    float factor = data[0], term = data[1], x[%d];\n"
                "    for (float &each : x) each = data[2 + (&each - x)];\n"
                "#pragma unroll\n"
                "    for (int k = 0; k < 2048 / %d; k++)\n"
                "        for (float &each : x) each = each * factor + term;\n"
                "    for (float &each : x) data[2 + (&each - x)] = each;\n"
                "}\n",
                chains, chains);
    Bench bench = bench_new("h100", text_string(&code));
    bench.spec->dispatch.fetch_cycles = 0;
    double total = cycles(&bench, 1, 1024, 0);
    bench_free(&bench);
    text_free(&code);
    return total / (8 * 2048);
}

START_TEST(three_fresh_operands_take_two_cycles_to_read)
{
    ck_assert_double_eq_tol(cycles_for_each_multiply_add(1), 2.1, 0.15);
    ck_assert_double_eq_tol(cycles_for_each_multiply_add(2), 1.6, 0.15);
    ck_assert_double_eq_tol(cycles_for_each_multiply_add(4), 1.1, 0.15);
}

START_TEST(scattered_lines_collide_in_the_tags)
{
    Bench bench = bench_new("h100", "__global__ void kernel(int *data, int scatter) {\n"
                                    "    unsigned lane = threadIdx.x % 32, sum = 0;\n"
                                    "    for (unsigned k = 0; k < 256; k++) {\n"
                                    "        unsigned hash = (lane + 32 * k) * 2654435761u;\n"
                                    "        unsigned line = scatter ? hash * hash >> 24 : lane;\n"
                                    "        sum += data[(line + k % 2 * 256) * 32 + lane];\n"
                                    "    }\n"
                                    "    data[20000] = sum;\n"
                                    "}\n");
    ck_assert_double_gt(cycles(&bench, 1, 1024, 1), 1.15 * cycles(&bench, 1, 1024, 0));
    bench_free(&bench);
}

START_TEST(l1_gives_up_partial_local_stores_that_wait_too_long)
{
    Bench bench =
        bench_new("h100", "__global__ void kernel(int *data, int distinct) {\n"
                          "    int own[16] = {}, start = threadIdx.x % distinct;\n"
                          "    for (int k = 0; k < 256; k++) own[(start + k) % 16] += k;\n"
                          "    data[0] = own[start];\n"
                          "}\n");
    ck_assert_int_eq(counted(&bench, launch(&bench, 1, 32, 2)).l1_misses, 0);
    ck_assert_int_gt(counted(&bench, launch(&bench, 1, 32, 16)).l1_misses, 256);
    bench_free(&bench);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_state_is_the_same_however_time_is_cut, 0,
                        COUNT_OF(machines) + 2);
    tcase_add_test(tests, a_trace_that_starts_in_mid_run_tells_the_same_story);
    tcase_add_loop_test(tests, the_trace_agrees_with_the_counters, 0, COUNT_OF(machines));
    tcase_add_loop_test(tests, a_busy_sm_shows_the_whole_cost_of_a_conflict, 0, 2);
    tcase_add_test(tests, three_fresh_operands_take_two_cycles_to_read);
    tcase_add_test(tests, scattered_lines_collide_in_the_tags);
    tcase_add_test(tests, l1_gives_up_partial_local_stores_that_wait_too_long);
    tcase_add_test(tests, a_wide_stride_wastes_dram);
    tcase_add_test(tests, a_load_takes_the_latency_of_the_level_that_holds_it);
    tcase_add_test(tests, one_block_too_many_adds_a_whole_wave);
    tcase_add_loop_test(tests, the_policy_decides_which_ready_warp_issues, 0, 2);
    tcase_add_test(tests, a_cpu_overlaps_misses_and_pays_for_wrong_guesses);
    tcase_add_test(tests, a_launch_stops_just_past_its_limit);
    tcase_add_test(tests, a_warp_waits_for_a_page_that_is_elsewhere);
}
