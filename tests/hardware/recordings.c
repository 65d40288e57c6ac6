/* The quick parts of scripts/compare-hardware: every recorded access and occupancy, and the
 * experiments that take least time to simulate. */
#include "support/command.h"
#include "support/suite.h"

#include "base/text.h"
#include "gpu/occupancy.h"
#include "gpu/timing/coalescer.h"
#include "lesson/lua/machines.h"

#include <math.h>
#include <stdio.h>

static GpuSpec load(const char *name)
{
    Machine machine;
    Diagnostics diagnostics = {0};
    ck_assert_msg(machine_load(name, &machine, &diagnostics), "%s does not load", name);
    diagnostics_free(&diagnostics);
    return machine.gpu;
}

static const char *next_row(const char *row)
{
    return strchr(row, '\n') + 1;
}

/* Columns count from 0. */
static const char *column(const char *row, int index)
{
    while (index-- > 0)
        row = strchr(row, '\t') + 1;
    return row;
}

static int number(const char *row, int index)
{
    return (int)strtol(column(row, index), NULL, 10);
}

START_TEST(every_occupancy_is_the_calculators)
{
    GpuSpec spec = {0};
    for (const char *row = next_row(read_whole("assets/hardware/occupancy.tsv")); *row;
         row = next_row(row)) {
        char name[16] = "";
        sscanf(row, "%15s", name);
        if (!string_equal(name, spec.name))
            spec = load(name);
        int blocks =
            occupancy_of(&spec, number(row, 1), number(row, 2), number(row, 3)).blocks_per_sm;
        ck_assert_msg(blocks == number(row, 4), "%d blocks for %.40s", blocks, row);
    }
}

START_TEST(every_access_takes_the_recorded_wavefronts_or_sectors)
{
    GpuSpec spec = load("h100");
    for (const char *row = next_row(read_whole("assets/hardware/h100/access.tsv")); *row;
         row = next_row(row)) {
        Address addresses[MAX_LANES] = {0};
        Request request = {string_starts_with(column(row, 1), "load") ? ACCESS_LOAD : ACCESS_STORE,
                           0, number(row, 2), addresses};
        char *indices = (char *)column(row, 5);
        for (int lane = 0; lane < spec.warp_size; lane++) {
            long index = strtol(indices, &indices, 10);
            request.lanes |= (LaneMask)(index >= 0) << lane;
            addresses[lane] = FIRST_ALLOCATION + (Address)(index * request.bytes);
        }
        Passes passes;
        Sectors sectors;
        shared_passes(&spec, &request, &passes);
        coalesce(&spec, &request, &sectors);
        bool agrees =
            string_starts_with(row, "global")
                ? sectors.count == number(row, 3)
                : passes.count == number(row, 3) && passes.count - passes.ideal == number(row, 4);
        ck_assert_msg(agrees, "%.200s", row);
    }
}

static const char *const quick_experiments[] = {"latency_hiding", "constant_memory",
                                                "histogram_atomics", "shared_tile_order"};

static const char *next_launch(const char *json)
{
    do
        json = strstr(json + 1, "\"kernel\": ");
    while (json && (string_starts_with(json, "\"kernel\": \"fill\"") ||
                    string_starts_with(json, "\"kernel\": \"checksum\"")));
    ck_assert_msg(json, "a launch is missing");
    return json;
}

START_TEST(a_quick_experiment_takes_about_the_recorded_cycles)
{
    char path[100];
    snprintf(path, sizeof path, "assets/hardware/experiments/%s.cu", quick_experiments[_i]);
    const char *launch = warpstep("profile", path, "--cold", "--json").out;
    double error = 0;
    int count = 0;
    for (const char *row = read_whole("assets/hardware/h100/counters.tsv"); *row;
         row = next_row(row)) {
        if (!string_starts_with(row, quick_experiments[_i]))
            continue;
        launch = next_launch(launch);
        double cycles = strtod(strchr(strstr(launch, "\"cycles\""), ':') + 1, NULL);
        error += fabs(cycles / number(row, 2) - 1);
        count++;
    }
    ck_assert_msg(error < 0.2 * count, "%s is %.0f%% off", path, 100 * error / count);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_occupancy_is_the_calculators);
    tcase_add_test(tests, every_access_takes_the_recorded_wavefronts_or_sectors);
    tcase_add_loop_test(tests, a_quick_experiment_takes_about_the_recorded_cycles, 0,
                        COUNT_OF(quick_experiments));
}
