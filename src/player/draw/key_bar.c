/* The bottom row: the keys that matter now, or a notice. */
#include "player/draw/draw.h"

enum { MAX_HINTS = 20, HINT_GAP = 3 };

typedef struct Hint {
    Action action;
    const char *words;
    const char *keys; /* NULL for the action's own key. */
} Hint;

/* In order of importance: those that do not fit are left out. */
typedef struct Hints {
    Hint list[MAX_HINTS];
    int count;
} Hints;

static void hint_keys(Hints *hints, ActionKind kind, const char *keys, const char *words)
{
    hints->list[hints->count++] = (Hint){{kind, 1}, words, keys};
}

static void hint(Hints *hints, ActionKind kind, const char *words)
{
    hint_keys(hints, kind, NULL, words);
}

static void hint_looking(const Player *player, Hints *hints)
{
    bool by_event = travel_by_event(player);
    hint_keys(hints, ACTION_CYCLE, "←→", by_event ? PHRASE("event") : PHRASE("cycle"));
    if (player->focus != NONE) {
        hint_keys(hints, ACTION_SCROLL, "↑↓", PHRASE("scroll"));
        hint(hints, ACTION_ZOOM, player->is_zoomed ? PHRASE("unzoom") : PHRASE("zoom"));
        hint(hints, ACTION_FOCUS, PHRASE("next pane"));
    }
    if (player->playback.time == player->playback.length)
        hint(hints, ACTION_REPLAY, PHRASE("replay"));
    else if (!by_event)
        hint(hints, ACTION_WHY, PHRASE("why"));
}

static void hint_question(const Player *player, Hints *hints)
{
    bool has_typed = lesson_guess(player)->typed.length > 0;
    if (player->reading.stage->question.choices.count > 0)
        hint_keys(hints, ACTION_SELECT, "↑↓", PHRASE("or a digit to choose"));
    else
        hint_keys(hints, ACTION_NONE, "0-9", PHRASE("type a guess"));
    if (has_typed)
        hint(hints, ACTION_ENTER, PHRASE("find out"));
    else
        hint(hints, ACTION_GO_ON, player->options.presenting ? PHRASE("find out") : PHRASE("skip"));
}

static void hint_step(const Player *player, Hints *hints)
{
    const Reading *reading = &player->reading;
    bool is_done = reading->beat == beat_last(player);
    bool is_last = reading->step == reading->lesson->steps.count - 1;
    bool will_play =
        reading->beat == 0 && player->playback.time == 0 && player->playback.length > 0;
    const Challenge *challenge = lesson_challenge(player);
    if (challenge && !challenge->is_solved) {
        hint(hints, ACTION_EDIT, PHRASE("edit"));
        hint(hints, ACTION_HINT, PHRASE("hint"));
    }
    hint(hints, ACTION_GO_ON,
         is_done     ? (is_last ? PHRASE("finish") : PHRASE("next step"))
         : will_play ? PHRASE("play")
                     : PHRASE("go on"));
    if (reading->knob != NONE)
        hint(hints, ACTION_TURN_KNOB, PHRASE("turn knob"));
    if (reading->knob != NONE && knob_after(lesson_step(player), reading->knob) != reading->knob)
        hint(hints, ACTION_NEXT_KNOB, PHRASE("next knob"));
    if (reading->copy && !challenge)
        hint_keys(hints, ACTION_EDIT, "e E", PHRASE("edit, undo"));
    if (player->track_count > 0)
        hint_looking(player, hints);
    if (player->track_count > 0 && !travel_by_event(player)) {
        if (player->focus == NONE)
            hint_keys(hints, ACTION_SELECT, "↑↓",
                      lesson_is_introductory(player) ? PHRASE("thread") : PHRASE("lane"));
        if (!reading->copy && !challenge)
            hint(hints, ACTION_EDIT, PHRASE("edit"));
        hint(hints, ACTION_INSPECT, PHRASE("examine"));
        hint(hints, ACTION_LIST_VIEWS, PHRASE("views"));
    }
    hint(hints, ACTION_LIST_STEPS, PHRASE("steps"));
    hint(hints, ACTION_GLOSSARY, PHRASE("glossary"));
}

static void hint_program(const Player *player, Hints *hints)
{
    if (player->tour.check.kind)
        hint(hints, ACTION_SANITIZE, PHRASE("show the bug"));
    hint(hints, ACTION_GO_ON,
         player->tour.breakpoints.count > 0 ? PHRASE("next breakpoint") : PHRASE("play"));
    hint_looking(player, hints);
    hint(hints, ACTION_LIST_TROUBLE, PHRASE("find"));
    hint(hints, ACTION_EDIT, PHRASE("edit"));
    if (!player->tour.options.sanitize && !player->tour.check.kind)
        hint(hints, ACTION_SANITIZE, PHRASE("check for races"));
    hint(hints, ACTION_LIST_VIEWS, PHRASE("views"));
    hint(hints, ACTION_BREAKPOINT, PHRASE("breakpoint"));
    hint(hints, ACTION_INSPECT, PHRASE("examine"));
    hint(hints, ACTION_FLIP_OPTIMISER, PHRASE("optimiser"));
}

static void gather_hints(const Player *player, Hints *hints)
{
    if (player->screen == SCREEN_MAP) {
        hint(hints, ACTION_ENTER, PHRASE("open"));
        hint_keys(hints, ACTION_SELECT, "↑↓", PHRASE("choose"));
        hint(hints, ACTION_GLOSSARY, PHRASE("glossary"));
    } else if (player->screen == SCREEN_FINISH) {
        if (map_next_lesson(player))
            hint(hints, ACTION_ENTER, PHRASE("next lesson"));
        hint(hints, ACTION_LEAVE, PHRASE("course map"));
        hint(hints, ACTION_LIST_STEPS, PHRASE("steps"));
    } else if (player->playback.is_playing) {
        if (player->screen == SCREEN_STEP)
            hint(hints, ACTION_GO_ON, PHRASE("skip ahead"));
        hint(hints, ACTION_PLAY, PHRASE("pause"));
        hint_keys(hints, ACTION_SPEED, "+-", PHRASE("speed"));
    } else if (lesson_is_asking(player)) {
        hint_question(player, hints);
    } else if (player->screen == SCREEN_PROGRAM) {
        hint_program(player, hints);
    } else {
        hint_step(player, hints);
    }
}

/* Draws it if it fits, and returns the column for the next. */
static int draw_hint(Player *player, Pane row, int column, const Hint *hint, bool stands_out)
{
    Text keys = {0};
    bool ascii = player->options.ascii;
    if (!hint->keys)
        key_label(player->phrases, key_for_action(hint->action, player_places(player)), ascii,
                  &keys);
    else if (ascii && string_equal(hint->keys, "←→"))
        text_append(&keys, "left/right");
    else if (ascii && string_equal(hint->keys, "↑↓"))
        text_append(&keys, "up/down");
    else
        text_append(&keys, hint->keys);
    const char *words = tr(player->phrases, hint->words);
    int width = utf8_width(keys.bytes) + 1 + utf8_width(words) + (stands_out ? 2 : 0);
    if (column + width <= row.width) {
        int end = stands_out
                      ? pane_format(row, 0, column, ROLE_KEY | STYLE_FILLED, " %s ", keys.bytes)
                      : pane_text(row, 0, column, ROLE_KEY, keys.bytes);
        pane_text(row, 0, end + 1, stands_out ? ROLE_TEXT : ROLE_FAINT, words);
        add_button(player, pane_part(row, 0, column, width, 1), hint->action);
        column += width + HINT_GAP;
    }
    text_free(&keys);
    return column;
}

/* Returns the column where it starts. */
static int draw_pace(const Player *player, Pane row)
{
    const Playback *playback = &player->playback;
    long long wait = playback_skipping(playback);
    double rate = playback->cycles_per_second;
    Text text = {0};
    if (wait > 0)
        text_format(&text, tr(player->phrases, "▸▸ skipping a wait of %lld cycles"), wait);
    else if (travel_by_event(player))
        text_format(
            &text, tr(player->phrases, "▸ %s× slower than life"),
            count_words((int64_t)(1e6 / (rate * machine_microseconds(machine_of(player), 1))))
                .text);
    else if (playback->is_hurried)
        text_format(&text, tr(player->phrases, "▸▸ sped up: %s cycles a second"),
                    count_words((int64_t)rate).text);
    else
        text_format(&text, tr(player->phrases, "▸ %.0f cycles a second"), rate);
    bool stands_out = wait > 0 || (playback->is_hurried && !travel_by_event(player));
    int start =
        pane_right(row, 0, row.width - 1, stands_out ? ROLE_WARNING : ROLE_FAINT, "%s", text.bytes);
    text_free(&text);
    return start;
}

static int draw_last_hints(Player *player, Pane row)
{
    static const Hint help = {{ACTION_HELP, 1}, PHRASE("help")},
                      quit = {{ACTION_QUIT, 1}, PHRASE("quit")};
    int start = row.width - utf8_width(tr(player->phrases, help.words)) -
                utf8_width(tr(player->phrases, quit.words)) - 5 - HINT_GAP;
    draw_hint(player, row, draw_hint(player, row, start, &help, false), &quit, false);
    return start;
}

void key_bar_draw(Player *player, Pane row)
{
    if (player->notice.length > 0) {
        pane_clipped(row, 0, 1, row.width - 2, ROLE_WARNING, player->notice.bytes);
        return;
    }
    int end = player->playback.is_playing ? draw_pace(player, row) : draw_last_hints(player, row);
    Hints hints = {0};
    gather_hints(player, &hints);
    for (int i = 0, column = 1; i < hints.count; i++)
        column =
            draw_hint(player, pane_part(row, 0, 0, end - 2, 1), column, &hints.list[i], i == 0);
}
