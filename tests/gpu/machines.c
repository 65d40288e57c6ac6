/* Machines at the edge of what a description allows. Each field in turn goes to both ends of its
 * range, and a program that uses every part of the model must still get its answer. */
#include "support/computer.h"
#include "support/suite.h"

#include "lesson/lua/machines.h"
#include "support/command.h"

#include <stdio.h>

enum { ROUNDS = 300 };

static const char everything[] =
    "__constant__ int table[4] = {1, 2, 3, 4};\n"
    "__global__ void work(int *data, int *far, cudaTextureObject_t texture) {\n"
    "    extern __shared__ int tile[];\n"
    "    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t, own[8] = {};\n"
    "    tile[t] = table[t % 4] + tex1Dfetch<int>(texture, i + 1024);\n"
    "    __syncthreads();\n"
    "    for (int k = 0; k < 4; k++) own[(t + k) % 8] += atomicAdd(&tile[t], 0);\n"
    "    double one = sqrt(1.0 + data[512 + i]) / (1 + __sinf(0) * t) * powf(1, logf(t + 1));\n"
    "    if (__any_sync(__activemask(), 1) && __shfl_sync(__activemask(), one, 0) == 1)\n"
    "        data[i * 3] = own[t % 8] / table[t % 4];\n"
    "    atomicAdd(far, ((volatile int *)data)[i * 3]);\n"
    "}\n"
    "int main() {\n"
    "    cudaDeviceProp gpu; cudaGetDeviceProperties(&gpu, 0);\n"
    "    int threads = min(40, gpu.maxThreadsPerBlock), *data, *far, *pinned, host[2048] = {};\n"
    "    cudaMalloc(&data, sizeof host); cudaMallocHost(&pinned, 8); cudaMallocManaged(&far, 4);\n"
    "    cudaMemcpy(data, host, sizeof host, cudaMemcpyDefault);\n"
    "    cudaMemset(data, 0, 4); *far = 0;\n"
    "    cudaResourceDesc from = {cudaResourceTypeLinear};\n"
    "    from.res.linear.devPtr = data; from.res.linear.sizeInBytes = sizeof host;\n"
    "    from.res.linear.desc = cudaCreateChannelDesc<int>();\n"
    "    cudaTextureDesc how = {}; cudaTextureObject_t texture;\n"
    "    cudaCreateTextureObject(&texture, &from, &how, 0);\n"
    "    work<<<3, threads, threads * sizeof(int)>>>(data, far, texture);\n"
    "    if (cudaGetLastError()) return 0; // A block need not fit.\n"
    "    cudaMemcpyAsync(pinned, data, 8, cudaMemcpyDefault);\n"
    "    cudaMemcpy(host, data, sizeof host, cudaMemcpyDefault);\n"
    "    return *far == 3 * threads && host[3] == 1 && *pinned == 1 ? 0 : 9;\n"
    "}\n";

static void set_field(Machine *machine, const Field *field, double value)
{
    void *place = (char *)machine + field->offset;
    switch (field->kind) {
    case FIELD_INT:
    case FIELD_CHOICE: *(int *)place = (int)value; break;
    case FIELD_BYTES: *(uint64_t *)place = (uint64_t)value; break;
    case FIELD_NUMBER: *(double *)place = value; break;
    case FIELD_BOOL: *(bool *)place = value != 0; break;
    case FIELD_STRING: break;
    }
}

static double end_of_range(const Field *field, bool is_upper)
{
    int last = 0;
    while (field->choices && field->choices[last + 1])
        last++;
    return !is_upper ? field->minimum : field->choices ? last : field->maximum;
}

/* A description that contradicts itself would be refused, so it is passed over. */
static bool set_if_possible(Machine *machine, const Field *field, bool is_upper)
{
    Machine changed = *machine;
    set_field(&changed, field, end_of_range(field, is_upper));
    Arena arena = {0};
    bool is_possible = !machine_contradiction(&arena, &changed);
    arena_free(&arena);
    if (is_possible)
        *machine = changed;
    return is_possible;
}

/* Returns whether the kernel fitted the machine. */
static bool check_answer(Computer *computer, const char *change)
{
    Trace trace = {.until = NEVER};
    System *system = system_new(&computer->options);
    ck_assert_msg(system_advance(system, NEVER, 1000000, &trace), "%s: no end", change);
    const Fault *fault = system_fault(system);
    ck_assert_msg(!fault, "%s: %s", change, fault_words(computer, fault));
    ck_assert_msg(system_exit_status(system) == 0, "%s: a wrong answer", change);
    for (int i = 0; i < system_activity_count(system); i++) {
        const Activity *activity = system_activity(system, i);
        ck_assert_msg(0 <= activity->start && activity->start <= activity->end &&
                          activity->end != NEVER,
                      "%s: time runs backwards", change);
    }
    bool has_run = system_run(system, 0);
    trace_free(&trace);
    system_free(system);
    return has_run;
}

static const char *const bases[] = {"classroom", "h100", "cpu"};
static const Field *const tables[] = {gpu_spec_fields, machine_fields};

START_TEST(each_field_works_at_both_ends_of_its_range)
{
    Computer *computer = computer_new(bases[_i], everything);
    Machine base = computer->machine;
    ck_assert(check_answer(computer, "no change"));
    for (int i = 0; i < 2 * COUNT_OF(tables); i++) {
        for (const Field *field = tables[i / 2]; field->name; field++) {
            computer->machine = base;
            if (set_if_possible(&computer->machine, field, i % 2))
                check_answer(computer, field->name);
        }
    }
    computer_free(computer);
}
END_TEST

START_TEST(many_fields_work_at_their_ends_at_once)
{
    Computer *computer = computer_new(bases[_i], everything);
    Machine base = computer->machine;
    int runs = 0;
    uint64_t random = HASH_SEED;
    for (int round = 0; round < ROUNDS; round++) {
        computer->machine = base;
        for (int i = 0; i < COUNT_OF(tables); i++) {
            for (const Field *field = tables[i]; field->name; field++) {
                random = random * HASH_MULTIPLIER + 1;
                if (random >> 62 == 0)
                    set_if_possible(&computer->machine, field, random >> 61 & 1);
            }
        }
        char change[32];
        snprintf(change, sizeof change, "round %d", round);
        runs += check_answer(computer, change);
    }
    ck_assert_int_gt(runs, ROUNDS / 4);
    computer_free(computer);
}
END_TEST

START_TEST(a_group_may_start_from_another_machine)
{
    const char *path =
        scratch_file("mixed.lua", "return { base = 'h100', pcie = { base = 't4', lanes = 8 },\n"
                                  "  l2 = { base = 'v100' } }");
    Machine machine;
    Diagnostics diagnostics = {0};
    ck_assert(machine_load(path, &machine, &diagnostics));
    ck_assert_int_eq(machine.pcie.generation, 3);
    ck_assert_int_eq(machine.pcie.lanes, 8);
    ck_assert_int_eq(machine.gpu.caches[1].bytes, 6 << 20);
    ck_assert_int_eq(machine.gpu.caches[0].bytes, 256 << 10);
    ck_assert_int_eq(machine.nvlink.links, 18);
}
END_TEST

START_TEST(a_wrong_base_of_a_group_is_refused)
{
    static const char *const cases[][2] = {
        {"pcie = { base = 'h1000' }", "did you mean 'h100'"},
        {"pcei = { base = 'h100' }", "no field 'pcei.base'"},
        {"pcie = { base = 4 }", "'pcie.base' must name a machine"},
        {"host = { base = 'odd.lua' }", "in a circle"},
    };
    char text[128];
    snprintf(text, sizeof text, "return { base = 'h100', %s }", cases[_i][0]);
    Finished run = warpstep("occupancy", "--threads", "32", "--gpu", scratch_file("odd.lua", text));
    assert_status(run, 2);
    assert_contains(run.err, cases[_i][1]);
}
END_TEST

START_TEST(a_machine_with_too_little_shared_memory_says_so)
{
    const char *machine =
        scratch_file("small.lua", "return { base = 't4', shared_per_block = 64 }");
    const char *program =
        scratch_file("tile.cu", "__global__ void k() { __shared__ volatile int a[32]; a[3] = 1; }\n"
                                "int main() { k<<<1, 1>>>(); }");
    assert_contains(warpstep("run", program, "--gpu", machine).err,
                    "take 128 bytes, but a block may have only 64");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_machine_with_too_little_shared_memory_says_so);
    tcase_add_loop_test(tests, each_field_works_at_both_ends_of_its_range, 0, COUNT_OF(bases));
    tcase_add_loop_test(tests, many_fields_work_at_their_ends_at_once, 0, COUNT_OF(bases));
    tcase_add_test(tests, a_group_may_start_from_another_machine);
    tcase_add_loop_test(tests, a_wrong_base_of_a_group_is_refused, 0, 4);
}
