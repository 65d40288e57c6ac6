/* The lines of source that belong to a picture. */
#pragma once

#include "view/query/context.h"

enum { CODE_TAB_COLUMNS = 4 };

/* Lines [first, last] of a source. */
typedef struct Excerpt {
    const Source *source;
    int first, last;
} Excerpt;

/* The followed kernel's own lines; the whole first source where there is no kernel. */
Excerpt kernel_excerpt(const ViewContext *at);
/* The columns that its longest line takes. */
int excerpt_width(Excerpt excerpt);
bool line_is_highlighted(const Scene *scene, int line);
/* False for a line of nothing but spaces and braces. */
bool line_has_words(const Source *source, int line);
int line_indentation(const Source *source, int line);
