/* Copies, streams, several GPUs and unified memory take the time that their mechanisms imply. */
#include "support/computer.h"
#include "support/suite.h"

#include <math.h>
#include <stdio.h>

enum { MIB = 1 << 20, LARGE = 16 * MIB };

static const char kernels[] =
    "__global__ void empty(float *data) {}\n"
    "__global__ void touch(float *data) { data[(blockIdx.x * 32 + threadIdx.x) * 1024] += 1; }\n";

static Computer *h100(int gpus)
{
    Computer *computer = computer_new("h100", kernels);
    computer->machine.gpu_count = gpus;
    return computer;
}

/* Runs the script and a last wait, and empties the script for the next measurement. */
static double microseconds(Computer *computer)
{
    add_command(computer, (Command){COMMAND_SYNCHRONIZE, .stream = NONE});
    System *system = computer_run(computer);
    ck_assert(!system_fault(system) && !system_failure(system));
    double time = machine_microseconds(&computer->machine, system_now(system));
    system_free(system);
    computer->script = (Script){0};
    return time + computer->machine.host.call_us;
}

static double copy_microseconds(Computer *computer, MemoryKind to, MemoryKind from, uint64_t bytes)
{
    add_copy(computer, add_buffer(computer, to, 0, bytes), add_buffer(computer, from, 0, bytes),
             bytes, 0);
    return microseconds(computer);
}

#define assert_near(value, wanted, share) ck_assert_double_eq_tol(value, wanted, (share) * (wanted))

/* Returns 0 for a row that needs a heavy kernel. */
static double replay_row(Computer *computer, const char *what, uint64_t bytes, int parts)
{
    MemoryKind host = string_starts_with(what, "pinned") ? MEMORY_PINNED : MEMORY_HOST;
    if (string_equal(what, "device_to_device"))
        host = MEMORY_DEVICE;
    if (string_starts_with(what, "pipeline"))
        return 0;
    if (string_ends_with(what, "to_host"))
        return copy_microseconds(computer, host, MEMORY_DEVICE, bytes);
    Place near = add_buffer(computer, host, 0, bytes + 1);
    Place far = add_buffer(computer, MEMORY_DEVICE, 0, bytes + 1);
    for (int i = 0; i < parts; i++) {
        if (string_equal(what, "empty_launches"))
            add_launch(computer, "empty", 1, 32, far, 0);
        else if (string_ends_with(what, "at_once"))
            add_copy(computer, i ? near : far, i ? far : near, bytes, i + 1);
        else
            add_copy(computer, far, near, bytes / (uint64_t)parts, 0);
    }
    return microseconds(computer);
}

START_TEST(transfers_take_what_they_took_on_an_h100)
{
    Computer *computer = h100(1);
    FILE *file = fopen("assets/hardware/h100/transfers.tsv", "r");
    char line[128];
    double total = 0;
    int rows = 0;
    ck_assert(file && fgets(line, sizeof line, file));
    while (fgets(line, sizeof line, file)) {
        char *cursor = strchr(line, '\t');
        *cursor++ = '\0';
        uint64_t bytes = strtoull(cursor, &cursor, 10);
        int parts = (int)strtol(cursor, &cursor, 10);
        double ours = replay_row(computer, line, bytes, parts);
        double error = fabs(ours / strtod(cursor, NULL) - 1);
        ck_assert_msg(ours == 0 || error < 0.35, "%s of %d bytes: %.1f", line, (int)bytes, ours);
        total += ours > 0 ? error : 0;
        rows += ours > 0;
    }
    fclose(file);
    ck_assert_int_gt(rows, 80);
    ck_assert_double_lt(total / rows, 0.07);
    computer_free(computer);
}
END_TEST

START_TEST(each_generation_of_pcie_doubles_the_rate)
{
    Computer *computer = h100(1);
    double fifth = copy_microseconds(computer, MEMORY_DEVICE, MEMORY_PINNED, LARGE);
    computer->machine.pcie.generation = 3;
    assert_near(copy_microseconds(computer, MEMORY_DEVICE, MEMORY_PINNED, LARGE), 4 * fifth, 0.03);
    computer_free(computer);
}
END_TEST

static double both_ways(Computer *computer, MemoryKind kind, int up_stream, int down_stream)
{
    Place host = add_buffer(computer, kind, 0, LARGE);
    Place device = add_buffer(computer, MEMORY_DEVICE, 0, LARGE);
    add_copy(computer, device, host, LARGE, up_stream);
    add_copy(computer, host, device, LARGE, down_stream);
    return microseconds(computer);
}

START_TEST(overlap_needs_two_streams_two_engines_and_pinned_memory)
{
    Computer *computer = h100(1);
    computer->machine.pcie.generation = 3;
    double in_turn = both_ways(computer, MEMORY_PINNED, 1, 1);
    assert_near(both_ways(computer, MEMORY_PINNED, 1, 2), in_turn * 0.54, 0.05);
    assert_near(both_ways(computer, MEMORY_PINNED, 1, 0), in_turn, 0.01);
    assert_near(both_ways(computer, MEMORY_HOST, 1, 2), both_ways(computer, MEMORY_HOST, 1, 1),
                0.01);
    computer->machine.pcie.copy_engines = 1;
    assert_near(both_ways(computer, MEMORY_PINNED, 1, 2), in_turn, 0.01);
    computer_free(computer);
}
END_TEST

static double peer_gb_per_s(Computer *computer, int to, bool is_direct)
{
    enum { BYTES = 256 * MIB };
    if (is_direct)
        add_command(computer, (Command){COMMAND_ENABLE_PEER, .device = to});
    add_copy(computer, add_buffer(computer, MEMORY_DEVICE, to, BYTES),
             add_buffer(computer, MEMORY_DEVICE, 0, BYTES), BYTES, 1);
    return BYTES / microseconds(computer) / 1e3;
}

START_TEST(a_peer_copy_goes_at_the_rate_of_its_route)
{
    const double payload = 256.0 / 272;
    Computer *computer = h100(4);
    assert_near(peer_gb_per_s(computer, 1, true), 450 * payload, 0.03);
    assert_near(peer_gb_per_s(computer, 1, false), computer->machine.host.memory_gb_per_s / 2,
                0.03);
    computer->machine.nvlink.topology = NVLINK_MESH;
    assert_near(peer_gb_per_s(computer, 1, true), 150 * payload, 0.03);
    computer->machine.nvlink.topology = NVLINK_CUBE;
    assert_near(peer_gb_per_s(computer, 3, true), 2 * peer_gb_per_s(computer, 1, true), 0.03);
    computer->machine.nvlink.topology = NVLINK_NONE;
    assert_near(peer_gb_per_s(computer, 1, true), 40.7, 0.03);
    computer_free(computer);
}
END_TEST

static double two_uploads(Computer *computer, int other)
{
    Place host = add_buffer(computer, MEMORY_PINNED, 0, LARGE);
    add_copy(computer, add_buffer(computer, MEMORY_DEVICE, 0, LARGE), host, LARGE, 1);
    add_copy(computer, add_buffer(computer, MEMORY_DEVICE, other, LARGE), host, LARGE, 2);
    return microseconds(computer);
}

START_TEST(gpus_behind_one_switch_share_its_link_to_the_host)
{
    Computer *computer = h100(8);
    Machine *machine = &computer->machine;
    machine->pcie.generation = 3;
    machine->pcie.gpus_per_switch = 2;
    machine->nvlink.topology = NVLINK_NONE;
    assert_near(two_uploads(computer, 1), 2 * two_uploads(computer, 2), 0.02);
    ck_assert_int_eq(machine_route(machine, 0, 1, true).count, 3);
    ck_assert_int_eq(machine_route(machine, 0, 2, true).count, MAX_ROUTE_NODES);
    ck_assert_int_eq(machine_route(machine, 0, 1, false).nodes[2], NODE_HOST);
    machine->nvlink.topology = NVLINK_CUBE;
    ck_assert(machine_can_peer(machine, 0, 4) && !machine_can_peer(machine, 0, 5));
    machine->nvlink.links = 5;
    const Message *problem = machine_contradiction(&computer->arena, machine);
    assert_contains(message_words(&computer->arena, problem, NULL), "at least 6");
    computer_free(computer);
}
END_TEST

START_TEST(a_kernel_that_works_in_pinned_memory_waits_for_the_link)
{
    Computer *computer = h100(1);
    add_launch(computer, "touch", 128, 32, add_buffer(computer, MEMORY_DEVICE, 0, LARGE), 0);
    double near = microseconds(computer);
    add_launch(computer, "touch", 128, 32, add_buffer(computer, MEMORY_PINNED, 0, LARGE), 0);
    /* 4096 sectors, each in a packet of its own, at 44.5 GB/s. */
    ck_assert_double_gt(microseconds(computer), near + 0.8 * 4096 * (32 + 24) / 44.5e3);
    computer_free(computer);
}
END_TEST

START_TEST(sampled_and_untimed_launches_are_estimated_closely)
{
    Computer *computer = computer_new(
        "classroom", "__global__ void work(float *data) { float x = threadIdx.x;\n"
                     "for (int i = 0; i < 50; i++) x = x * x + 1; data[blockIdx.x] = x; }");
    Place data = add_buffer(computer, MEMORY_DEVICE, 0, 4096);
    add_launch(computer, "work", 256, 256, data, 0);
    add_launch(computer, "work", 256, 256, data, 0);
    System *full = computer_run(computer);
    computer->options.shows_time = true;
    computer->options.sample_instructions = 20000;
    for (int is_timed = 0; is_timed < 2; is_timed++) {
        computer->options.timed = is_timed;
        System *sampled = computer_run(computer);
        for (int i = 0; i < 2; i++) {
            ck_assert_uint_lt(system_run(sampled, i)->timed_blocks, is_timed ? 128 : 1);
            ck_assert(system_activity(sampled, i)->is_estimate &&
                      !system_activity(full, i)->is_estimate);
            assert_near((double)system_run(sampled, i)->cycles, (double)system_run(full, i)->cycles,
                        0.1);
        }
        system_free(sampled);
    }
    system_free(full);
    computer_free(computer);
}
END_TEST

static Place managed_on_host(Computer *computer)
{
    Place data = add_buffer(computer, MEMORY_MANAGED, 0, LARGE);
    add_command(computer, (Command){COMMAND_HOST_TOUCH, .to = data, .bytes = LARGE});
    return data;
}

START_TEST(a_prefetch_saves_the_page_faults)
{
    enum { BLOCKS = LARGE / 4096 / 32 };
    Computer *computer = h100(1);
    computer->options.timed = _i;
    add_launch(computer, "touch", BLOCKS, 32, managed_on_host(computer), 0);
    double faulting = microseconds(computer);

    Place data = managed_on_host(computer);
    add_command(computer, (Command){COMMAND_PREFETCH, .to = data, .bytes = LARGE});
    add_launch(computer, "touch", BLOCKS, 32, data, 0);
    add_command(computer, (Command){COMMAND_SYNCHRONIZE, .stream = NONE});
    add_command(computer, (Command){COMMAND_HOST_TOUCH, .to = data, .bytes = 1});
    System *system = computer_run(computer);
    Address address = system_buffer_address(system, data.buffer);
    ck_assert_int_eq(system_activity_count(system), 3);
    ck_assert_uint_eq(system_activity(system, 0)->bytes, LARGE);
    ck_assert_int_eq(system_activity(system, 2)->faults, 1);
    ck_assert_int_eq(system_residency(system, address).home, NODE_HOST);
    ck_assert_int_eq(system_residency(system, address + LARGE - 1).home, 0);
    ck_assert_double_gt(faulting, 2 * machine_microseconds(&computer->machine, system_now(system)));
    system_free(system);
    computer_free(computer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, transfers_take_what_they_took_on_an_h100);
    tcase_add_test(tests, each_generation_of_pcie_doubles_the_rate);
    tcase_add_test(tests, overlap_needs_two_streams_two_engines_and_pinned_memory);
    tcase_add_test(tests, a_peer_copy_goes_at_the_rate_of_its_route);
    tcase_add_test(tests, gpus_behind_one_switch_share_its_link_to_the_host);
    tcase_add_test(tests, a_kernel_that_works_in_pinned_memory_waits_for_the_link);
    tcase_add_test(tests, sampled_and_untimed_launches_are_estimated_closely);
    tcase_add_loop_test(tests, a_prefetch_saves_the_page_faults, 0, 2);
}
