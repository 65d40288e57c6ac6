/* A growing string. A zeroed Text is empty and ready for use; release it with text_free(). */
#pragma once

#include "base/common.h"

#include <stdarg.h>

typedef struct Text {
    char *bytes; /* Ends in a zero byte once anything was added; may hold other zero bytes. */
    size_t length, capacity;
} Text;

void text_append(Text *text, const char *string);
void text_append_bytes(Text *text, const void *bytes, size_t length);
void text_append_character(Text *text, uint32_t code_point);
/* For a stranger's words on their way to a terminal: control characters become spaces, and more
 * spaces pad them to `width` columns. */
void text_append_printable(Text *text, const char *words, int width);
void text_repeat(Text *text, const char *string, int times);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_format_list(Text *text, const char *format, va_list arguments);

/* Valid until the text next changes. */
const char *text_string(const Text *text) NEVER_NULL;
/* Hands the string to the caller, who frees it, and leaves the text empty. */
char *text_take(Text *text) NEVER_NULL;
void text_truncate(Text *text, size_t length);
void text_free(Text *text);

/* The caller frees these. */
char *string_copy(const char *string) NEVER_NULL;
char *string_format(const char *format, ...) PRINTF_LIKE(1) NEVER_NULL;

bool string_equal(const char *a, const char *b);
bool string_starts_with(const char *string, const char *start);
bool string_ends_with(const char *string, const char *end);
