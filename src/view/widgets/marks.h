/* The glyph and style of each state, so that it looks the same in every picture. */
#pragma once

#include "view/canvas/canvas.h"
#include "view/canvas/glyphs.h"
#include "view/query/context.h"
#include "view/query/phases.h"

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
#define MARK_BARRIER ((Mark){GLYPH_BARRIER, ROLE_BARRIER})
#define MARK_DONE ((Mark){GLYPH_DONE, ROLE_DONE})
#define MARK_IDLE ((Mark){GLYPH_IDLE, ROLE_IDLE})
#define MARK_OVERHEAD ((Mark){GLYPH_OVERHEAD, ROLE_WASTED})
#define MARK_EMPTY ((Mark){GLYPH_EMPTY, ROLE_WASTED})
#define MARK_ASKED ((Mark){GLYPH_REQUEST, ROLE_WAITING})
#define MARK_SENT ((Mark){GLYPH_DATA, ROLE_WRITE})
#define MARK_NEW_VALUE ((Mark){"7", ROLE_WRITE})
#define MARK_FAULT ((Mark){GLYPH_FAULT, ROLE_BAD})
#define MARK_READ ((Mark){GLYPH_READ, ROLE_READ})
#define MARK_WRITE ((Mark){GLYPH_WRITE, ROLE_WRITE})

int draw_mark(Pane pane, int row, int column, Mark mark);
Mark state_mark(const StateRecord *state);
/* Done, being served or waiting, while pass `current` is served. */
Mark pass_mark(int current, int pass);
/* Asked for and then read, or sent and then written. */
Mark access_mark(bool writes, bool has_arrived);
Role series_role(int64_t number);
/* The selection's or a highlight's role where one of `lanes` has it; else `style`. */
Style lane_style(const ViewContext *at, LaneMask lanes, Style style);

Mark phase_mark(ActivityPhase phase);
