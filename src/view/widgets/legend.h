/* The foot of a picture: what its marks mean and, in a race, how far the racer has come. */
#pragma once

#include "base/short_string.h"
#include "view/widgets/marks.h"

typedef struct LegendEntry {
    Mark mark;
    const char *meaning; /* For tr(); NULL leaves the entry out. */
} LegendEntry;

enum { MAX_LEGEND_ENTRIES = 12 };

struct Legend {
    LegendEntry entries[MAX_LEGEND_ENTRIES];
    ShortString glyphs[MAX_LEGEND_ENTRIES]; /* A picture's own may not outlive its drawing. */
    int count;
};

/* Takes the last row of `body` for a legend, if more than `kept_rows` are there. In a race, the
 * racer's progress comes first. Entries that do not fit are left out. */
#define draw_footer(at, body, kept_rows, ...)                              \
    draw_footer_entries(at, body, kept_rows, (LegendEntry[]){__VA_ARGS__}, \
                        COUNT_OF(((LegendEntry[]){__VA_ARGS__})))
void draw_footer_entries(const ViewContext *at, Pane *body, int kept_rows,
                         const LegendEntry *entries, int count);
/* The legend alone: in the last row of `body` if `has_room`, or else in the scene's shared one. */
void draw_legend(const ViewContext *at, Pane *body, bool has_room, const LegendEntry *entries,
                 int count);
void draw_legend_row(const Phrases *phrases, Pane row, const LegendEntry *entries, int count);
