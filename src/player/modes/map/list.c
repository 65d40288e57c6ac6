/* The lessons flow down one column after another, as in a newspaper. */
#include "player/modes/map/list.h"

#include "player/modes/map/entry.h"

enum {
    LEAST_COLUMN = 38,
    MOST_ENTRY_ROWS = 3, /* Its title, its summary and a blank row. */
};

static bool starts_part(const Course *course, int index)
{
    const char *part = course->lessons.items[index].part;
    const char *before = index > 0 ? course->lessons.items[index - 1].part : NULL;
    return part && !(before && string_equal(part, before));
}

static int lessons_in_part(const Course *course, int first)
{
    int end = first + 1;
    while (end < course->lessons.count && !starts_part(course, end))
        end++;
    return end - first;
}

typedef struct ListFlow {
    int rows;       /* Of a column. */
    int entry_rows; /* 1, or more to hold the summary too. */
    int gap;        /* Above a part's heading. */
    bool keeps_parts_whole;
} ListFlow;

/* Where an entry stands, counted in rows down one column after another. A part that goes on in
 * the next column has its heading again. */
static int entry_position(const Course *course, ListFlow flow, int wanted)
{
    int position = 0;
    for (int i = 0;; i++) {
        int row = position % flow.rows;
        int heading = starts_part(course, i) ? 1 + (row > 0 ? flow.gap : 0) : 0;
        heading = row == 0 && course->lessons.items[i].part ? 1 : heading;
        int together = flow.keeps_parts_whole && row > 0 && starts_part(course, i)
                           ? lessons_in_part(course, i)
                           : 1;
        if (row + heading + together * flow.entry_rows > flow.rows)
            position += flow.rows - row + (course->lessons.items[i].part != NULL);
        else
            position += heading;
        if (i == wanted)
            return position;
        position += flow.entry_rows;
    }
}

static int columns_needed(const Course *course, ListFlow flow)
{
    return entry_position(course, flow, course->lessons.count - 1) / flow.rows + 1;
}

/* The roomiest flow that shows all in one column; else a tight one. */
static ListFlow choose_flow(const Course *course, Pane pane)
{
    for (int entry_rows = MOST_ENTRY_ROWS; entry_rows >= 1; entry_rows--) {
        ListFlow flow = {
            .rows = pane.height, .entry_rows = entry_rows, .gap = entry_rows < MOST_ENTRY_ROWS};
        if (columns_needed(course, flow) == 1)
            return flow;
    }
    for (int gap = 1; gap >= 0; gap--) {
        ListFlow flow = {
            .rows = pane.height, .entry_rows = 1, .gap = gap, .keeps_parts_whole = true};
        if (columns_needed(course, flow) <= pane.width / LEAST_COLUMN)
            return flow;
    }
    return (ListFlow){.rows = pane.height, .entry_rows = 1};
}

void list_draw(Frame *frame, const Syllabus *syllabus, Pane pane)
{
    const Course *course = syllabus->course;
    ListFlow flow = choose_flow(course, pane);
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
        entry_draw(frame, syllabus,
                   pane_part(pane, row, column * width, width - 1, flow.entry_rows), i, false);
    }
}

int list_most_rows(const Course *course)
{
    ListFlow roomiest = {.rows = INT32_MAX, .entry_rows = MOST_ENTRY_ROWS};
    return entry_position(course, roomiest, course->lessons.count - 1) + MOST_ENTRY_ROWS;
}

int list_column_length(const Course *course, Pane pane)
{
    return DIVIDE_UP(course->lessons.count, columns_needed(course, choose_flow(course, pane)));
}
