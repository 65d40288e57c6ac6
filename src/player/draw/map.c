/* The course map: every lesson under its part, with the student's progress and what each builds on.
 * It takes as many columns as it needs to be seen whole, and turns pages if that is not enough. */
#include "player/draw/draw.h"

enum { LEAST_COLUMN = 38, MOST_WIDTH = 132, DETAIL_ROWS = 4, TITLE_COLUMNS = 30, MOST_STARS = 3 };

static bool starts_part(const Course *course, int index)
{
    const char *part = course->lessons.items[index].part;
    const char *before = index > 0 ? course->lessons.items[index - 1].part : NULL;
    return part && !(before && string_equal(part, before));
}

typedef struct Flow {
    int rows;       /* Of a column. */
    int entry_rows; /* 1, or more to hold the summary too. */
    int gap;        /* Above a part's heading. */
} Flow;

/* Where an entry stands, counted in rows down one column after another. A part that goes on in
 * the next column has its heading again. */
static int entry_position(const Course *course, Flow flow, int wanted)
{
    int position = 0;
    for (int i = 0;; i++) {
        int row = position % flow.rows;
        int heading = starts_part(course, i) ? 1 + (row > 0 ? flow.gap : 0) : 0;
        heading = row == 0 && course->lessons.items[i].part ? 1 : heading;
        if (row + heading + flow.entry_rows > flow.rows)
            position += flow.rows - row + (course->lessons.items[i].part != NULL);
        else
            position += heading;
        if (i == wanted)
            return position;
        position += flow.entry_rows;
    }
}

static int columns_needed(const Course *course, Flow flow)
{
    return entry_position(course, flow, course->lessons.count - 1) / flow.rows + 1;
}

static bool is_needed_by(const CourseEntry *entry, const CourseEntry *other)
{
    array_each (id, &other->needs)
        if (string_equal(*id, entry->id))
            return true;
    return false;
}

static void draw_entry(Player *player, Pane pane, int index)
{
    const CourseEntry *entries = player->course->lessons.items, *entry = &entries[index];
    LessonProgress state = map_progress_in(player, entry);
    bool is_selected = index == player->map_cursor;
    const char *mark = state.is_finished  ? GLYPH_DONE
                       : state.is_started ? GLYPH_DATA
                                          : GLYPH_REQUEST;
    pane_text(pane, 0, 0, ROLE_KEY, is_selected ? GLYPH_POINTER : " ");
    pane_text(pane, 0, 2,
              state.is_finished  ? ROLE_GOOD
              : state.is_started ? ROLE_WAITING
                                 : ROLE_IDLE,
              mark);

    int end = pane.width - 1;
    const char *advice = tr(player->phrases, "do first");
    bool has_room = utf8_width(entry->title) + utf8_width(advice) + 5 <= end;
    if (is_needed_by(entry, &entries[player->map_cursor]) && !state.is_finished)
        end = pane_right(pane, 0, end, ROLE_WARNING, "%s", has_room ? advice : GLYPH_BACK);
    else if (state.step > 0)
        end = pane_right(pane, 0, end, ROLE_FAINT, "%d/%d", state.step + 1, entry->step_count);
    int stars = MINIMUM(__builtin_popcountll(state.solved), MOST_STARS);
    int column =
        pane_clipped(pane, 0, 4, end - 5 - stars, is_selected ? ROLE_KEY : ROLE_TEXT, entry->title);
    pane_repeat(pane, 0, column + 1, ROLE_FIGURE, GLYPH_SOLVED, stars);

    const char *summary = entry->summary ? entry->summary : "";
    if (pane.height > 1)
        pane_clipped(pane, 1, 4, pane.width - 5, ROLE_FAINT, summary);
    else if (pane.width > 3 * TITLE_COLUMNS)
        pane_clipped(pane, 0, TITLE_COLUMNS + 6, end - TITLE_COLUMNS - 8, ROLE_FAINT, summary);
    if (is_selected)
        pane_add_style(pane_part(pane, 0, 0, pane.width, 2), STYLE_TINTED);
    add_button(player, pane, (Action){ACTION_PICK_LESSON, index});
}

/* The roomiest flow that shows all in one column; else a tight one. */
static Flow choose_flow(const Course *course, Pane pane)
{
    for (int entry_rows = 3; entry_rows >= 1; entry_rows--) {
        Flow flow = {pane.height, entry_rows, entry_rows < 3};
        if (columns_needed(course, flow) == 1)
            return flow;
    }
    Flow spaced = {pane.height, 1, 1};
    bool fits = columns_needed(course, spaced) <= pane.width / LEAST_COLUMN;
    return fits ? spaced : (Flow){pane.height, 1, 0};
}

static void draw_entries(Player *player, Pane pane)
{
    const Course *course = player->course;
    Flow flow = choose_flow(course, pane);
    int needed = columns_needed(course, flow);
    int columns = MINIMUM(needed, pane.width / LEAST_COLUMN);
    int width = pane.width / columns;
    int first = entry_position(course, flow, player->map_cursor) / flow.rows / columns * columns;
    player->map_rows = DIVIDE_UP(course->lessons.count, needed);
    for (int i = 0; i < course->lessons.count; i++) {
        int position = entry_position(course, flow, i);
        int row = position % flow.rows, column = position / flow.rows - first;
        if (column < 0 || column >= columns)
            continue;
        if (starts_part(course, i) || (row == 1 && course->lessons.items[i].part))
            pane_text(pane, row - 1, column * width, ROLE_TITLE, course->lessons.items[i].part);
        draw_entry(player, pane_part(pane, row, column * width, width - 1, flow.entry_rows), i);
    }
}

static void draw_detail(const Player *player, Pane pane)
{
    const Course *course = player->course;
    const CourseEntry *entry = &course->lessons.items[player->map_cursor];
    LessonProgress state = map_progress_in(player, entry);
    Text remark = {0}, prose = {0}, needs = {0};
    if (state.step > 0)
        text_format(&remark, tr(player->phrases, "continue at step %d of %d"), state.step + 1,
                    entry->step_count);
    else
        text_format(&remark, tr_count(player->phrases, entry->step_count, "%d step", "%d steps"),
                    entry->step_count);
    int solved = __builtin_popcountll(state.solved);
    if (solved > 0) {
        text_append(&remark, " · " GLYPH_SOLVED " ");
        text_format(
            &remark,
            tr_count(player->phrases, solved, "%d challenge solved", "%d challenges solved"),
            solved);
    }
    pane_rule(pane, 0, entry->title, text_string(&remark));

    array_each (id, &entry->needs) {
        int index = map_entry_named(course, *id);
        if (index != NONE)
            text_format(&needs, "%s%s", needs.length ? ", " : "",
                        course->lessons.items[index].title);
    }
    text_format(&prose, "%s\n", entry->summary ? entry->summary : "");
    if (needs.length > 0)
        text_format(&prose, tr(player->phrases, "Builds on: %s."), text_string(&needs));
    pane_prose(pane_part(pane, 1, 2, pane.width - 4, pane.height), ROLE_TEXT, text_string(&prose));
    text_free(&remark);
    text_free(&prose);
    text_free(&needs);
}

static int draw_banner(const Player *player, Pane pane, bool is_large)
{
    static const char *const logo[] = {
        "                       ▄            ",
        "█ █ █ ▀▀█ █▀▀ █▀█ █▀▀ ▀█▀ █▀█ █▀█",
        "█ █ █ █▀█ █   █ █ ▀▀█  █  █▀▀ █ █",
        "▀▀▀▀▀ ▀▀▀ ▀   █▀▀ ▀▀▀  ▀▀ ▀▀▀ █▀▀",
    };
    const Course *course = player->course;
    int finished = 0;
    array_each (entry, &course->lessons)
        finished += map_progress_in(player, entry).is_finished;

    is_large &= !player->options.ascii;
    int column = 1, row = is_large ? 1 : 0;
    for (int i = 0; is_large && i < COUNT_OF(logo); i++)
        column = pane_text(pane, i, 2, ROLE_ACTIVE, logo[i]) + 4;
    if (!is_large)
        column = pane_text(pane, 0, column, ROLE_KEY, "warpstep") + 2;
    pane_text(pane, row, column, ROLE_STRONG, course->title ? course->title : "");

    char *tally = string_format(tr(player->phrases, "%d of %d lessons finished"), finished,
                                course->lessons.count);
    if (is_large)
        pane_text(pane, 2, column, ROLE_FAINT, tally);
    else
        pane_right(pane, 0, pane.width - 1, ROLE_FAINT, " %s", tally);
    free(tally);
    return is_large ? COUNT_OF(logo) + 1 : 2;
}

void map_draw(Player *player, Pane pane)
{
    int width = MINIMUM(pane.width, MOST_WIDTH);
    int roomy =
        entry_position(player->course, (Flow){INT32_MAX, 3, 0}, player->course->lessons.count - 1);
    int height = MINIMUM(pane.height, roomy + 3 + 5 + DETAIL_ROWS + 1);
    pane = pane_part(pane, (pane.height - height) / 2, (pane.width - width) / 2, width, height);

    bool is_large = pane.height >= 32 || player->course->lessons.count <= 8;
    int top = draw_banner(player, pane, is_large);
    draw_entries(player, pane_part(pane, top, 2, width - 3, pane.height - top - DETAIL_ROWS));
    draw_detail(player, pane_part(pane, pane.height - DETAIL_ROWS, 0, width, DETAIL_ROWS));
}
