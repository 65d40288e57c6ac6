/* What stops the host is kept as facts, and has one wording. */
#include "support/computer.h"
#include "support/suite.h"

static const struct {
    const char *code;
    FaultKind kind;
    FaultReason reason;
    const char *words;
} cases[] = {
    {"volatile int zero; int main() { return 7 / zero; }", FAULT_DIVIDE_BY_ZERO,
     REASON_DIVIDE_BY_ZERO, "the host divides an integer by zero"},
    {"int main() { volatile int lowest = -2147483647 - 1, by = -1; return lowest / by; }",
     FAULT_DIVIDE_BY_ZERO, REASON_QUOTIENT_TOO_LARGE,
     "the host divides the lowest integer by -1, and the result does not fit"},
    {"int (*volatile f)(); int main() { return f(); }", FAULT_OUT_OF_BOUNDS,
     REASON_BAD_FUNCTION_POINTER, "the host calls through a pointer that holds no host function"},
    {"int f(int n) { volatile int a = n; return f(n + 1) + a; } int main() { return f(0); }",
     FAULT_STACK_OVERFLOW, REASON_DEEP_RECURSION,
     "the host runs out of its 8 MiB of stack in calling f: does the recursion ever end?"},
    {"int *volatile p; int main() { return *p; }", FAULT_OUT_OF_BOUNDS, REASON_BAD_ACCESS,
     "the host reads *p through a null pointer: was the memory ever allocated?"},
    {"__device__ int d[4]; int main() { int *volatile p = d; return p[1]; }", FAULT_WRONG_SIDE,
     REASON_BAD_ACCESS,
     "the host reads p[1] at index 1, which is the GPU's memory, declared on line 1. The host "
     "cannot reach it: copy with cudaMemcpyToSymbol or cudaMemcpyFromSymbol"},
    {"#include <stdlib.h>\nint main() { abort(); }", FAULT_ASSERTION, REASON_TOLD,
     "abort() is called"},
};

/* The outcome is read after going back to the start, where the heap holds nothing of the fault. */
START_TEST(a_fault_outlasts_a_rewind)
{
    Computer *computer = computer_new("h100", cases[_i].code);
    History *history = history_new(&computer->options, 0);
    while (!history_explore(history, INT32_MAX))
        continue;
    while (!history_seek(history, 0, INT32_MAX))
        continue;
    const Fault *fault = &history_outcome(history)->fault;
    ck_assert_int_eq(fault->kind, cases[_i].kind);
    ck_assert_int_eq(fault->reason, cases[_i].reason);
    ck_assert_str_eq(fault_words(computer, fault), cases[_i].words);
    history_free(history);
    computer_free(computer);
}
END_TEST

START_TEST(a_bad_access_records_its_array_and_its_likely_cause)
{
    Computer *computer =
        computer_new("h100", "float a[8]; volatile int i = 8; int main() { a[i] = 1; }");
    System *system = computer_run(computer);
    const BadAccess *bad = &system_fault(system)->access;
    ck_assert_int_eq(bad->problem, PROBLEM_OUT_OF_BOUNDS);
    ck_assert_int_eq(bad->cause, OVERRUN_OFF_BY_ONE);
    ck_assert_int_eq(bad->facts.mode, MODE_WRITE);
    ck_assert_int_eq(bad->facts.index, 8);
    ck_assert_str_eq(bad->name, "a");
    ck_assert_uint_eq(bad->array_bytes, 32);
    system_free(system);
    computer_free(computer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_fault_outlasts_a_rewind, 0, COUNT_OF(cases));
    tcase_add_test(tests, a_bad_access_records_its_array_and_its_likely_cause);
}
