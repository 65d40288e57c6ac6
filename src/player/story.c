/* The words under the pictures: a rule that holds the guess or the knobs, and then the prose. They
 * take the height of the step's longest text, so that nothing jumps as the step goes on. */
#include "base/utf8.h"
#include "player/state.h"
#include "view/glyphs.h"

enum {
    MARGIN = 2,
    WIDEST_PROSE = 116,  /* Longer lines are hard to read. */
    MOST_PROSE_ROWS = 5, /* On the smallest screen; more would squeeze the pictures. */
    LEAST_WIDTH_FOR_HEADLINE = 130,

    CHOICE_EXTRA = 7, /* A choice's pointer, number and the gap after it. */
};

static int prose_width(int screen_width)
{
    return MINIMUM(screen_width - 2 * MARGIN, WIDEST_PROSE);
}

static bool choices_fit_a_row(const Question *question, int width)
{
    array_each (choice, &question->choices)
        width -= utf8_width(*choice) + CHOICE_EXTRA;
    return width >= 0;
}

static void write_opening(const Stage *stage, Text *prose)
{
    text_append(prose, stage->text ? stage->text : "");
    if (stage->question.ask)
        text_format(prose, "%s%s", prose->length > 0 ? "\n" : "", stage->question.ask);
}

static int opening_height(const Stage *stage, int width)
{
    Text prose = {0};
    write_opening(stage, &prose);
    int rows = prose_height(text_string(&prose), width);
    text_free(&prose);
    int choices = stage->question.choices.count;
    return rows + (choices > 0 && choices_fit_a_row(&stage->question, width) ? 1 : choices);
}

static int tallest_text(const Stage *stage, int width)
{
    int rows = opening_height(stage, width);
    for (int i = 0; i <= stage->pauses.count; i++) {
        const char *text = i < stage->pauses.count ? stage->pauses.items[i].text : stage->after;
        int own = text ? prose_height(text, width) : 0;
        rows = MAXIMUM(rows, own);
    }
    return rows;
}

const char *stage_overflow(const Stage *stage)
{
    int width = prose_width(LEAST_WIDTH);
    int rows = tallest_text(stage, width);
    if (stage->racer_count > 0 && rows > MOST_PROSE_ROWS)
        return "a text is longer than the 5 lines of 76 columns that fit under the pictures";
    /* The header, the rule and the key bar take a row each. */
    int spare = LEAST_HEIGHT - 3 - rows - (stage->drawing ? stage->drawing->height : 0);
    if (spare < (stage->figure ? figure_height(stage->figure, LEAST_WIDTH) : 0))
        return "the text and the figure together do not fit a screen of 80 by 24";
    return NULL;
}

static const char *level_hint(const Player *player)
{
    static const char *const hints[] = {
        PHRASE(
            "Pick a launch with ↑ ↓ and open it with **enter**; **f** finds bugs and slow lines."),
        PHRASE("Pick an SM with ↑ ↓ and open it with **enter**, to see its warps take turns."),
        PHRASE("Pick a warp with ↑ ↓ and open it with **enter**; **w** says why it waits."),
        PHRASE("Pick a lane with ↑ ↓ and open it with **enter**; **n** runs one instruction."),
        PHRASE("**x** examines a variable, **b** sets a breakpoint, and **esc** goes up a level."),
    };
    const Tour *tour = &player->tour;
    return tour->explanation ? tour->explanation : tr(player->phrases, hints[tour->level]);
}

/* The step's result in big digits, beside its last text: for the back row, or where there is room.
 * It is the number that was to be guessed, or else the race's result. */
static void write_headline(const Player *player, Text *digits)
{
    const Stage *stage = player->reading.stage;
    if (!stage ||
        !(player->options.presenting || player->canvas->width >= LEAST_WIDTH_FOR_HEADLINE))
        return;
    const Question *question = &stage->question;
    if (question->ask && question->choices.count == 0 && question->answer_text) {
        const char *answer = question->answer_text;
        size_t length = strspn(answer, "0123456789.,%");
        length += string_starts_with(answer + length, "×") ? strlen("×") : 0;
        text_append_bytes(digits, answer, length);
    } else if (player->track_count > 1) {
        race_format_speed_up(player, digits);
    }
    if (big_width(text_string(digits), 1) > player->canvas->width / 3)
        text_free(digits);
}

/* What is left of the prose's width beside a headline. */
static int width_beside(const Text *digits, int width)
{
    int taken = digits->length > 0 ? big_width(digits->bytes, 1) + 2 * MARGIN : 0;
    return prose_width(width - taken);
}

static const char *text_of_beat(const Stage *stage, int beat)
{
    const char *text = beat > stage->pauses.count ? stage->after : NULL;
    for (int i = MINIMUM(beat, stage->pauses.count); i > 0 && !text; i--)
        text = stage->pauses.items[i - 1].text;
    return text;
}

static int lesson_prose_height(const Player *player, int width)
{
    const Stage *stage = player->reading.stage;
    int rows = tallest_text(stage, prose_width(width));
    Text digits = {0};
    write_headline(player, &digits);
    if (digits.length > 0) {
        const char *text = text_of_beat(stage, lesson_last_beat(player));
        int narrow = width_beside(&digits, width);
        int beside = text ? prose_height(text, narrow) : opening_height(stage, narrow);
        rows = MAXIMUM(rows, MAXIMUM(beside, big_height(1)));
    }
    text_free(&digits);
    return rows;
}

int story_height(const Player *player, int width)
{
    int rows = 0;
    if (player->screen == SCREEN_PROGRAM)
        rows = prose_height(level_hint(player), prose_width(width));
    else if (player->reading.stage)
        rows = lesson_prose_height(player, width);
    return 1 + rows + 2 * screen_padding(player);
}

/* The rule */

/* Shows every value where there is room, and otherwise only the one in force. */
static int draw_knob(Player *player, Pane row, int column, int index, bool in_full)
{
    const Reading *reading = &player->reading;
    const Knob *knob = &reading->lesson->steps.items[reading->step].knobs.items[index];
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
    const Reading *reading = &player->reading;
    for (int i = 0; i < reading->lesson->steps.items[reading->step].knobs.count; i++)
        column = draw_knob(player, row, column, i, in_full) + 1;
    return column;
}

static void draw_knobs(Player *player, Pane row)
{
    Pane nowhere = pane_part(row, 0, 0, 0, 0);
    bool in_full = draw_knob_row(player, nowhere, 0, true) <= row.width;
    draw_knob_row(player, row, MAXIMUM(0, row.width - draw_knob_row(player, nowhere, 0, in_full)),
                  in_full);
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
    int last = lesson_last_beat(player);
    if (last == 0)
        return 1;
    int column = pane_text(row, 0, 1, ROLE_TEXT, " ");
    for (int beat = 0; beat <= last; beat++)
        column = beat <= player->reading.beat ? pane_text(row, 0, column, ROLE_KEY, "● ")
                                              : pane_text(row, 0, column, ROLE_FAINT, "○ ");
    return column;
}

static void draw_lesson_rule(Player *player, Pane row)
{
    const Reading *reading = &player->reading;
    const Guess *guess = &reading->guesses[reading->step];
    bool has_question = reading->stage->question.ask;
    int end;
    if (has_question && guess->state != GUESS_OPEN && reading->beat == lesson_last_beat(player))
        end = draw_verdict(player, row, guess);
    else if (has_question && guess->state != GUESS_SKIPPED)
        end = draw_guess(player, row, guess);
    else
        end = draw_beats(player, row);
    draw_knobs(player, pane_part(row, 0, end + 1, row.width, 1));
}

/* The prose */

static void draw_choices(Player *player, Pane pane)
{
    const Question *question = &player->reading.stage->question;
    const Guess *guess = &player->reading.guesses[player->reading.step];
    bool in_a_row = choices_fit_a_row(question, pane.width);
    long chosen = strtol(text_string(&guess->typed), NULL, 10) - 1;
    for (int i = 0, column = 0; i < question->choices.count; i++) {
        int width = utf8_width(question->choices.items[i]) + CHOICE_EXTRA;
        Pane item =
            in_a_row ? pane_part(pane, 0, column, width, 1) : pane_part(pane, i, 0, width, 1);
        bool is_out = i != chosen && guess->state != GUESS_OPEN;
        Style badge = i == chosen ? ROLE_SELECTION | STYLE_FILLED
                      : is_out    ? ROLE_FAINT
                                  : ROLE_KEY | STYLE_FILLED;
        pane_text(item, 0, 0, ROLE_SELECTION, i == chosen ? GLYPH_POINTER : " ");
        pane_format(item, 0, 1, badge, " %d ", i + 1);
        pane_text(item, 0, 5,
                  i == chosen ? ROLE_SELECTION
                  : is_out    ? ROLE_FAINT
                              : ROLE_TEXT,
                  question->choices.items[i]);
        add_button(player, item, (Action){ACTION_CHOOSE, i});
        column += width;
    }
}

/* Returns the room that it leaves for the prose. */
static Pane draw_headline(const Player *player, Pane prose, int screen_width)
{
    Text digits = {0};
    if (player->reading.beat > 0 && player->reading.beat == lesson_last_beat(player))
        write_headline(player, &digits);
    Pane whole = prose;
    whole.width = screen_width - 2 * MARGIN;
    int end =
        digits.length > 0 ? pane_big(whole, 0, 0, 1, ROLE_FIGURE, digits.bytes) + 2 * MARGIN : 0;
    prose = pane_part(whole, 0, end, width_beside(&digits, screen_width), whole.height);
    text_free(&digits);
    return prose;
}

static void draw_lesson_prose(Player *player, Pane pane)
{
    const Stage *stage = player->reading.stage;
    const char *text = text_of_beat(stage, player->reading.beat);
    if (text) {
        pane_prose(pane, ROLE_TEXT, text);
        return;
    }
    Text prose = {0};
    write_opening(stage, &prose);
    int rows = pane_prose(pane, ROLE_TEXT, text_string(&prose));
    draw_choices(player, pane_part(pane, rows, 0, pane.width, pane.height));
    text_free(&prose);
}

void story_draw(Player *player, Pane pane)
{
    Pane rule = pane_part(pane, 0, 0, pane.width, 1);
    Pane prose =
        pane_part(pane, 1 + screen_padding(player), MARGIN, prose_width(pane.width), pane.height);
    pane_rule(rule, 0, NULL, NULL);
    if (player->screen == SCREEN_PROGRAM) {
        pane_prose(prose, player->tour.explanation ? ROLE_TEXT : ROLE_FAINT, level_hint(player));
    } else if (player->reading.stage) {
        draw_lesson_rule(player, rule);
        draw_lesson_prose(player, draw_headline(player, prose, pane.width));
    }
}
