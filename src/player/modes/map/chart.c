/* The banner, the lessons, and what the selected one is about. */
#include "player/modes/map/chart.h"

#include "player/modes/map/floor_plan.h"
#include "player/modes/map/list.h"
#include "view/canvas/glyphs.h"
#include "view/canvas/prose.h"

enum {
    MOST_WIDTH = 132,
    DETAIL_ROWS = 4,
    SMALL_BANNER_ROWS = 2,
    LARGE_BANNER_ROWS = 5,
    /* The large banner needs a tall screen or a short course. */
    TALL_ROWS = 32,
    FEW_LESSONS = 8,
};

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
    Pane banner, lessons, detail;
    bool has_floor_plan;
} ChartParts;

static ChartParts cut_into_parts(Pane rest, int banner_rows)
{
    ChartParts parts = {.banner = take_top(&rest, banner_rows)};
    parts.detail = take_bottom(&rest, DETAIL_ROWS);
    parts.lessons = pane_part(rest, 0, 2, rest.width - 3, rest.height);
    return parts;
}

/* The chart is centred, and no larger than its roomiest list needs. */
static ChartParts divide(const Syllabus *syllabus, Pane body, bool prefers_list)
{
    const Course *course = syllabus->course;
    int width = MINIMUM(body.width, MOST_WIDTH);
    Pane whole = pane_part(body, 0, (body.width - width) / 2, width, body.height);
    bool may_be_large = !syllabus->options->ascii;
    /* The picture is worth more than the large banner. */
    for (int is_large = may_be_large; is_large >= 0 && !prefers_list; is_large--) {
        ChartParts parts = cut_into_parts(whole, is_large ? LARGE_BANNER_ROWS : SMALL_BANNER_ROWS);
        parts.has_floor_plan = floor_plan_fits(syllabus, parts.lessons);
        if (parts.has_floor_plan)
            return parts;
    }
    int height = MINIMUM(body.height, LARGE_BANNER_ROWS + list_most_rows(course) + 1 + DETAIL_ROWS);
    bool is_large = may_be_large && (height >= TALL_ROWS || course->lessons.count <= FEW_LESSONS);
    /* The smallest screen cannot spare the blank row under the banner. */
    int small_rows = SMALL_BANNER_ROWS - (body.height < LEAST_HEIGHT);
    return cut_into_parts(pane_part(whole, (body.height - height) / 2, 0, width, height),
                          is_large ? LARGE_BANNER_ROWS : small_rows);
}

bool chart_has_room_for_picture(const Syllabus *syllabus, Pane body)
{
    return divide(syllabus, body, false).has_floor_plan;
}

int chart_neighbour(const Syllabus *syllabus, Pane body, bool prefers_list, int direction)
{
    ChartParts parts = divide(syllabus, body, prefers_list);
    if (parts.has_floor_plan)
        return floor_plan_next_place(syllabus, direction);
    return syllabus->cursor + direction * list_column_length(syllabus->course, parts.lessons);
}

void chart_draw(Frame *frame, const Syllabus *syllabus, Pane body, bool prefers_list)
{
    ChartParts parts = divide(syllabus, body, prefers_list);
    draw_banner(syllabus, parts.banner);
    (parts.has_floor_plan ? floor_plan_draw : list_draw)(frame, syllabus, parts.lessons);
    draw_detail(syllabus, parts.detail);
}
