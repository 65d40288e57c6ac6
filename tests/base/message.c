/* Messages keep their arguments, and are put into words later, in any language. */
#include "base/message.h"
#include "support/suite.h"

#include <inttypes.h>

static Arena arena;

static const Phrases *catalogue(const char *english, const char *translation)
{
    Phrases *phrases = arena_new(&arena, Phrases);
    map_put(&arena, &phrases->translations, english, arena_string(&arena, translation));
    return phrases;
}

#define ASSERT_LIKE_PRINTF(...)                                                       \
    ck_assert_str_eq(message_words(&arena, arena_message(&arena, __VA_ARGS__), NULL), \
                     arena_format(&arena, __VA_ARGS__))

START_TEST(english_is_what_printf_gives)
{
    ASSERT_LIKE_PRINTF("no arguments, 100%%");
    ASSERT_LIKE_PRINTF("%s has %d and %u; %c", "a %d", -1, 4000000000U, 'x');
    ASSERT_LIKE_PRINTF("%" PRId64 " %" PRIx64 " %zu %lld", INT64_MIN, UINT64_MAX, SIZE_MAX, 7LL);
    ASSERT_LIKE_PRINTF("%.*s|%-*d|%04X|%#x|%s|", 2, "abc", 4, 5, 0xabU, 16U, "");
    ASSERT_LIKE_PRINTF("%.1f %g %5.*f %d", 0.25, 1e20, 2, 3.0, 9);
}

START_TEST(a_copy_outlives_its_arguments)
{
    char name[] = "tile";
    Message *message = message_new("'%s' is not declared", name);
    name[0] = 'p';
    const Message *copy = arena_copy_message(&arena, message);
    ck_assert(message_equal(copy, message));
    free(message);
    ck_assert_str_eq(message_words(&arena, copy, NULL), "'tile' is not declared");
    ck_assert(!message_equal(copy, arena_message(&arena, "'%s' is not declared", name)));
}

START_TEST(a_translation_may_reorder_but_never_translates_a_name)
{
    const Message *message = arena_message(&arena, "%s reads %d bytes", "x", 4);
    ck_assert_str_eq(message_words(&arena, message, catalogue("%s reads %d bytes", "%2$d B: %1$s")),
                     "4 B: x");
    ck_assert_str_eq(message_words(&arena, message, catalogue("x", "y")), "x reads 4 bytes");
}

START_TEST(an_inner_message_is_translated_by_itself)
{
    const Message *hint = arena_message(&arena, "; try %d", 32), *none = NULL;
    const Message *message = arena_message(&arena, "bad%p%p (%s)", none, hint, "k");
    ck_assert_str_eq(message_words(&arena, message, catalogue("; try %d", "；试试 %d")),
                     "bad；试试 32 (k)");
}

START_TEST(a_faulty_translation_does_no_harm)
{
    const Message *message = arena_message(&arena, "%d lanes", 3);
    ck_assert_str_eq(message_words(&arena, message, catalogue("%d lanes", "%s %s %9$s %n %")),
                     "3    ");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, english_is_what_printf_gives);
    tcase_add_test(tests, a_copy_outlives_its_arguments);
    tcase_add_test(tests, a_translation_may_reorder_but_never_translates_a_name);
    tcase_add_test(tests, an_inner_message_is_translated_by_itself);
    tcase_add_test(tests, a_faulty_translation_does_no_harm);
}
