/* Each way of writing a number, on both sides of the places where it changes. */
#include "base/numbers.h"
#include "support/suite.h"

static const struct {
    double value;
    Quantity quantity;
    const char *compact, *prose;
} quantities[] = {
    {0, QUANTITY_PLAIN, "0", "0"},
    {0.125, QUANTITY_PLAIN, "0.125", "0.12"},
    {4, QUANTITY_PLAIN, "4", "4"},
    {7.8125, QUANTITY_PLAIN, "7.81", "7.8"},
    {99.96, QUANTITY_PLAIN, "100", "100"},
    {-12500, QUANTITY_PLAIN, "-12500", "-12,500"},
    {999499, QUANTITY_PLAIN, "999k", "999,499"},
    {999500, QUANTITY_PLAIN, "1M", "999,500"},
    {2.5e9, QUANTITY_PLAIN, "2.5G", "2,500,000,000"},
    {1023, QUANTITY_BYTES, "1023 B", "1,023 B"},
    {1024, QUANTITY_BYTES, "1 KiB", "1 KiB"},
    {1310720, QUANTITY_BYTES, "1.25 MiB", "1.2 MiB"},
    {0, QUANTITY_MICROSECONDS, "0 µs", "0 µs"},
    {0.5, QUANTITY_MICROSECONDS, "500 ns", "0.5 µs"},
    {4560, QUANTITY_MICROSECONDS, "4.56 ms", "4.6 ms"},
    {2e9, QUANTITY_MICROSECONDS, "2000 s", "2,000 s"},
};

START_TEST(a_quantity_gets_its_unit_and_precision)
{
    double value = quantities[_i].value;
    ShortString compact = format_quantity(value, quantities[_i].quantity, PRECISION_COMPACT);
    ShortString prose = format_quantity(value, quantities[_i].quantity, PRECISION_PROSE);
    ck_assert_str_eq(compact.text, quantities[_i].compact);
    ck_assert_str_eq(prose.text, quantities[_i].prose);
}

START_TEST(exact_numbers_have_commas_between_thousands)
{
    const ShortString written[] = {format_count(999), format_count(1000), format_count(INT64_MAX),
                                   format_decimal(-123456.789, 2)};
    const char *expected[] = {"999", "1,000", "9,223,372,036,854,775,807", "-123,456.79"};
    for (int i = 0; i < COUNT_OF(expected); i++)
        ck_assert_str_eq(written[i].text, expected[i]);
}

START_TEST(a_slow_rate_is_in_megabytes)
{
    ShortString slow = format_rate(0.04), fast = format_rate(1);
    ck_assert_str_eq(slow.text, "40 MB/s");
    ck_assert_str_eq(fast.text, "1 GB/s");
}

START_TEST(a_percentage_is_rounded_and_needs_no_whole)
{
    ck_assert_int_eq(percent_of(1, 8), 13);
    ck_assert_int_eq(percent_of(1, 0), 0);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_quantity_gets_its_unit_and_precision, 0, COUNT_OF(quantities));
    tcase_add_test(tests, exact_numbers_have_commas_between_thousands);
    tcase_add_test(tests, a_slow_rate_is_in_megabytes);
    tcase_add_test(tests, a_percentage_is_rounded_and_needs_no_whole);
}
