/* The card at the end of a lesson: its steps, the predictions, and what comes next. */
#include "player/draw/draw.h"

enum { CARD_WIDTH = 64 };

static void draw_tally(const Player *player, Pane card, int row)
{
    const Reading *reading = &player->reading;
    int right = 0, made = 0;
    for (int i = 0; i < reading->lesson->steps.count; i++) {
        right += reading->guesses[i].state == GUESS_RIGHT;
        made +=
            reading->guesses[i].state == GUESS_RIGHT || reading->guesses[i].state == GUESS_WRONG;
    }
    if (made > 0)
        pane_format(card, row, 0, ROLE_FAINT, tr(player->phrases, "Predictions right: %d of %d."),
                    right, made);
}

void finish_draw(Player *player, Pane pane)
{
    const Lesson *lesson = player->reading.lesson;
    const CourseEntry *next = map_next_lesson(player);
    int steps = MINIMUM(lesson->steps.count, pane.height - 11);
    int height = steps + (next ? 11 : 7);
    Pane box = pane_part(pane, (pane.height - height) / 2, (pane.width - CARD_WIDTH) / 2 - 4,
                         CARD_WIDTH + 8, height);
    pane_box(box, ROLE_GOOD);
    Pane card = pane_part(box, 2, 4, CARD_WIDTH, height - 3);
    pane_format(card, 0, 0, ROLE_GOOD | STYLE_BOLD,
                tr(player->phrases, "✓ You have finished “%s”."), lesson->title);
    draw_tally(player, pane_part(card, 1, 2, CARD_WIDTH, 1), 0);
    for (int i = 0; i < steps; i++) {
        Pane row = pane_part(card, 3 + i, 0, CARD_WIDTH, 1);
        int state = player->reading.guesses[i].state;
        pane_format(row, 0, 1, ROLE_FAINT, "%2d", i + 1);
        int end = pane_text(row, 0, 5, ROLE_TEXT, lesson->steps.items[i].title);
        if (state == GUESS_RIGHT || state == GUESS_WRONG)
            pane_text(row, 0, end + 1, state == GUESS_RIGHT ? ROLE_GOOD : ROLE_WARNING,
                      state == GUESS_RIGHT ? GLYPH_DONE : GLYPH_FAULT);
        add_button(player, row, (Action){ACTION_GO_TO_STEP, i});
    }
    if (next) {
        Pane part = pane_part(card, steps + 4, 2, CARD_WIDTH, 3);
        pane_format(part, 0, 0, ROLE_KEY, tr(player->phrases, "Next: %s"), next->title);
        pane_prose(pane_part(part, 1, 0, CARD_WIDTH, 2), ROLE_FAINT,
                   next->summary ? next->summary : "");
        add_button(player, part, (Action){ACTION_ENTER, 1});
    }
}
