/* The real world, which cannot be rewound: what the program has written, and what it has read. */
#pragma once

#include "system/libc/service.h"

/* The one part of a computer's state that is not in the heap. */
typedef struct Outside {
    Text output; /* Unless the options have a function to write it with. */
    size_t output_written;
    void (*before_output)(void);
    bool may_rewind; /* Else the journal keeps its last answer only. */
    bool may_forget; /* A journal that grows large ends `may_rewind`, and not the run. */
    ARRAY(Text) journal;
    struct OpenFiles *open_files;
} Outside;

void outside_free(Outside *outside);

/* A kernel's output is held back until the host next waits for the GPU, as in CUDA. */
void service_output(ServiceCall *call, OutputStream stream, const char *bytes, size_t length);
void output_release_held(Libc *libc);

/* Whatever touches the outside happens once. The first time, this calls `touch`, which appends
 * what it learnt to `answer`; a replay gets the same answer from the journal. The answer lasts
 * until the next call. */
const Text *service_journal(ServiceCall *call, void (*touch)(void *context, Text *answer),
                            void *context);
