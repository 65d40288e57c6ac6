/* Growing strings, and the few string helpers that C lacks. */
#include "base/text.h"

#include "base/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *make_room(Text *text, size_t extra)
{
    size_t needed = text->length + extra + 1;
    if (!text->bytes || needed > text->capacity) {
        text->capacity = MAXIMUM(2 * needed, 64);
        text->bytes = reallocate(text->bytes, text->capacity);
    }
    return text->bytes + text->length;
}

void text_append(Text *text, const char *string)
{
    text_append_bytes(text, string, strlen(string));
}

void text_append_bytes(Text *text, const void *bytes, size_t length)
{
    char *end = make_room(text, length);
    if (length)
        memcpy(end, bytes, length);
    end[length] = '\0';
    text->length += length;
}

void text_append_character(Text *text, uint32_t code_point)
{
    char bytes[UTF8_MAX_BYTES];
    text_append_bytes(text, bytes, (size_t)utf8_encode(code_point, bytes));
}

void text_append_printable(Text *text, const char *words, int width)
{
    while (*words) {
        uint32_t character = utf8_next(&words);
        text_append_character(text, character_is_control(character) ? ' ' : character);
        width -= character_width(character);
    }
    text_repeat(text, " ", width);
}

void text_repeat(Text *text, const char *string, int times)
{
    for (int i = 0; i < times; i++)
        text_append(text, string);
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, format, arguments);
    va_end(arguments);
}

void text_format_list(Text *text, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (length < 0)
        return;
    vsnprintf(make_room(text, (size_t)length), (size_t)length + 1, format, arguments);
    text->length += (size_t)length;
}

const char *text_string(const Text *text)
{
    return text->bytes ? text->bytes : "";
}

char *text_take(Text *text)
{
    char *string = text->bytes ? text->bytes : allocate(1);
    *text = (Text){0};
    return string;
}

void text_truncate(Text *text, size_t length)
{
    if (length < text->length) {
        text->length = length;
        text->bytes[length] = '\0';
    }
}

void text_free(Text *text)
{
    free(text->bytes);
    *text = (Text){0};
}

char *string_copy(const char *string)
{
    return string_format("%s", string);
}

char *string_format(const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    return text_take(&text);
}

bool string_equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool string_starts_with(const char *string, const char *start)
{
    return strncmp(string, start, strlen(start)) == 0;
}

bool string_ends_with(const char *string, const char *end)
{
    size_t length = strlen(string), end_length = strlen(end);
    return length >= end_length && string_equal(string + length - end_length, end);
}
