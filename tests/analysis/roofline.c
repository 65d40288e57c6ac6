/* The roofline of a machine with round figures. */
#include "analysis/roofline.h"
#include "support/suite.h"

#include <math.h>

START_TEST(the_lower_of_two_limits_is_the_roof)
{
    GpuSpec spec = {
        .clock_mhz = 2000, .sms = 4, .units[UNIT_FP32].lanes = 32, .dram.bytes_per_cycle = 64};
    Roofline roofline = roofline_of(&spec);
    ck_assert_double_eq(roofline.gflops, 512);
    ck_assert_double_eq(roofline_ridge(roofline), 4);
    ck_assert_double_eq(roofline_ceiling(roofline, 0.5), 64);
    ck_assert_double_eq(roofline_ceiling(roofline, INFINITY), 512);
}

START_TEST(intensity_counts_reads_and_writes)
{
    RooflinePoint point = roofline_point(
        &(Counters){.flops = 8000, .dram_read_bytes = 3000, .dram_write_bytes = 1000}, 2);
    ck_assert_double_eq(point.intensity, 2);
    ck_assert_double_eq(point.gflops, 4);
    ck_assert(isinf(roofline_point(&(Counters){.flops = 1}, 1).intensity));
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_lower_of_two_limits_is_the_roof);
    tcase_add_test(tests, intensity_counts_reads_and_writes);
}
