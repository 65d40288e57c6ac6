/* Maps times to the cells of the bar, and back. */
#include "player/draw/time_bar.h"

#include "base/numbers.h"
#include "base/utf8.h"
#include "player/viewer/clock.h"
#include "view/canvas/glyphs.h"

static int cell_of(const Timeline *timeline, Pane bar, Cycle time)
{
    return (int)((double)time / (double)MAXIMUM(timeline->playback.length, 1) * (bar.width - 1) +
                 0.5);
}

static Cycle time_of(const Timeline *timeline, Pane bar, double cell)
{
    return (Cycle)(cell / (bar.width - 1) * (double)timeline->playback.length + 0.5);
}

/* Returns the cells marked. The letter is the key that jumps there. */
static int draw_marks(const Timeline *timeline, Pane bar, EventKind kind, Style style,
                      const char *letter)
{
    const Track *track = &timeline->tracks[0];
    int count = 0;
    for (Cycle from = -1;; count++) {
        Cycle cycle = event_after(track->history, (EventFilter){.kind = kind, .warp = NONE},
                                  track->first + from);
        if (cycle > track->last)
            return count;
        int cell = cell_of(timeline, bar, cycle - track->first);
        pane_text(bar, 0, cell, style, letter);
        /* On to the next cell, however many more events this one has. */
        from = MAXIMUM(cycle - track->first, time_of(timeline, bar, cell + 0.5) - 1);
    }
}

/* A kind of event that is everywhere marks nothing. */
static void draw_events(const Timeline *timeline, Pane bar)
{
    static const struct {
        EventKind kind;
        Role role;
        const char *letter;
    } kinds[] = {{EVENT_MISS, ROLE_STALLED, "m"},
                 {EVENT_DIVERGENCE, ROLE_SERIES_3, "d"},
                 {EVENT_CONFLICT, ROLE_WAITING, "c"}};
    Pane unseen = bar;
    unseen.height = 0;
    for (int i = 0; i < COUNT_OF(kinds); i++)
        if (draw_marks(timeline, unseen, kinds[i].kind, 0, "") <= bar.width / 4)
            draw_marks(timeline, bar, kinds[i].kind, kinds[i].role, kinds[i].letter);
}

/* "cycle 14 / 210". Returns the columns to keep for it at any time, so that the bar holds still. */
static int draw_reading(const Viewer *viewer, Pane row, bool hides_length)
{
    enum { LEAST_COLUMNS = 8, GAPS = 5 };
    const Playback *playback = &viewer->timeline.playback;
    Text now = {0}, end = {0};
    format_clock(viewer, playback->length, &now);
    if (viewer_counts_seconds(viewer))
        format_duration(viewer, playback->length, &end);
    else
        text_append(&end, format_count(playback->length).text);
    int columns = MAXIMUM(utf8_width(now.bytes), LEAST_COLUMNS) + utf8_width(end.bytes) + GAPS;
    text_truncate(&now, 0);
    format_clock(viewer, playback->time, &now);
    int column =
        pane_right(row, 0, row.width - 1, ROLE_FAINT, " / %s", hides_length ? "?" : end.bytes);
    pane_right(row, 0, column, ROLE_FIGURE, "%s", now.bytes);
    text_free(&now);
    text_free(&end);
    return columns;
}

void time_bar_draw(Frame *frame, const Viewer *viewer, const TimeBar *marks, Pane row)
{
    const Timeline *timeline = &viewer->timeline;
    Pane bar =
        pane_part(row, 0, 2, row.width - draw_reading(viewer, row, marks->hides_length) - 3, 1);
    int head = cell_of(timeline, bar, timeline->playback.time);
    pane_fill(bar, ROLE_BORDER, "─");
    pane_repeat(bar, 0, 0, ROLE_ACTIVE, "━", head);
    if (!marks->hides_events && !panes_step_by_event(&viewer->panes) && timeline->track_count == 1)
        draw_events(timeline, bar);
    array_each (time, &marks->pauses)
        pane_text(bar, 0, cell_of(timeline, bar, *time), ROLE_KEY, GLYPH_MARK);
    pane_text(bar, 0, head, ROLE_STRONG, "●");
    for (int cell = 0; cell < bar.width; cell++)
        add_button(frame, pane_part(bar, 0, cell, 1, 1),
                   (Action){ACTION_GO_TO_TIME, time_of(timeline, bar, cell)});
}
