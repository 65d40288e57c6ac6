/* Tries every way from the target to a free place for the label, and draws the cheapest. It reads
 * only cells, so it works in every view. It covers only blanks and rules: where the leader meets
 * anything else, it passes behind.
 *
 *     ▲                         █ ◂─ to the side
 *     └ above or below
 */
#include "view/widgets/callout.h"

#include "base/utf8.h"
#include "view/canvas/glyphs.h"

/* What makes a leader harder to follow, in rows of its length. */
enum {
    COST_OF_HIDDEN_TIP = 12,
    COST_OF_HIDDEN_CELL = 4,
    COST_OF_RULE = 6,
    COST_OF_LEGEND_ROW = 8,
    COST_OF_SIDEWAYS = 3,
    COST_OF_GOING_UP = 1,
    COST_OF_GOING_LEFT = 1,
};

typedef struct Leader {
    int row, column; /* Of the cell that it points at. */
    int rows;        /* From there to the label: negative upwards, 0 to the side. */
    bool goes_left;  /* The label stands to the left of the leader. */
    int cost;
} Leader;

typedef struct Search {
    Pane pane;
    Target target;
    int label_width;
    Leader best;
} Search;

static bool is_same_target(Target a, Target b)
{
    return a.kind == b.kind && a.index == b.index;
}

static bool is_blank(const Cell *cell)
{
    return cell->character == ' ' && !(cell->style & (STYLE_FILLED | STYLE_WASHED));
}

static bool is_rule(const Cell *cell)
{
    return cell->character == U'─' && (cell->style & STYLE_ROLE) == ROLE_BORDER;
}

static bool shows(const Cell *cell, Target target)
{
    return !is_blank(cell) &&
           (is_same_target(cell->target, target) || is_same_target(cell->place, target));
}

static bool is_free(const Cell *cell)
{
    return (is_blank(cell) || is_rule(cell)) && cell->target.kind != TARGET_LEGEND;
}

/* The cost of writing over `width` cells, or NONE if they are not all free. */
static int cost_of_span(Pane pane, int row, int column, int width)
{
    if (column < 0 || column + width > pane.width)
        return NONE;
    int cost = 0;
    for (int i = column; i < column + width; i++) {
        if (!is_free(pane_cell(pane, row, i)))
            return NONE;
        cost = is_rule(pane_cell(pane, row, i)) ? COST_OF_RULE : cost;
    }
    for (int i = 0; i < pane.width; i++)
        if (pane_cell(pane, row, i)->target.kind == TARGET_LEGEND)
            return cost + COST_OF_LEGEND_ROW;
    return cost;
}

/* The columns of the leader's end and the label, with a blank after it. */
static int span_width(const Search *search, Leader leader)
{
    return search->label_width + (leader.rows ? 3 : 5);
}

static int span_column(const Search *search, Leader leader)
{
    int near = leader.rows ? 0 : 1;
    return leader.goes_left ? leader.column - near - span_width(search, leader) + 1
                            : leader.column + near;
}

static void consider(Search *search, Leader leader)
{
    for (int side = 0; side < 2; side++) {
        leader.goes_left = side;
        int cost = cost_of_span(search->pane, leader.row + leader.rows, span_column(search, leader),
                                span_width(search, leader));
        int total = leader.cost + cost + side * COST_OF_GOING_LEFT;
        if (cost != NONE && total < search->best.cost) {
            search->best = leader;
            search->best.cost = total;
        }
    }
}

/* `step` is 1 to go down, and -1 to go up. */
static void search_column(Search *search, int row, int column, int step)
{
    Leader leader = {.row = row, .column = column, .cost = step < 0 ? COST_OF_GOING_UP : 0};
    for (int at = row + step; at >= 0 && at < search->pane.height; at += step) {
        const Cell *cell = pane_cell(search->pane, at, column);
        /* Another of the target's cells is nearer to whatever lies beyond. */
        if (shows(cell, search->target) || leader.cost >= search->best.cost)
            return;
        leader.rows = at - row;
        leader.cost++;
        if (is_free(cell))
            consider(search, leader);
        else
            leader.cost += at == row + step ? COST_OF_HIDDEN_TIP : COST_OF_HIDDEN_CELL;
    }
}

/* Keeps the band that a row may have, such as that of the current line. */
static void write_over(Pane pane, int row, int column, const char *text)
{
    while (*text && column < pane.width) {
        Cell *cell = pane_cell(pane, row, column);
        cell->target = (Target){TARGET_NONE, 0};
        column = pane_character(pane, row, column, ROLE_CALLOUT | (cell->style & STYLE_TINTED),
                                utf8_next(&text));
    }
}

/* Returns what stands between the leader and the label. The first free cell gets the tip. */
static const char *draw_upright(Pane pane, Leader leader)
{
    int step = leader.rows > 0 ? 1 : -1;
    const char *tip = step > 0 ? "▲" : "▼";
    for (int row = leader.row + step; row != leader.row + leader.rows; row += step)
        if (is_free(pane_cell(pane, row, leader.column))) {
            write_over(pane, row, leader.column, tip ? tip : "│");
            tip = NULL;
        }
    if (tip)
        return tip;
    return step > 0 ? (leader.goes_left ? "╯" : "╰") : (leader.goes_left ? "╮" : "╭");
}

static void draw_leader(const Search *search, const char *label)
{
    Leader leader = search->best;
    const char *end = leader.rows        ? draw_upright(search->pane, leader)
                      : leader.goes_left ? "─" GLYPH_POINTER " "
                                         : " " GLYPH_BACK "─";
    Text text = {0};
    if (leader.goes_left)
        text_format(&text, " %s %s", label, end);
    else
        text_format(&text, "%s %s ", end, label);
    write_over(search->pane, leader.row + leader.rows, span_column(search, leader),
               text_string(&text));
    text_free(&text);
}

static void search_from(Search *search, int row, int column)
{
    /* A line and a timeline are read from left to right, and so are their labels. */
    bool is_row = search->target.kind == TARGET_LINE || search->target.kind == TARGET_ACTIVITY;
    consider(search, (Leader){.row = row, .column = column, .cost = is_row ? 0 : COST_OF_SIDEWAYS});
    search_column(search, row, column, 1);
    search_column(search, row, column, -1);
}

/* Backwards, so that of equally good cells the last wins: pictures put what is newest last. A copy
 * or a launch is pointed at only there, where its work has got to, and not at the host's call. */
static void search_pane(Search *search)
{
    Pane pane = search->pane;
    for (int row = pane.height - 1; row >= 0; row--)
        for (int column = pane.width - 1; column >= 0; column--) {
            if (!shows(pane_cell(pane, row, column), search->target))
                continue;
            search_from(search, row, column);
            if (search->target.kind == TARGET_ACTIVITY)
                return;
        }
}

bool draw_callout(Pane pane, Target target, const char *label)
{
    Search search = {
        .pane = pane, .target = target, .label_width = utf8_width(label), .best.cost = INT32_MAX};
    if (pane.canvas)
        search_pane(&search);
    if (search.best.cost == INT32_MAX)
        return false;
    draw_leader(&search, label);
    return true;
}
