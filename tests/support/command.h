/* Runs the real binary, and makes the files that it is given. */
#pragma once

#include "base/arena.h"

typedef struct Finished {
    int status; /* 128 + N after signal N. */
    const char *out, *err;
    bool was_signalled;
} Finished;

/* Everything here lives until the test ends, when its folder is removed too. */

#define warpstep(...) run_warpstep("", (const char *[]){__VA_ARGS__, NULL})
/* `input` is its standard input; `words` ends with NULL. */
Finished run_warpstep(const char *input, const char *const *words);
/* Runs words[0], found on PATH. */
Finished run_program(const char *input, const char *const *words);

/* Holds the test and what it runs to 1 GiB, and each of them to $LIMIT_SECONDS of processor time
 * if that is set. */
void cap_resources(void);

/* A path in a folder of this test's own. */
const char *scratch_path(const char *name);
/* Writes the file, and returns its path. */
const char *scratch_file(const char *name, const char *contents);
const char *read_whole(const char *path);

typedef ARRAY(const char *) Paths;
/* The paths that match a pattern such as "lessons/[a-z]*.lua", in order. Fails if there is none. */
Paths find_files(const char *pattern);

#define assert_status(finished, wanted)                                               \
    do {                                                                              \
        Finished checked = finished;                                                  \
        ck_assert_msg(checked.status == (wanted), "exit status %d, not %d:\n%.3000s", \
                      checked.status, (wanted), checked.err);                         \
    } while (0)
