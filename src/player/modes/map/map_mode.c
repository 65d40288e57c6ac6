/* Choosing a lesson. */
#include "player/modes/map/map_mode.h"

#include "player/draw/panels.h"
#include "player/modes/lesson/steps.h"
#include "player/modes/map/chart.h"

static bool perform(void *state, Action action)
{
    CourseMap *map = state;
    Syllabus *syllabus = map->syllabus;
    const Course *course = syllabus->course;
    int last = course->lessons.count - 1, amount = (int)action.amount, cursor = syllabus->cursor;
    /* A first click selects, and a second opens. */
    bool opens = action.kind == ACTION_ENTER || (action.kind == ACTION_GO_ON && amount > 0) ||
                 (action.kind == ACTION_PICK_LESSON && amount == cursor);
    clear_error(map->shell);
    if (opens)
        lesson_open_entry(map->lesson, &course->lessons.items[cursor]);
    else if (action.kind == ACTION_PICK_LESSON)
        cursor = amount;
    else if (action.kind == ACTION_SELECT || action.kind == ACTION_GO_ON)
        cursor += amount;
    else if (action.kind == ACTION_CYCLE)
        cursor = chart_neighbour(syllabus, body_of_screen(map->shell), map->prefers_list, amount);
    else if (action.kind == ACTION_LIST_VIEWS)
        map->prefers_list = !map->prefers_list;
    else if (action.kind == ACTION_EDGE)
        cursor = amount > 0 ? last : 0;
    syllabus->cursor = CLAMP(cursor, 0, last);
    return true;
}

static void hint_map(const void *state, KeyHints *hints)
{
    const CourseMap *map = state;
    hint(hints, ACTION_ENTER, PHRASE("open"));
    hint_keys(hints, ACTION_SELECT, "↑↓", PHRASE("choose"));
    if (chart_has_room_for_picture(map->syllabus, body_of_screen(map->shell)))
        hint(hints, ACTION_LIST_VIEWS, map->prefers_list ? PHRASE("picture") : PHRASE("list"));
    hint(hints, ACTION_GLOSSARY, PHRASE("glossary"));
}

static void draw(const void *state, Frame *frame, Pane body)
{
    const CourseMap *map = state;
    chart_draw(frame, map->syllabus, body, map->prefers_list);
    panel_draw_error(map->shell, (PanelRoom){.area = body}, false);
}

const ModeOps map_mode = {
    .places = IN_MAP,
    .more_help = IN_LESSON, /* A newcomer asks here what the keys will do there. */
    .wheel = ACTION_SELECT,
    .perform = perform,
    .hint = hint_map,
    .draw = draw,
};
