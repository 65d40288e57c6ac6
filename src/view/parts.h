/* The parts that pictures are built from, so that all of them look and read alike. */
#pragma once

#include "base/utf8.h"
#include "view/wording.h"

/* Columns left free at each side of a picture. */
enum { MARGIN = 2 };

/* A state as it is drawn. */
typedef struct Mark {
    const char *glyph;
    Style style;
} Mark;

#define MARK_ACTIVE ((Mark){GLYPH_ACTIVE, ROLE_ACTIVE})
#define MARK_RAN ((Mark){GLYPH_RAN, ROLE_ACTIVE})
#define MARK_WAITING ((Mark){GLYPH_WAITING, ROLE_WAITING | STYLE_WASHED})
#define MARK_STALLED ((Mark){GLYPH_STALLED, ROLE_STALLED})
#define MARK_DELAYED ((Mark){GLYPH_DELAYED, ROLE_FAINT})
#define MARK_BARRIER ((Mark){GLYPH_BARRIER, ROLE_SERIES_3})
#define MARK_DONE ((Mark){GLYPH_DONE, ROLE_DONE})
#define MARK_IDLE ((Mark){GLYPH_IDLE, ROLE_IDLE})
#define MARK_OVERHEAD ((Mark){GLYPH_OVERHEAD, ROLE_WASTED})
#define MARK_EMPTY ((Mark){GLYPH_EMPTY, ROLE_WASTED})
#define MARK_READ ((Mark){GLYPH_READ, ROLE_READ})
#define MARK_WRITE ((Mark){GLYPH_WRITE, ROLE_WRITE})

typedef struct LegendEntry {
    Mark mark;
    const char *meaning; /* For tr(); NULL leaves the entry out. */
} LegendEntry;

enum { MAX_LEGEND_ENTRIES = 12 };

struct Legend {
    LegendEntry entries[MAX_LEGEND_ENTRIES];
    Words glyphs[MAX_LEGEND_ENTRIES]; /* A picture's own may not outlive its drawing. */
    int count;
};

int draw_mark(Pane pane, int row, int column, Mark mark);
Mark state_mark(const StateRecord *state);
/* Done, being served or waiting, while pass `current` is served. */
Mark pass_mark(int current, int pass);
Role series_role(int64_t number);
/* The selection's or a highlight's role where one of `lanes` has it; else `style`. */
Style lane_style(const Moment *at, LaneMask lanes, Style style);

/* Draws the title rule, with the racer's label in a race, and returns the rest within the margins.
 */
Pane draw_title(const Moment *at, Pane pane, const char *title, const char *headline);
/* Likewise, but for the back row it repeats the headline in big digits, if the pane has the rows
 * that headed_heights() asks for. */
Pane draw_headed(const Moment *at, Pane pane, const char *title, const char *headline);
Heights headed_heights(const Scene *scene, int least, int good, int most);
/* Takes rows off the top or the bottom of `pane`, and returns them. */
Pane take_top(Pane *pane, int rows);
Pane take_bottom(Pane *pane, int rows);

/* Takes the last row of `body` for a legend, if more than `kept_rows` are there. In a race, the
 * racer's progress comes first. Entries that do not fit are left out. */
#define draw_footer(at, body, kept_rows, ...)                              \
    draw_footer_entries(at, body, kept_rows, (LegendEntry[]){__VA_ARGS__}, \
                        COUNT_OF(((LegendEntry[]){__VA_ARGS__})))
void draw_footer_entries(const Moment *at, Pane *body, int kept_rows, const LegendEntry *entries,
                         int count);
/* The legend alone: in the last row of `body` if `has_room`, or else in the scene's shared one. */
void draw_legend(const Moment *at, Pane *body, bool has_room, const LegendEntry *entries,
                 int count);
void draw_legend_row(const Phrases *phrases, Pane row, const LegendEntry *entries, int count);

/* Leaves it out where it would be cut off, or would touch the `pointer` column (NONE for none). */
void draw_axis_label(Pane row, int column, int pointer, const char *label);
/* Says why there is no picture. */
void draw_notice(Pane pane, const char *notice);
/* Fills `pane` from the bottom up to `share` of its height, to an eighth of a cell. */
void draw_upright_bar(Pane pane, double share, Style style);
/* A box with a name on its top edge and a note, which may be empty, on its bottom one. Returns the
 * inside. */
Pane draw_box(Pane pane, const char *name, const char *note, bool is_busy);
/* A bar that is `share` full, to an eighth of a cell, on a faint track. */
void draw_bar(Pane pane, double share, Style style);
/* One row of squares, which stay apart from the rows around: `share` of them full, the rest `rest`.
 */
void draw_squares(Pane row, double share, Style style, Mark rest);
/* Fills `pane` with a state, and writes `label` in it if that fits. */
void draw_chip(Pane pane, Mark mark, const char *label);
/* Steps that lead to each other, the first in the selection's colour. */
void draw_chain(Pane row, const Words *steps, int count);

/* Columns for each lane so that a warp fits in `width`; 0 stands for two lanes in a column. */
int lane_pitch(const Moment *at, int width);
int lanes_width(const Moment *at, int pitch);
void draw_lane_ruler(const Moment *at, Pane row, int pitch);
/* `lanes` get `mark`, `waiting` wait, and the rest of `present` are idle. */
void draw_lane_mask(const Moment *at, Pane pane, int pitch, LaneMask lanes, Mark mark,
                    LaneMask waiting, LaneMask present);

/* The first of `visible` rows out of `total`, so that `wanted` stands near the middle. */
int window_start(int wanted, int visible, int total, int scroll);
/* The least of 1, 2, 5, 10, 20, ... (or a tenth of those, and so on) that is at least `least`. */
double round_step(double least);

/* The run's time so far, in the unit that compares it with its rival's. */
Words elapsed_words(const Moment *at);
