/* What every suite includes. Suites run with the project's root as their working folder. */
#pragma once

#include <check.h>
#include <string.h>

/* Each suite defines this, and adds its tests to `tests`. */
void add_tests(TCase *tests);

/* The warpstep binary built along with this suite. */
const char *warpstep_binary(void);

int occurrences(const char *text, const char *part);

#define assert_contains(text, part) \
    ck_assert_msg(strstr((text), (part)), "no \"%s\" in:\n%.3000s", (part), (text))

#define assert_lacks(text, part) \
    ck_assert_msg(!strstr((text), (part)), "\"%s\" in:\n%.3000s", (part), (text))
