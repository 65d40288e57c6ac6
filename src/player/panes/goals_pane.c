/* A challenge's goals, with the reason for each that is not met. */
#include "player/panes/pane.h"
#include "view/canvas/glyphs.h"

#include "base/utf8.h"
#include "view/canvas/prose.h"
#include "view/narrate/sentence.h"
#include "view/widgets/title.h"

enum {
    GOAL_INDENT = 4,
    RULE_EXTRA = 7,         /* The spaces and the ends of the rule around its two texts. */
    MOST_FEEDBACK_ROWS = 3, /* On a short screen. The first sentence says what went wrong. */
};

/* Leaves out folders from the start until it fits. */
static char *shorten_path(const char *path, int width)
{
    const char *rest = path;
    while (utf8_width(rest) >= width && *rest && strchr(rest + 1, '/'))
        rest = strchr(rest + 1, '/');
    return string_format("%s%s", rest == path ? "" : GLYPH_MORE, rest);
}

static void draw_goals_rule(const PaneContext *context, Pane pane, const Challenge *challenge)
{
    int met = 0;
    array_each (goal, &challenge->goals)
        met += goal->is_met;
    char *title =
        string_format(tr(context->phrases, challenge->is_solved ? PHRASE("Solved: %d of %d goals")
                                                                : PHRASE("Goals: %d of %d")),
                      met, challenge->goals.count);
    char *remark = shorten_path(context->answer_place, pane.width - utf8_width(title) - RULE_EXTRA);
    pane_rule(pane, 0, title, remark);
    if (challenge->is_solved)
        pane_format(pane, 0, 1, ROLE_GOOD | STYLE_FILLED | STYLE_BOLD, " %s ", title);
    free(remark);
    free(title);
}

/* Returns the rows that it needs at that width, whatever the pane holds. */
static int draw_goal(Pane pane, int width, const Goal *goal, const char *prose)
{
    int room = width - GOAL_INDENT - 1;
    pane_text(pane, 0, MARGIN, goal->is_met ? ROLE_GOOD : ROLE_BAD,
              goal->is_met ? GLYPH_DONE : GLYPH_FAULT);
    pane_prose(pane_part(pane, 0, GOAL_INDENT, room, pane.height), ROLE_TEXT, prose);
    return prose_height(prose, room);
}

/* Goals that are met share rows, which leaves more for the code. Returns the rows used. */
static int draw_met_goals(const Challenge *challenge, Pane pane, int width)
{
    int rows = 0, left = 0;
    array_each (goal, &challenge->goals) {
        if (!goal->is_met)
            continue;
        int own = GOAL_INDENT + utf8_width(goal->text);
        bool joins = left > 0 && left + own < width;
        left = joins ? left : 0;
        rows -= joins;
        rows += draw_goal(pane_part(pane, rows, left, width, pane.height), width - left, goal,
                          goal->text);
        left += own;
    }
    return rows;
}

/* The first of its rows alone. */
static int draw_folded_goal(Pane pane, int width, const Goal *goal, const char *prose)
{
    if (draw_goal(pane_part(pane, 0, 0, width, 1), width, goal, prose) > 1)
        pane_text(pane, 0, width - 1, ROLE_FAINT, GLYPH_MORE);
    return 1;
}

/* Returns the rows that the goals need at that width. */
static int draw_goals(const PaneContext *context, Pane pane, int width)
{
    const Challenge *challenge = &context->stage->challenge;
    draw_goals_rule(context, pane, challenge);
    int row = 1;
    if (!context->is_folded)
        row += draw_met_goals(challenge, pane_part(pane, 1, 0, width, pane.height), width);
    const char *told = NULL; /* A fault fails two goals at once. */
    array_each (goal, &challenge->goals) {
        if (goal->is_met)
            continue;
        bool is_told = told && goal->feedback && string_equal(told, goal->feedback);
        told = goal->feedback;
        Text prose = {0};
        text_format(&prose, goal->feedback ? "**%s** — %s" : "**%s**", goal->text,
                    is_told ? tr(context->phrases, "The same again.") : goal->feedback);
        end_sentence(&prose);
        if (context->is_short_of_rows)
            prose_shorten(&prose, width - GOAL_INDENT - 1, MOST_FEEDBACK_ROWS);
        Pane rest = pane_part(pane, row, 0, width, pane.height);
        row += context->is_folded ? draw_folded_goal(rest, width, goal, prose.bytes)
                                  : draw_goal(rest, width, goal, prose.bytes);
        text_free(&prose);
    }
    return row;
}

static bool has_goals(const Stage *stage)
{
    return stage->challenge.goals.count > 0;
}

static Heights measure(const PaneContent *content, const PaneContext *context, int width)
{
    (void)content;
    int rows = draw_goals(context, (Pane){0}, width);
    return (Heights){.least = rows, .good = rows, .most = rows};
}

static void draw(const PaneContent *content, const PaneContext *context, int track, Pane pane,
                 Viewports *viewports)
{
    (void)content, (void)track, (void)viewports;
    draw_goals(context, pane, pane.width);
}

const PaneOps goals_pane = {.is_in = has_goals, .measure = measure, .draw = draw};
