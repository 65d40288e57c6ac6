/* The foot of a picture: what its marks mean and, in a race, how far the racer has come.
 *
 * A picture offers an entry for every mark that it can draw. Once it is drawn, its cells decide
 * which of them the legend lists. An entry's sample stands for these cells:
 *
 *   {"░", role}     That glyph in that role. A sample of several glyphs stands for each of them.
 *   {"▄", role}     Also the other partial blocks.
 *   {"█", role}     Also a ground filled with that role, and partial blocks that have no entry.
 *   {"│", role}     Also the corners and lines that have no entry.
 *   {"7", style}    A sample in ASCII: any text in that role, on that ground.
 *   {" ", style}    Any cell on that ground.
 *   {"", style}     None. The entry is a remark, and is always listed.
 *
 * The selection and a lesson's highlight get their entries without being offered. */
#pragma once

#include "base/short_string.h"
#include "view/widgets/marks.h"

typedef struct LegendEntry {
    Mark mark;
    const char *meaning; /* For tr(); NULL leaves the entry out. */
} LegendEntry;

enum { MAX_LEGEND_ENTRIES = 24 };

/* An entry with its own copy of the sample, since a picture's may not outlive its drawing. */
typedef struct LegendItem {
    ShortString sample;
    Style style;
    const char *meaning;
} LegendItem;

struct Legend {
    LegendItem items[MAX_LEGEND_ENTRIES];
    int count;
    Pane picture; /* What is left of the body above the legend. */
    Pane rows;    /* Kept free for the legend. */
};

/* Offers the entries, and takes rows for them off the bottom of `body` as long as `kept_rows` stay,
 * but at least one. In a race, the racer's progress comes first. The rows are enough for all
 * entries at once, so the layout holds still if the same are offered at every cycle of a run. */
#define draw_footer(at, body, kept_rows, ...)                              \
    draw_footer_entries(at, body, kept_rows, (LegendEntry[]){__VA_ARGS__}, \
                        COUNT_OF(((LegendEntry[]){__VA_ARGS__})))
void draw_footer_entries(const ViewContext *at, Pane *body, int kept_rows,
                         const LegendEntry *entries, int count);
/* The same without the racer's progress. */
void draw_legend(const ViewContext *at, Pane *body, int kept_rows, const LegendEntry *entries,
                 int count);

/* Lists those offered entries whose marks the picture in `pane` holds: in the rows kept for them,
 * or in the scene's shared legend. */
void legend_finish(const Legend *offered, const Scene *scene, Pane pane);
/* Wraps the entries over the rows of `pane`, and ends in an ellipsis if those are too few. Returns
 * how many rows they need. */
int legend_draw(const Legend *legend, const Phrases *phrases, Pane pane);
