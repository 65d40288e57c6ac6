/* Both halves of a file's budget, with the clock's readings set by hand. */
#include "lesson/lua/budget.h"
#include "support/suite.h"

START_TEST(all_of_the_work_may_be_done_and_no_more)
{
    Budget budget = budget_new();
    budget.work = 100 * 1000 * 1000;
    ck_assert(!budget_is_spent(&budget));
    budget.work++;
    ck_assert(budget_is_spent(&budget));
}

static void pass(Budget *budget, double seconds)
{
    budget->last_look -= seconds;
    budget->next_look = 0;
}

START_TEST(time_runs_out_too)
{
    Budget budget = budget_new();
    pass(&budget, 3);
    ck_assert(!budget_is_spent(&budget));
#if defined HAS_ADDRESS_SANITIZER || !defined __OPTIMIZE__
    pass(&budget, 37.1);
#else
    pass(&budget, 1.1);
#endif
    ck_assert(budget_is_spent(&budget));
}

START_TEST(excused_time_does_not_count)
{
    Budget budget = budget_new();
    pass(&budget, 60);
    budget_excuse_stretch(&budget);
    pass(&budget, 1);
    ck_assert(!budget_is_spent(&budget));
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, all_of_the_work_may_be_done_and_no_more);
    tcase_add_test(tests, time_runs_out_too);
    tcase_add_test(tests, excused_time_does_not_count);
}
