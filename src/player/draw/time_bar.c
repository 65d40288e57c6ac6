/* The run as a line, with its pauses and events marked on it. A click goes to that time. */
#include "player/draw/draw.h"

static int cell_of(const Player *player, Pane bar, Cycle time)
{
    return (int)((double)time / (double)MAXIMUM(player->playback.length, 1) * (bar.width - 1) +
                 0.5);
}

static Cycle time_of(const Player *player, Pane bar, double cell)
{
    return (Cycle)(cell / (bar.width - 1) * (double)player->playback.length + 0.5);
}

/* Returns the cells marked. The letter is the key that jumps there. */
static int draw_marks(const Player *player, Pane bar, EventKind kind, Style style,
                      const char *letter)
{
    const Track *track = &player->tracks[0];
    int count = 0;
    for (Cycle from = -1;; count++) {
        Cycle cycle =
            event_after(track->history, (EventFilter){kind, NONE, 0}, track->first + from);
        if (cycle > track->last)
            return count;
        int cell = cell_of(player, bar, cycle - track->first);
        pane_text(bar, 0, cell, style, letter);
        from = MAXIMUM(cycle - track->first, time_of(player, bar, cell + 0.5) - 1);
    }
}

/* A kind of event that is everywhere marks nothing. */
static void draw_events(const Player *player, Pane bar)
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
        if (draw_marks(player, unseen, kinds[i].kind, 0, "") <= bar.width / 4)
            draw_marks(player, bar, kinds[i].kind, kinds[i].role, kinds[i].letter);
}

void time_bar_draw(Player *player, Pane row)
{
    const Playback *playback = &player->playback;
    bool is_hidden = lesson_is_asking(player);
    Text now = {0}, end = {0};
    format_clock(player, playback->length, &now);
    if (counts_seconds(player))
        format_duration(player, playback->length, &end);
    else
        text_append(&end, count_words(playback->length).text);
    int label = MAXIMUM(utf8_width(now.bytes), 8) + utf8_width(end.bytes) + 5;
    text_truncate(&now, 0);
    format_clock(player, playback->time, &now);
    int column =
        pane_right(row, 0, row.width - 1, ROLE_FAINT, " / %s", is_hidden ? "?" : end.bytes);
    pane_right(row, 0, column, ROLE_FIGURE, "%s", now.bytes);
    text_free(&now);
    text_free(&end);

    Pane bar = pane_part(row, 0, 2, row.width - label - 3, 1);
    int head = cell_of(player, bar, playback->time);
    pane_fill(bar, ROLE_BORDER, "─");
    pane_repeat(bar, 0, 0, ROLE_ACTIVE, "━", head);
    if (!is_hidden && !travel_by_event(player) && player->track_count == 1 &&
        !lesson_is_introductory(player))
        draw_events(player, bar);
    const Stage *stage = player->reading.stage;
    for (int beat = 1; stage && !is_hidden && beat <= stage->pauses.count; beat++)
        pane_text(bar, 0, cell_of(player, bar, beat_time(player, beat)), ROLE_KEY, GLYPH_MARK);
    pane_text(bar, 0, head, ROLE_STRONG, "●");
    for (int cell = 0; cell < bar.width; cell++)
        add_button(player, pane_part(bar, 0, cell, 1, 1),
                   (Action){ACTION_GO_TO_TIME, time_of(player, bar, cell)});
}
