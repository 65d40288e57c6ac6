/* The rule above a step's words. At its left it holds the guess, or else a dot for each beat; at
 * its right, the knobs. In a program it names a bug or a slow line. */
#include "player/draw/draw.h"

/* Shows every value where there is room, and otherwise only the one in force. */
static int draw_knob(Player *player, Pane row, int column, int index, bool in_full)
{
    const Reading *reading = &player->reading;
    const Knob *knob = &lesson_step(player)->knobs.items[index];
    int value = reading->options.knobs[index], count = knob->values.count;
    Style arrows = index == reading->knob ? ROLE_KEY : ROLE_FAINT;
    column = pane_format(row, 0, column, index == reading->knob ? ROLE_KEY : ROLE_TEXT, " %s ",
                         knob->name);
    if (count == 1)
        return pane_format(row, 0, column, ROLE_FIGURE, "%s ", knob->values.items[0]);
    for (int i = in_full ? 0 : value - 1; i <= (in_full ? count - 1 : value + 1); i++) {
        int start = column;
        if (i == value)
            column = pane_format(row, 0, column, ROLE_FIGURE | (in_full ? STYLE_FILLED : 0),
                                 player->options.ascii && in_full ? "[%s]" : " %s ",
                                 knob->values.items[i]);
        else if (in_full)
            column = pane_format(row, 0, column, ROLE_FAINT, " %s ", knob->values.items[i]);
        else
            column = pane_text(row, 0, column, arrows, i < value ? GLYPH_BACK : GLYPH_POINTER);
        Action set = {ACTION_SET_KNOB, (i + count) % count * MAX_KNOBS + index};
        add_button(player, pane_part(row, 0, start, column - start, 1), set);
    }
    return pane_text(row, 0, column, ROLE_TEXT, " ");
}

static int draw_knob_row(Player *player, Pane row, int column, bool in_full)
{
    for (int i = 0; i < lesson_step(player)->knobs.count; i++)
        column = draw_knob(player, row, column, i, in_full) + 1;
    return column;
}

/* Returns the columns that they take. */
static int draw_knobs(Player *player, Pane row)
{
    Pane nowhere = pane_part(row, 0, 0, 0, 0);
    bool in_full = draw_knob_row(player, nowhere, 0, true) <= row.width;
    int width = MINIMUM(row.width, draw_knob_row(player, nowhere, 0, in_full));
    draw_knob_row(player, row, row.width - width, in_full);
    return width;
}

static const char *guess_text(const Question *question, const Guess *guess)
{
    const char *typed = text_string(&guess->typed);
    long choice = strtol(typed, NULL, 10);
    return choice >= 1 && choice <= question->choices.count ? question->choices.items[choice - 1]
                                                            : typed;
}

static int draw_verdict(const Player *player, Pane row, const Guess *guess)
{
    const Question *question = &player->reading.stage->question;
    const char *answer = question->answer_text ? question->answer_text : "";
    Text text = {0};
    if (guess->state == GUESS_RIGHT)
        text_format(&text, tr(player->phrases, "✓ Right: %s"), answer);
    else if (guess->state == GUESS_WRONG && question->choices.count == 0)
        text_format(&text, tr(player->phrases, "✗ You said %s. The answer: %s"),
                    text_string(&guess->typed), answer);
    else if (guess->state == GUESS_WRONG)
        text_format(&text, tr(player->phrases, "✗ Not quite. The answer: %s"), answer);
    else
        text_format(&text, tr(player->phrases, "The answer: %s"), answer);
    Role role = guess->state == GUESS_RIGHT   ? ROLE_GOOD
                : guess->state == GUESS_WRONG ? ROLE_WARNING
                                              : ROLE_FIGURE;
    int end = pane_format(row, 0, 1, role | STYLE_FILLED | STYLE_BOLD, " %s ", text.bytes);
    text_free(&text);
    return end;
}

static int draw_guess(const Player *player, Pane row, const Guess *guess)
{
    const Question *question = &player->reading.stage->question;
    bool is_open = guess->state == GUESS_OPEN;
    if (is_open && (question->choices.count > 0 || player->options.presenting) &&
        !guess->typed.length)
        return pane_format(row, 0, 1, ROLE_SELECTION, " %s ",
                           tr(player->phrases, "What do you expect?"));
    int column = pane_format(row, 0, 1, ROLE_SELECTION, " %s ", tr(player->phrases, "Your guess:"));
    column = pane_text(row, 0, column, ROLE_STRONG, guess_text(question, guess));
    if (is_open && question->choices.count == 0)
        column = pane_text(row, 0, column, ROLE_SELECTION | STYLE_FILLED, " ");
    return pane_text(row, 0, column, ROLE_TEXT, " ");
}

/* A dot for each beat tells how much of the step is left. */
static int draw_beats(const Player *player, Pane row)
{
    int last = beat_last(player);
    if (last == 0)
        return 1;
    int column = pane_text(row, 0, 1, ROLE_TEXT, " ");
    for (int beat = 0; beat <= last; beat++)
        column = beat <= player->reading.beat ? pane_text(row, 0, column, ROLE_KEY, "● ")
                                              : pane_text(row, 0, column, ROLE_FAINT, "○ ");
    return column;
}

void lesson_rule_draw(Player *player, Pane row)
{
    const Reading *reading = &player->reading;
    const Guess *guess = lesson_guess(player);
    bool has_question = reading->stage->question.ask;
    int end;
    if (has_question && guess->state != GUESS_OPEN && reading->beat == beat_last(player))
        end = draw_verdict(player, row, guess);
    else if (has_question && guess->state != GUESS_SKIPPED)
        end = draw_guess(player, row, guess);
    else
        end = draw_beats(player, row);
    Pane rest = pane_part(row, 0, end + 1, row.width, 1);
    rest.width -= draw_knobs(player, rest);
    header_draw_overflow(player, rest);
}

void program_rule_draw(Player *player, Pane row)
{
    const Tour *tour = &player->tour;
    const Trouble *trouble = tour->visited;
    if (trouble) {
        bool is_bug = trouble->cycle != NEVER;
        pane_format(row, 0, 1, (is_bug ? ROLE_BAD : ROLE_WARNING) | STYLE_FILLED | STYLE_BOLD,
                    " %s%s ", is_bug ? GLYPH_FAULT " " : "", trouble->title);
        if (tour->troubles.count > 1)
            pane_right(row, 0, row.width - 1, ROLE_FAINT,
                       tr(player->phrases, " %d of %d; f lists them "),
                       (int)(trouble - tour->troubles.items) + 1, tour->troubles.count);
    } else if (tour->check.kind) {
        int end =
            pane_format(row, 0, 1, ROLE_BAD | STYLE_FILLED | STYLE_BOLD,
                        tr(player->phrases, " ✗ The sanitizer finds a bug (%s). F shows it. "),
                        tour->check.kind);
        add_button(player, pane_part(row, 0, 0, end, 1), (Action){ACTION_SANITIZE});
    }
}
