/* Fits the hints into the row. Each is a button too. */
#include "player/draw/key_bar.h"

#include "base/numbers.h"
#include "base/utf8.h"

/* A few keys are read, and a dozen are skipped. `?` lists them all. */
enum { HINT_GAP = 3, MOST_SHOWN_HINTS = 4, MOST_LESSON_HINTS = 3 };

void hint_keys(KeyHints *hints, ActionKind kind, const char *keys, const char *words)
{
    assert(hints->count < MAX_KEY_HINTS);
    hints->items[hints->count++] = (KeyHint){.action = {kind, 1}, .words = words, .keys = keys};
}

void hint(KeyHints *hints, ActionKind kind, const char *words)
{
    hint_keys(hints, kind, NULL, words);
}

void hint_focus(KeyHints *hints, const Viewer *viewer)
{
    hint_keys(hints, ACTION_SCROLL, "↑↓", PHRASE("scroll"));
    hint(hints, ACTION_ZOOM, viewer->panes.is_zoomed ? PHRASE("unzoom") : PHRASE("zoom"));
    hint(hints, ACTION_FOCUS, PHRASE("next pane"));
}

void hint_looking(KeyHints *hints, const Viewer *viewer)
{
    bool by_event = panes_step_by_event(&viewer->panes);
    hint_keys(hints, ACTION_CYCLE, "←→", by_event ? PHRASE("event") : PHRASE("cycle"));
    if (viewer->timeline.playback.time == viewer->timeline.playback.length)
        hint(hints, ACTION_REPLAY, PHRASE("replay"));
    else if (!by_event)
        hint(hints, ACTION_WHY, PHRASE("why"));
}

void hint_playing(KeyHints *hints)
{
    hint(hints, ACTION_PLAY, PHRASE("pause"));
    hint_keys(hints, ACTION_SPEED, "+-", PHRASE("speed"));
}

/* Draws it if it fits, and returns the column for the next. */
static int draw_hint(Frame *frame, const KeyBar *bar, Pane row, int column, const KeyHint *hint,
                     bool stands_out)
{
    Text keys = {0};
    const Phrases *phrases = bar->shell->phrases;
    bool ascii = bar->shell->options.ascii;
    if (!hint->keys)
        key_label(phrases, key_for_action(hint->action, bar->places), ascii, &keys);
    else if (ascii && string_equal(hint->keys, "←→"))
        text_append(&keys, "left/right");
    else if (ascii && string_equal(hint->keys, "↑↓"))
        text_append(&keys, "up/down");
    else
        text_append(&keys, hint->keys);
    const char *words = tr(phrases, hint->words);
    int width = utf8_width(keys.bytes) + 1 + utf8_width(words) + (stands_out ? 2 : 0);
    if (column + width <= row.width) {
        int end = stands_out
                      ? pane_format(row, 0, column, ROLE_KEY | STYLE_FILLED, " %s ", keys.bytes)
                      : pane_text(row, 0, column, ROLE_KEY, keys.bytes);
        pane_text(row, 0, end + 1, stands_out ? ROLE_TEXT : ROLE_FAINT, words);
        add_button(frame, pane_part(row, 0, column, width, 1), hint->action);
        column += width + HINT_GAP;
    }
    text_free(&keys);
    return column;
}

/* Returns the column where it starts. */
static int draw_pace(const Viewer *viewer, Pane row)
{
    const Phrases *phrases = viewer->shell->phrases;
    const Playback *playback = &viewer->timeline.playback;
    long long wait = playback_skipping(playback);
    double rate = playback->cycles_per_second;
    Text text = {0};
    if (wait > 0)
        text_format(&text, tr(phrases, "▸▸ skipping a wait of %lld cycles"), wait);
    else if (panes_step_by_event(&viewer->panes))
        text_format(
            &text, tr(phrases, "▸ %s× slower than life"),
            format_count((int64_t)(1e6 / (rate * machine_microseconds(
                                                     timeline_machine(&viewer->timeline), 1))))
                .text);
    else if (playback->is_hurried)
        text_format(&text, tr(phrases, "▸▸ sped up: %s cycles a second"),
                    format_count((int64_t)rate).text);
    else
        text_format(&text, tr(phrases, "▸ %.0f cycles a second"), rate);
    bool stands_out = wait > 0 || (playback->is_hurried && !panes_step_by_event(&viewer->panes));
    int start =
        pane_right(row, 0, row.width - 1, stands_out ? ROLE_WARNING : ROLE_FAINT, "%s", text.bytes);
    text_free(&text);
    return start;
}

/* Help and quit are always there, at the right. Returns the column where they start. */
static int draw_last_hints(Frame *frame, const KeyBar *bar, Pane row)
{
    enum { KEYS_AND_SPACES = 5 };
    static const KeyHint help = {.action = {ACTION_HELP, 1}, .words = PHRASE("help")},
                         quit = {.action = {ACTION_QUIT, 1}, .words = PHRASE("quit")};
    const Phrases *phrases = bar->shell->phrases;
    int start = row.width - utf8_width(tr(phrases, help.words)) -
                utf8_width(tr(phrases, quit.words)) - KEYS_AND_SPACES - HINT_GAP;
    draw_hint(frame, bar, row, draw_hint(frame, bar, row, start, &help, false), &quit, false);
    return start;
}

void key_bar_draw(Frame *frame, const KeyBar *bar, Pane row)
{
    if (bar->shell->notice.length > 0) {
        pane_clipped(row, 0, 1, row.width - 2, ROLE_WARNING, bar->shell->notice.bytes);
        return;
    }
    bool is_playing = bar->viewer && bar->viewer->timeline.playback.is_playing;
    int end = is_playing ? draw_pace(bar->viewer, row) : draw_last_hints(frame, bar, row);
    Pane rest = pane_part(row, 0, 0, end - 2, 1);
    int most = bar->places & IN_LESSON ? MOST_LESSON_HINTS : MOST_SHOWN_HINTS;
    for (int i = 0, column = 1; i < MINIMUM(bar->hints.count, most); i++)
        column = draw_hint(frame, bar, rest, column, &bar->hints.items[i], i == 0);
}
