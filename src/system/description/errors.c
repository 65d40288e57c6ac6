/* Looks up CUDA's error codes. */
#include "system/description/errors.h"

#include "base/common.h"

typedef struct {
    int code;
    const char *name, *words;
} ErrorEntry;

static ErrorEntry find_entry(int code)
{
    static const ErrorEntry entries[] = {
#define X(ours, code, name, words) {code, name, words},
        CUDA_ERRORS(X)
#undef X
    };
    for (int i = 0; i < COUNT_OF(entries); i++)
        if (entries[i].code == code)
            return entries[i];
    return (ErrorEntry){code, "unrecognized error code", "unrecognized error code"};
}

const char *cuda_error_name(int code)
{
    return find_entry(code).name;
}

const char *cuda_error_words(int code)
{
    return find_entry(code).words;
}
