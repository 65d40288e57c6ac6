/* A cycle has one state, however it is reached: step by step, in jumps, or by going back. */
#include "support/command.h"
#include "support/computer.h"
#include "support/suite.h"
#include "system/history/events.h"

#include <stdio.h>

#define KERNELS                                                                           \
    "__global__ void mix(float *data) {\n"                                                \
    "    __shared__ float tile[128];\n"                                                   \
    "    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;\n"                         \
    "    tile[t * 2] = data[i];\n"                                                        \
    "    __syncthreads();\n"                                                              \
    "    if (t % 3) for (int k = 0; k < t % 5; k++) data[i] += tile[(t + k) % 64 * 2];\n" \
    "}\n"                                                                                 \
    "__global__ void spin(float *data) {\n"                                               \
    "    for (int k = 0; k < 300; k++) data[threadIdx.x] += k;\n"                         \
    "}\n"

static const char talker[] =
    KERNELS "__global__ void say(int n) { printf(\"thread %d of %d\\n\", threadIdx.x, n); }\n"
            "void done(void *) { puts(\"callback\"); }\n"
            "int main() {\n"
            "    int n; float *data, *shared, host[128] = {1, 2, 3}; cudaStream_t stream;\n"
            "    scanf(\"%d\", &n);\n"
            "    cudaMalloc(&data, sizeof host); cudaMallocManaged(&shared, sizeof host);\n"
            "    cudaStreamCreate(&stream);\n"
            "    shared[0] = rand();\n"
            "    cudaMemcpyAsync(data, host, sizeof host, cudaMemcpyHostToDevice, stream);\n"
            "    mix<<<2, 64, 0, stream>>>(data); mix<<<2, 64>>>(shared); mix<<<1, 2000>>>(data);\n"
            "    say<<<1, 2>>>(n); cudaLaunchHostFunc(stream, done, 0);\n"
            "    cudaMemcpy(host, data, sizeof host, cudaMemcpyDeviceToHost);\n"
            "    scanf(\"%d\", &n);\n"
            "    printf(\"then %d %g\\n\", n, shared[5]);\n"
            "}\n";

/* Links so quick that every cycle of a run can be looked at. */
static void shorten(Machine *machine)
{
    machine->gpu.clock_mhz = 20;
    machine->managed.fault_us = 2;
}

static Computer *scripted(void)
{
    Computer *computer = computer_new("classroom", KERNELS);
    shorten(&computer->machine);
    computer->machine.gpu_count = 2;
    Place host = add_buffer(computer, MEMORY_HOST, 0, 1 << 16);
    Place first = add_buffer(computer, MEMORY_DEVICE, 0, 1 << 16);
    Place second = add_buffer(computer, MEMORY_DEVICE, 1, 1 << 16);
    add_copy(computer, first, host, 1 << 16, 0);
    add_launch(computer, "mix", 3, 64, first, 1);
    add_command(computer, (Command){COMMAND_SET_DEVICE, .device = 1});
    add_launch(computer, "mix", 2, 64, second, 1);
    add_copy(computer, second, first, 1 << 16, 2);
    add_copy(computer, host, second, 512, 0);
    return computer;
}

static Computer *talking(bool is_timed)
{
    Computer *computer = computer_new("classroom", talker);
    shorten(&computer->machine);
    computer->options.may_use_files = true;
    computer->options.timed = is_timed;
    ck_assert(freopen(scratch_file("input", "7 8"), "r", stdin));
    return computer;
}

static uint64_t digest_at(History *history, Cycle cycle, int64_t effort)
{
    while (!history_seek(history, cycle, effort))
        continue;
    ck_assert_int_eq(system_now(history_system(history)), cycle);
    return heap_digest(system_heap(history_system(history)));
}

START_TEST(every_way_to_a_cycle_gives_the_state_first_seen_there)
{
    Computer *computer = _i == 0 ? scripted() : talking(_i % 2);
    computer->options.sanitize = _i >= 3;
    History *history = history_new(&computer->options, 0);
    ARRAY(uint64_t) digests = {0};
    while (!history_outcome(history)->is_complete)
        array_push(&digests, digest_at(history, digests.count, INT64_MAX));
    ck_assert_int_gt(digests.count, 300);
    ck_assert_int_eq(history_outcome(history)->fault.kind, FAULT_NONE);
    for (int cycle = digests.count - 1; cycle >= 0; cycle -= 7)
        ck_assert_msg(digest_at(history, cycle, 1 + cycle % 50) == digests.items[cycle],
                      "cycle %d differs going back", cycle);
    for (int cycle = 0; cycle < digests.count; cycle += 97)
        ck_assert_msg(digest_at(history, cycle, INT64_MAX) == digests.items[cycle],
                      "cycle %d differs after a jump", cycle);

    size_t length = 0;
    digest_at(history, digests.count - 1, INT64_MAX);
    const char *output = system_output(history_system(history), &length);
    ck_assert_str_eq(output, _i == 0 ? "" : "callback\nthread 0 of 7\nthread 1 of 7\nthen 8 0\n");
    digest_at(history, 0, INT64_MAX);
    system_output(history_system(history), &length);
    ck_assert_uint_eq(length, 0);
    array_free(&digests);
    history_free(history);
    computer_free(computer);
}
END_TEST

static Computer *long_running(void)
{
    Computer *computer = computer_new("classroom", KERNELS);
    computer->script.instant_launches = true;
    add_launch(computer, "spin", 32, 256, add_buffer(computer, MEMORY_DEVICE, 0, 1024), 0);
    return computer;
}

START_TEST(a_small_budget_thins_snapshots_and_moves_the_trace)
{
    enum { BUDGET = 1 << 20 };
    Computer *computer = long_running();
    History *history = history_new(&computer->options, BUDGET);
    while (!history_explore(history, 5000))
        continue;
    Cycle last = history_outcome(history)->last_cycle;
    uint64_t at_end = heap_digest(system_heap(history_system(history)));
    ck_assert_uint_le(heap_snapshot_bytes(system_heap(history_system(history))), BUDGET);
    ck_assert_int_lt(history_trace(history)->until, last);

    const Cycle visits[] = {last / 2, 3, last - 1, last / 3};
    for (int i = 0; i < COUNT_OF(visits); i++) {
        digest_at(history, visits[i], 3000);
        const Trace *trace = history_trace(history);
        ck_assert(trace->from <= visits[i] && visits[i] < trace->until);
        ck_assert_int_gt(trace->warps.count, 0);
    }
    ck_assert_uint_eq(digest_at(history, last, INT64_MAX), at_end);
    history_free(history);
    computer_free(computer);
}
END_TEST

START_TEST(the_least_effort_still_gets_to_the_end)
{
    Computer *computer = scripted();
    History *history = history_new(&computer->options, 0);
    int calls = 0;
    while (!history_explore(history, 1))
        ck_assert_int_lt(calls++, 100000);
    Cycle last = history_outcome(history)->last_cycle;
    uint64_t at_end = heap_digest(system_heap(history_system(history)));
    history_watch(history, 1, 0);
    ck_assert_uint_eq(digest_at(history, last, 1), at_end);
    ck_assert_int_eq(history_trace(history)->warps.items[0].launch, 1);
    history_free(history);
    computer_free(computer);
}
END_TEST

START_TEST(watching_another_sm_records_its_story_to_the_end)
{
    Computer *computer = computer_new("classroom", KERNELS);
    computer->script.instant_launches = true;
    add_launch(computer, "mix", 2, 64, add_buffer(computer, MEMORY_DEVICE, 0, 512), 0);
    History *history = history_new(&computer->options, 0);
    ck_assert(history_explore(history, INT64_MAX));
    ck_assert_int_eq(history_outcome(history)->activities.items[0].moving, 0);
    ck_assert_uint_eq(history_trace(history)->warps.items[0].block, 0);
    history_watch(history, 0, 1);
    digest_at(history, 1, INT64_MAX);
    ck_assert_uint_eq(history_trace(history)->warps.items[0].block, 1);

    EventFilter conflicts = {EVENT_CONFLICT, NONE, 4};
    Cycle conflict = event_after(history, conflicts, 0);
    Cycle divergence = event_after(history, (EventFilter){EVENT_DIVERGENCE, 0}, 0);
    Cycle reunion = event_after(history, (EventFilter){EVENT_REUNION, 0}, 0);
    ck_assert(conflict < divergence && divergence < reunion && reunion != NEVER);
    ck_assert_int_eq(event_before(history, conflicts, conflict + 1), conflict);
    ck_assert_int_eq(event_before(history, conflicts, conflict), NEVER);
    ck_assert_int_eq(event_after(history, (EventFilter){EVENT_LAUNCH_END, NONE}, 0),
                     history_outcome(history)->last_cycle);
    history_free(history);
    computer_free(computer);
}
END_TEST

START_TEST(a_refused_command_is_on_the_timeline_and_the_script_goes_on)
{
    Computer *computer = computer_new("classroom", KERNELS);
    Place data = add_buffer(computer, MEMORY_DEVICE, 0, 512);
    add_launch(computer, "mix", 1, 1025, data, 0);
    add_launch(computer, "mix", 1, 64, data, 0);
    History *history = history_new(&computer->options, 0);
    ck_assert(history_explore(history, INT64_MAX));
    digest_at(history, 0, INT64_MAX);
    const Activity *activities = history_outcome(history)->activities.items;
    ck_assert_int_eq(activities[0].kind, ACTIVITY_FAILURE);
    ck_assert_str_eq(activities[0].error, "cudaErrorInvalidValue");
    ck_assert_str_eq(message_words(&computer->arena, activities[0].cause, NULL),
                     "a block has at most 1024 threads, not 1025");
    ck_assert_int_gt(run_counters(activities[1].run, computer->program).instructions, 0);
    history_free(history);
    computer_free(computer);
}
END_TEST

START_TEST(endless_code_is_stopped_at_its_line)
{
    static const char *const programs[] = {
        "int main() { volatile int on = 1;\n while (on) {} }",
        "__global__ void wait(volatile int *flag) {\n for (;;) ++*flag; }\n"
        "int main() { int *flag; cudaMalloc(&flag, 4); wait<<<1, 1>>>(flag); }",
    };
    Computer *computer = computer_new("classroom", programs[_i > 0]);
    computer->options.timed = _i < 2;
    computer->options.max_instructions = 50000;
    System *system = computer_run(computer);
    ck_assert_int_eq(system_fault(system)->kind, FAULT_ENDLESS);
    ck_assert_int_eq(system_fault(system)->span.line, 2);
    system_free(system);
    computer_free(computer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_way_to_a_cycle_gives_the_state_first_seen_there, 0, 5);
    tcase_add_test(tests, a_small_budget_thins_snapshots_and_moves_the_trace);
    tcase_add_test(tests, the_least_effort_still_gets_to_the_end);
    tcase_add_test(tests, watching_another_sm_records_its_story_to_the_end);
    tcase_add_test(tests, a_refused_command_is_on_the_timeline_and_the_script_goes_on);
    tcase_add_loop_test(tests, endless_code_is_stopped_at_its_line, 0, 3);
}
