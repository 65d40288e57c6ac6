/* The words under the pictures: a rule that holds the guess or the knobs, and then the prose. They
 * take the height of the step's longest text, so that nothing jumps as the step goes on. */
#include "player/draw/draw.h"

enum {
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
    if (spare < (stage->figure ? figure_height(stage->figure) : 0))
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
    return tour->visited ? tour->visited->explanation : tr(player->phrases, hints[tour->level]);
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
        const char *text = text_of_beat(stage, beat_last(player));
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

bool story_can_spare_row(const Player *player, Pane pane)
{
    const Stage *stage = player->reading.stage;
    if (!stage || (player->reading.beat > 0 && player->reading.beat == beat_last(player)))
        return false;
    int width = prose_width(pane.width), room = pane.height - 1 - screen_padding(player);
    const char *text = text_of_beat(stage, player->reading.beat);
    if (text)
        return prose_height(text, width) < room;
    /* Once a guess is made, the rule shows it and the choices can go. */
    return opening_height(stage, width) < room ||
           (stage->question.choices.count > 0 && !lesson_is_asking(player));
}

static void draw_choices(Player *player, Pane pane)
{
    const Question *question = &player->reading.stage->question;
    const Guess *guess = lesson_guess(player);
    bool in_a_row = choices_fit_a_row(question, pane.width);
    if (!in_a_row && pane.height < question->choices.count && guess->state != GUESS_OPEN)
        return;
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
    if (player->reading.beat > 0 && player->reading.beat == beat_last(player))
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
        program_rule_draw(player, rule);
        pane_prose(prose, player->tour.visited ? ROLE_TEXT : ROLE_FAINT, level_hint(player));
    } else if (player->reading.stage) {
        lesson_rule_draw(player, rule);
        draw_lesson_prose(player, draw_headline(player, prose, pane.width));
    }
}
