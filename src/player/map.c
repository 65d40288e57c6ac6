/* The course and the student's place in it: which lesson is selected, and which comes next. */
#include "player/state.h"

int map_entry_named(const Course *course, const char *id)
{
    for (int i = 0; course && i < course->lessons.count; i++)
        if (string_equal(course->lessons.items[i].id, id))
            return i;
    return NONE;
}

LessonProgress map_progress_in(const Player *player, const CourseEntry *entry)
{
    const Progress *progress = player->options.progress;
    LessonProgress state = progress ? progress_of(progress, entry->id) : (LessonProgress){0};
    state.step = MINIMUM(state.step, entry->step_count - 1);
    return state;
}

/* The lesson that was open last; or, if that is finished, the next that is not. */
static int entry_to_continue(const Player *player)
{
    const Course *course = player->course;
    const char *latest =
        player->options.progress ? progress_latest(player->options.progress) : NULL;
    int start = latest ? MAXIMUM(map_entry_named(course, latest), 0) : 0;
    for (int i = 0; i < course->lessons.count; i++) {
        int index = (start + i) % course->lessons.count;
        LessonProgress state = map_progress_in(player, &course->lessons.items[index]);
        if (!state.is_finished || state.step > 0)
            return index;
    }
    return start;
}

bool player_open_course(Player *player, const char *folder, Diagnostics *diagnostics)
{
    player->course = course_load(folder, player->options.language, diagnostics);
    if (player->course && player->course->lessons.count == 0)
        report_error(diagnostics, NO_SPAN, "this course has no lessons");
    if (!player->course || player->course->lessons.count == 0)
        return false;
    player->has_own_course = folder != NULL;
    player->screen = SCREEN_MAP;
    player->map_cursor = entry_to_continue(player);
    return true;
}

/* A lesson that was opened by name starts faster without its course. */
void map_load_course(Player *player)
{
    Diagnostics diagnostics = {0};
    if (!player->course)
        player->course = course_load(NULL, player->options.language, &diagnostics);
    diagnostics_free(&diagnostics);
}

const CourseEntry *map_next_lesson(const Player *player)
{
    int index = map_entry_named(player->course, player->reading.lesson->id);
    bool has_next = index != NONE && index + 1 < player->course->lessons.count;
    return has_next ? &player->course->lessons.items[index + 1] : NULL;
}

void map_show(Player *player)
{
    map_load_course(player);
    int index = map_entry_named(player->course, player->reading.lesson->id);
    if (index == NONE) {
        notify(player, "%s", tr(player->phrases, "This lesson is in no course. Press q to quit."));
        return;
    }
    player->map_cursor = index + (player->screen == SCREEN_FINISH && map_next_lesson(player));
    lesson_close(player);
    player->screen = SCREEN_MAP;
}

void map_open_entry(Player *player, const CourseEntry *entry)
{
    Diagnostics diagnostics = {0};
    const char *name = player->has_own_course ? entry->path : entry->id;
    if (player_open_lesson(player, name, map_progress_in(player, entry).step, &diagnostics))
        diagnostics_free(&diagnostics);
    else
        show_error(player, &diagnostics);
}

bool map_perform(Player *player, Action action)
{
    int last = player->course->lessons.count - 1;
    int amount = (int)action.amount;
    int cursor = player->map_cursor;
    bool opens = action.kind == ACTION_ENTER || (action.kind == ACTION_GO_ON && amount > 0) ||
                 (action.kind == ACTION_PICK_LESSON && amount == cursor);
    clear_error(player);
    if (opens)
        map_open_entry(player, &player->course->lessons.items[cursor]);
    else if (action.kind == ACTION_PICK_LESSON)
        cursor = amount;
    else if (action.kind == ACTION_SELECT || action.kind == ACTION_GO_ON)
        cursor += amount;
    else if (action.kind == ACTION_CYCLE)
        cursor += amount * player->map_rows;
    else if (action.kind == ACTION_EDGE)
        cursor = amount > 0 ? last : 0;
    player->map_cursor = CLAMP(cursor, 0, last);
    return true;
}
