/* A string that is passed by value, so that `short_format(...).text` can be an argument and needs
 * no freeing. Such a `.text` lives until the end of the statement (C11 6.2.4). */
#pragma once

#include "base/common.h"

#include <stdarg.h>
#include <stdio.h>

/* What does not fit is cut off. No label, cell or title on a screen is that wide. */
enum { SHORT_STRING_BYTES = 320 };

typedef struct ShortString {
    char text[SHORT_STRING_BYTES];
} ShortString;

PRINTF_LIKE(1) static inline ShortString short_format(const char *format, ...)
{
    ShortString result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}
