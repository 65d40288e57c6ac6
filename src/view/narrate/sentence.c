/* Only ASCII is touched: Chinese has no capitals, and no spaces between sentences. */
#include "view/narrate/sentence.h"

#include <ctype.h>
#include <string.h>

bool say(Text *out, const char *format, ...)
{
    char before = out->length ? out->bytes[out->length - 1] : '\n';
    if (before > ' ' && before <= '~')
        text_append(out, " ");
    size_t start = out->length;
    va_list arguments;
    va_start(arguments, format);
    text_format_list(out, format, arguments);
    va_end(arguments);
    if (out->length > start && out->bytes[start] >= 'a' && out->bytes[start] <= 'z')
        out->bytes[start] += 'A' - 'a';
    return true;
}

void end_sentence(Text *out)
{
    unsigned char last = out->length ? (unsigned char)out->bytes[out->length - 1] : 0;
    if (last && last < 0x80 && (isalnum(last) || strchr(")]`'", last)))
        text_append(out, ".");
}
