/* Searching a list of words. The lists are short, so a plain scan will do. */
#include "compiler/preprocessor/words.h"

#include <string.h>

bool words_include(const char *words, const char *text)
{
    for (const char *start = words; *start;) {
        size_t length = strcspn(start, " ");
        bool is_open = length > 0 && start[length - 1] == '*';
        if (strncmp(text, start, length - is_open) == 0 && (is_open || !text[length]))
            return true;
        start += length + (start[length] == ' ');
    }
    return false;
}
