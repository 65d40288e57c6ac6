/* The search for the hottest line. */
#include "analysis/lines.h"
#include "support/suite.h"

START_TEST(the_first_of_the_hottest_lines_in_a_source_is_found)
{
    Source own = {0}, header = {0}, unused = {0};
    LineCost costs[] = {
        {.source = &own, .line = 3, .counters.divergent_branches = 1},
        {.source = &own, .line = 5, .counters.divergent_branches = 4},
        {.source = &own, .line = 8, .counters.divergent_branches = 4},
        {.source = &header, .line = 2, .counters.divergent_branches = 9},
    };
    LineCosts lines = {.items = costs, .count = COUNT_OF(costs)};
    ck_assert_int_eq(hottest_line(&lines, &own, divergent_branches)->line, 5);
    ck_assert_int_eq(hottest_line(&lines, NULL, divergent_branches)->line, 2);
    ck_assert_ptr_null(hottest_line(&lines, &unused, divergent_branches));
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_first_of_the_hottest_lines_in_a_source_is_found);
}
