/* The clock stops a file that does too little for its time, and never one that is merely slow. */
#include "lesson/budget.h"
#include "support/suite.h"

static void pass(Budget *budget, int stretches, double seconds, int64_t work)
{
    for (int i = 0; i < stretches; i++) {
        budget->work += work;
        budget_judge_stretch(budget, seconds);
    }
}

START_TEST(a_slow_computer_may_do_all_of_the_work_and_no_more)
{
    Budget budget = budget_new();
    pass(&budget, 100, 0.1, 1000 * 1000);
    ck_assert(!budget_is_spent(&budget));
    budget.work++;
    ck_assert(budget_is_spent(&budget));
}

START_TEST(standing_still_once_is_forgiven)
{
    Budget budget = budget_new();
    pass(&budget, 1, 60, 0);
    pass(&budget, 10, 0.1, 0);
    ck_assert(!budget_is_spent(&budget));
}

START_TEST(time_without_work_runs_out)
{
    Budget budget = budget_new();
    pass(&budget, 30, 0.1, 1000);
    ck_assert(budget_is_spent(&budget));
}

START_TEST(simulation_explains_its_time)
{
    Budget budget = budget_new();
    for (int i = 0; i < 1000; i++) {
        budget.allowed += 1000 * 1000;
        budget_judge_stretch(&budget, 0.1);
    }
    ck_assert(!budget_is_spent(&budget));
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_slow_computer_may_do_all_of_the_work_and_no_more);
    tcase_add_test(tests, standing_still_once_is_forgiven);
    tcase_add_test(tests, time_without_work_runs_out);
    tcase_add_test(tests, simulation_explains_its_time);
}
