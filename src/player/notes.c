/* The speaker's notes. A presenting player keeps a small file up to date, the cue, and a second
 * player in another terminal shows it. The cue has a line with the time at which the talk began,
 * a line with its heading, and then prose. */
#include "platform/file.h"
#include "player/state.h"
#include "view/parts.h"

#include <inttypes.h>
#include <stdio.h>

enum { WIDEST_NOTES = 100, CLOCK_SCALE = 1 };

static void add_section(Text *cue, const char *format, const char *prose)
{
    if (!prose || !*prose)
        return;
    text_format(cue, format, prose);
    text_append(cue, "\n\n");
}

/* What the next press of the clicker brings, within this step; NULL if it ends the step. */
static const char *coming_text(const Player *player)
{
    const Reading *reading = &player->reading;
    const Stage *stage = reading->stage;
    if (reading->beat < stage->pauses.count)
        return stage->pauses.items[reading->beat].text;
    return reading->beat < beat_last(player) ? stage->after : NULL;
}

static void describe_step(const Player *player, Text *cue)
{
    const Reading *reading = &player->reading;
    const Lesson *lesson = reading->lesson;
    const Phrases *phrases = player->phrases;
    text_format(cue, "%d/%d  ", reading->step + 1, lesson->steps.count);
    text_append_printable(cue, lesson->steps.items[reading->step].title, 0);
    text_append(cue, "\n");
    if (reading->stage) {
        add_section(cue, tr(phrases, "**Notes:** %s"), reading->stage->notes);
        add_section(cue, tr(phrases, "**The answer:** %s"), reading->stage->question.answer_text);
        add_section(cue, tr(phrases, "**Next click:** %s"), coming_text(player));
    }
    if (reading->step + 1 < lesson->steps.count)
        add_section(cue, tr(phrases, "**Next step:** %s"),
                    lesson->steps.items[reading->step + 1].title);
    else
        text_append(cue, tr(phrases, "This is the last step."));
}

void notes_publish(Player *player)
{
    const char *path = player->options.cue_path;
    if (!path || !player->options.presenting)
        return;
    Text cue = {0};
    text_format(&cue, "%" PRId64 "\n", player->options.start_seconds);
    if (player->screen == SCREEN_STEP)
        describe_step(player, &cue);
    else
        text_format(&cue, "%s\n", tr(player->phrases, "No lesson is on the screen."));
    /* A failure costs only the notes, and is not worth disturbing a talk for. */
    if (!string_equal(text_string(&cue), text_string(&player->notes.cue)))
        file_replace(path, cue.bytes, cue.length);
    text_free(&player->notes.cue);
    player->notes.cue = cue;
}

void notes_close(Player *player)
{
    if (player->options.presenting && player->notes.cue.length)
        file_replace(player->options.cue_path, "\n", 1);
    text_free(&player->notes.cue);
}

static void notes_reload(Player *player)
{
    text_free(&player->notes.cue);
    if (file_read_text(player->options.cue_path, &player->notes.cue))
        text_free(&player->notes.cue);
}

void player_open_notes(Player *player)
{
    player->screen = SCREEN_NOTES;
    watch_add(&player->watch, player->options.cue_path);
    notes_reload(player);
}

bool notes_tick(Player *player, int elapsed_ms)
{
    int64_t before = player->notes.elapsed_ms / 1000;
    player->notes.elapsed_ms += elapsed_ms;
    bool is_new = watch_tick(&player->watch, elapsed_ms);
    if (is_new)
        notes_reload(player);
    return is_new || player->notes.elapsed_ms / 1000 != before;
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

void notes_draw(Player *player, Pane screen)
{
    int top = big_height(CLOCK_SCALE) + 1;
    Pane body = pane_part(screen, top + 1, MARGIN, MINIMUM(screen.width - 2 * MARGIN, WIDEST_NOTES),
                          screen.height - top - 1);
    pane_rule(screen, top - 1, NULL, tr(player->phrases, "q quits"));

    char *heading;
    int64_t start = strtoll(text_string(&player->notes.cue), &heading, 10);
    const char *prose = *heading == '\n' ? strchr(++heading, '\n') : NULL;
    if (!prose || start < 0) {
        pane_prose(body, ROLE_TEXT,
                   tr(player->phrases, "No talk is running. Start one in another terminal, with "
                                       "`warpstep talk --present`, and its notes appear here."));
        return;
    }
    pane_format(screen, 1, MARGIN, ROLE_TITLE | STYLE_BOLD, "%.*s", (int)(prose - heading),
                heading);
    int64_t now = player->options.start_seconds + player->notes.elapsed_ms / 1000;
    draw_clock(screen, MAXIMUM(now - start, 0));
    pane_prose(body, ROLE_TEXT, prose + 1);
}
