/* The lessons flow down one column after another, as in a newspaper. */
#include "player/modes/map/chart.h"

#include "base/utf8.h"
#include "view/canvas/glyphs.h"
#include "view/canvas/prose.h"

enum {
    LEAST_COLUMN = 38,
    MOST_WIDTH = 132,
    TITLE_COLUMNS = 30,
    MOST_STARS = 3,
    MOST_ENTRY_ROWS = 3, /* Its title, its summary and a blank row. */
    DETAIL_ROWS = 4,
    SMALL_BANNER_ROWS = 2,
    LARGE_BANNER_ROWS = 5,
    /* The large banner needs a tall screen or a short course. */
    TALL_ROWS = 32,
    FEW_LESSONS = 8,
};

static bool starts_part(const Course *course, int index)
{
    const char *part = course->lessons.items[index].part;
    const char *before = index > 0 ? course->lessons.items[index - 1].part : NULL;
    return part && !(before && string_equal(part, before));
}

typedef struct ChartFlow {
    int rows;       /* Of a column. */
    int entry_rows; /* 1, or more to hold the summary too. */
    int gap;        /* Above a part's heading. */
} ChartFlow;

/* Where an entry stands, counted in rows down one column after another. A part that goes on in
 * the next column has its heading again. */
static int entry_position(const Course *course, ChartFlow flow, int wanted)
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

static int columns_needed(const Course *course, ChartFlow flow)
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

static void draw_entry(Frame *frame, const Syllabus *syllabus, Pane pane, int index)
{
    const CourseEntry *entries = syllabus->course->lessons.items, *entry = &entries[index];
    LessonProgress state = syllabus_progress(syllabus, entry);
    bool is_selected = index == syllabus->cursor;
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
    const char *advice = tr(syllabus->options->phrases, "do first");
    bool has_room = utf8_width(entry->title) + utf8_width(advice) + 5 <= end;
    if (is_needed_by(entry, &entries[syllabus->cursor]) && !state.is_finished)
        end = pane_right(pane, 0, end, ROLE_WARNING, "%s", has_room ? advice : GLYPH_BACK);
    else if (state.step > 0)
        end = pane_right(pane, 0, end, ROLE_FAINT, "%d/%d", state.step + 1, entry->step_count);
    int stars = MINIMUM(state.solved, MOST_STARS);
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
    add_button(frame, pane, (Action){ACTION_PICK_LESSON, index});
}

/* The roomiest flow that shows all in one column; else a tight one. */
static ChartFlow choose_flow(const Course *course, Pane pane)
{
    for (int entry_rows = MOST_ENTRY_ROWS; entry_rows >= 1; entry_rows--) {
        ChartFlow flow = {
            .rows = pane.height, .entry_rows = entry_rows, .gap = entry_rows < MOST_ENTRY_ROWS};
        if (columns_needed(course, flow) == 1)
            return flow;
    }
    ChartFlow spaced = {.rows = pane.height, .entry_rows = 1, .gap = 1};
    bool fits = columns_needed(course, spaced) <= pane.width / LEAST_COLUMN;
    return fits ? spaced : (ChartFlow){.rows = pane.height, .entry_rows = 1};
}

static void draw_entries(Frame *frame, const Syllabus *syllabus, Pane pane)
{
    const Course *course = syllabus->course;
    ChartFlow flow = choose_flow(course, pane);
    int needed = columns_needed(course, flow);
    int columns = MINIMUM(needed, pane.width / LEAST_COLUMN);
    int width = pane.width / columns;
    int first = entry_position(course, flow, syllabus->cursor) / flow.rows / columns * columns;
    for (int i = 0; i < course->lessons.count; i++) {
        int position = entry_position(course, flow, i);
        int row = position % flow.rows, column = position / flow.rows - first;
        if (column < 0 || column >= columns)
            continue;
        if (starts_part(course, i) || (row == 1 && course->lessons.items[i].part))
            pane_text(pane, row - 1, column * width, ROLE_TITLE, course->lessons.items[i].part);
        draw_entry(frame, syllabus,
                   pane_part(pane, row, column * width, width - 1, flow.entry_rows), i);
    }
}

static void draw_detail(const Syllabus *syllabus, Pane pane)
{
    const Course *course = syllabus->course;
    const CourseEntry *entry = &course->lessons.items[syllabus->cursor];
    LessonProgress state = syllabus_progress(syllabus, entry);
    Text remark = {0}, prose = {0}, needs = {0};
    if (state.step > 0)
        text_format(&remark, tr(syllabus->options->phrases, "continue at step %d of %d"),
                    state.step + 1, entry->step_count);
    else
        text_format(&remark,
                    tr_count(syllabus->options->phrases, entry->step_count, "%d step", "%d steps"),
                    entry->step_count);
    int solved = state.solved;
    if (solved > 0) {
        text_append(&remark, " · " GLYPH_SOLVED " ");
        text_format(&remark,
                    tr_count(syllabus->options->phrases, solved, "%d challenge solved",
                             "%d challenges solved"),
                    solved);
    }
    pane_rule(pane, 0, entry->title, text_string(&remark));

    array_each (id, &entry->needs) {
        int index = syllabus_find(syllabus, *id);
        if (index != NONE)
            text_format(&needs, "%s%s", needs.length ? ", " : "",
                        course->lessons.items[index].title);
    }
    text_format(&prose, "%s\n", entry->summary ? entry->summary : "");
    if (needs.length > 0)
        text_format(&prose, tr(syllabus->options->phrases, "Builds on: %s."), text_string(&needs));
    pane_prose(pane_part(pane, 1, 2, pane.width - 4, pane.height), ROLE_TEXT, text_string(&prose));
    text_free(&remark);
    text_free(&prose);
    text_free(&needs);
}

static void draw_banner(const Syllabus *syllabus, Pane pane)
{
    static const char *const logo[] = {
        "                       ▄            ",
        "█ █ █ ▀▀█ █▀▀ █▀█ █▀▀ ▀█▀ █▀█ █▀█",
        "█ █ █ █▀█ █   █ █ ▀▀█  █  █▀▀ █ █",
        "▀▀▀▀▀ ▀▀▀ ▀   █▀▀ ▀▀▀  ▀▀ ▀▀▀ █▀▀",
    };
    const Course *course = syllabus->course;
    int finished = 0;
    array_each (entry, &course->lessons)
        finished += syllabus_progress(syllabus, entry).is_finished;

    bool is_large = pane.height == LARGE_BANNER_ROWS;
    int column = 1, row = is_large ? 1 : 0;
    for (int i = 0; is_large && i < COUNT_OF(logo); i++)
        column = pane_text(pane, i, 2, ROLE_ACTIVE, logo[i]) + 4;
    if (!is_large)
        column = pane_text(pane, 0, column, ROLE_KEY, "warpstep") + 2;
    pane_text(pane, row, column, ROLE_STRONG, course->title ? course->title : "");

    char *tally = string_format(tr(syllabus->options->phrases, "%d of %d lessons finished"),
                                finished, course->lessons.count);
    if (is_large)
        pane_text(pane, 2, column, ROLE_FAINT, tally);
    else
        pane_right(pane, 0, pane.width - 1, ROLE_FAINT, " %s", tally);
    free(tally);
}

typedef struct ChartParts {
    Pane banner, entries, detail;
} ChartParts;

/* The chart is centred, and no larger than its roomiest flow needs. */
static ChartParts divide(const Syllabus *syllabus, Pane body)
{
    const Course *course = syllabus->course;
    ChartFlow roomiest = {.rows = INT32_MAX, .entry_rows = MOST_ENTRY_ROWS};
    int entry_rows = entry_position(course, roomiest, course->lessons.count - 1) + MOST_ENTRY_ROWS;
    int width = MINIMUM(body.width, MOST_WIDTH);
    int height = MINIMUM(body.height, LARGE_BANNER_ROWS + entry_rows + 1 + DETAIL_ROWS);
    Pane rest =
        pane_part(body, (body.height - height) / 2, (body.width - width) / 2, width, height);

    bool is_large =
        (height >= TALL_ROWS || course->lessons.count <= FEW_LESSONS) && !syllabus->options->ascii;
    ChartParts parts = {.banner =
                            take_top(&rest, is_large ? LARGE_BANNER_ROWS : SMALL_BANNER_ROWS)};
    parts.detail = take_bottom(&rest, DETAIL_ROWS);
    parts.entries = pane_part(rest, 0, 2, width - 3, rest.height);
    return parts;
}

int chart_column_length(const Syllabus *syllabus, Pane body)
{
    const Course *course = syllabus->course;
    ChartFlow flow = choose_flow(course, divide(syllabus, body).entries);
    int columns = columns_needed(course, flow);
    return DIVIDE_UP(course->lessons.count, columns);
}

void chart_draw(Frame *frame, const Syllabus *syllabus, Pane body)
{
    ChartParts parts = divide(syllabus, body);
    draw_banner(syllabus, parts.banner);
    draw_entries(frame, syllabus, parts.entries);
    draw_detail(syllabus, parts.detail);
}
