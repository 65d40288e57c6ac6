/* Shows the cue that a presenting player writes, under a clock. */
#include "player/modes/notes/notes_mode.h"

#include "platform/file.h"
#include "platform/text_file.h"
#include "view/canvas/big.h"
#include "view/canvas/prose.h"
#include "view/widgets/title.h"

#include <inttypes.h>
#include <stdio.h>

enum { WIDEST_NOTES = 100, CLOCK_SCALE = 1 };

static void read_cue(SpeakerNotes *notes)
{
    text_free(&notes->cue);
    if (!file_read(notes->options->cue_path, MAX_TEXT_FILE_BYTES, &notes->cue))
        text_free(&notes->cue);
}

void notes_open(SpeakerNotes *notes, const PlayerOptions *options)
{
    assert(options->cue_path);
    notes->options = options;
    watch_add(&notes->watch, options->cue_path);
    read_cue(notes);
}

void notes_close(SpeakerNotes *notes)
{
    watch_clear(&notes->watch);
    text_free(&notes->cue);
}

/* The speaker may lean on the keyboard, so every key is swallowed but the one that quits. */
static bool type(void *state, Input input)
{
    (void)state;
    return action_for_key(input.key, IN_MAP).kind != ACTION_QUIT;
}

static bool tick(void *state, int elapsed_ms)
{
    SpeakerNotes *notes = state;
    int64_t before = notes->elapsed_ms / 1000;
    notes->elapsed_ms += elapsed_ms;
    bool is_new = watch_tick(&notes->watch, elapsed_ms);
    if (is_new)
        read_cue(notes);
    return is_new || notes->elapsed_ms / 1000 != before;
}

static int wait_ms(const void *state)
{
    const SpeakerNotes *notes = state;
    return watch_wait_ms(&notes->watch);
}

static void draw_clock(Pane pane, int64_t seconds)
{
    char minutes[24], rest[8];
    snprintf(minutes, sizeof minutes, "%" PRId64, seconds / 60);
    snprintf(rest, sizeof rest, ":%02d", (int)(seconds % 60));
    int left = pane.width - MARGIN - (int)strlen(rest);
    pane_big(pane, 0, left - big_width(minutes, CLOCK_SCALE), CLOCK_SCALE, ROLE_FIGURE, minutes);
    pane_text(pane, big_height(CLOCK_SCALE) - 1, left, ROLE_FIGURE | STYLE_BOLD, rest);
}

static void draw(const void *state, Frame *frame, Pane screen)
{
    (void)frame;
    const SpeakerNotes *notes = state;
    int top = big_height(CLOCK_SCALE) + 1;
    Pane body = pane_part(screen, top + 1, MARGIN, MINIMUM(screen.width - 2 * MARGIN, WIDEST_NOTES),
                          screen.height - top - 1);
    pane_rule(screen, top - 1, NULL, tr(notes->options->phrases, "q quits"));

    char *heading;
    int64_t start = strtoll(text_string(&notes->cue), &heading, 10);
    const char *prose = *heading == '\n' ? strchr(++heading, '\n') : NULL;
    if (!prose || start < 0) {
        pane_prose(body, ROLE_TEXT,
                   tr(notes->options->phrases,
                      "No talk is running. Start one in another terminal, with "
                      "`warpstep talk --present`, and its notes appear here."));
        return;
    }
    pane_format(screen, 1, MARGIN, ROLE_TITLE | STYLE_BOLD, "%.*s", (int)(prose - heading),
                heading);
    int64_t now = notes->options->start_seconds + notes->elapsed_ms / 1000;
    draw_clock(screen, MAXIMUM(now - start, 0));
    pane_prose(body, ROLE_TEXT, prose + 1);
}

const ModeOps notes_mode = {
    .places = IN_MAP,
    .is_bare = true,
    .type = type,
    .draw = draw,
    .tick = tick,
    .wait_ms = wait_ms,
};
