/* The glossary: NVIDIA's words, AMD's beside them, and what they mean. */
#pragma once

#include "base/phrases.h"

typedef struct GlossaryTerm {
    const char *word, *amd_word, *meaning;
} GlossaryTerm;

/* Of the terms whose word holds `typed`, in either language, the one at `index`. They run out with
 * NULL. */
const GlossaryTerm *glossary_find(const Phrases *phrases, const char *typed, int index);
