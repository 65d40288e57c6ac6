/* Source text in syntax colour. */
#pragma once

#include "view/query/moment.h"

/* Lines [first, last] of a source. */
typedef struct Excerpt {
    const Source *source;
    int first, last;
} Excerpt;

/* The followed kernel's own lines; the whole first source where there is no kernel. */
Excerpt kernel_excerpt(const Moment *at);
/* The columns that its longest line takes. */
int excerpt_width(Excerpt excerpt);
bool line_is_highlighted(const Scene *scene, int line);
/* False for a line of nothing but spaces and braces. */
bool line_has_words(const Source *source, int line);

/* Draws a line without its first `skipped` columns of indentation, with an ellipsis if it is too
 * wide. Returns the columns used. */
int draw_code(Pane row, const Source *source, int line, int skipped, bool is_faint);
int line_indentation(const Source *source, int line);
