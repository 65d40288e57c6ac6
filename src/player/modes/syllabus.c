/* Joins a course's list of lessons with the student's progress. */
#include "player/modes/syllabus.h"

int syllabus_find(const Syllabus *syllabus, const char *id)
{
    const Course *course = syllabus->course;
    for (int i = 0; course && i < course->lessons.count; i++)
        if (string_equal(course->lessons.items[i].id, id))
            return i;
    return NONE;
}

int syllabus_find_lesson(const Syllabus *syllabus, const Outline *outline)
{
    const Course *course = syllabus->course;
    for (int i = 0; course && i < course->lessons.count; i++)
        if (string_equal(course->lessons.items[i].outline.place, outline->place))
            return i;
    return NONE;
}

const CourseEntry *syllabus_next(const Syllabus *syllabus, const Outline *outline)
{
    int index = syllabus_find_lesson(syllabus, outline);
    bool has_next = index != NONE && index + 1 < syllabus->course->lessons.count;
    return has_next ? &syllabus->course->lessons.items[index + 1] : NULL;
}

LessonProgress syllabus_progress(const Syllabus *syllabus, const CourseEntry *entry)
{
    const Progress *progress = syllabus->options->progress;
    LessonProgress state =
        progress ? progress_of(progress, entry->outline.place) : (LessonProgress){0};
    state.step = MINIMUM(state.step, entry->step_count - 1); /* The lesson may have shrunk. */
    return state;
}

/* The lesson that was open last; or, if that is finished, the next that is not. */
static int entry_to_continue(const Syllabus *syllabus)
{
    const Course *course = syllabus->course;
    int start = 0;
    for (int i = 1; i < course->lessons.count; i++)
        if (syllabus_progress(syllabus, &course->lessons.items[i]).order >
            syllabus_progress(syllabus, &course->lessons.items[start]).order)
            start = i;
    for (int i = 0; i < course->lessons.count; i++) {
        int index = (start + i) % course->lessons.count;
        LessonProgress state = syllabus_progress(syllabus, &course->lessons.items[index]);
        if (!state.is_finished || state.step > 0)
            return index;
    }
    return start;
}

bool syllabus_open(Syllabus *syllabus, const char *folder, Diagnostics *diagnostics)
{
    assert(!syllabus->course);
    syllabus->course = course_load(folder, syllabus->options->language, diagnostics);
    if (!syllabus->course)
        return false;
    assert(syllabus->course->lessons.count > 0);
    syllabus->is_own = folder != NULL;
    if (syllabus->options->progress)
        progress_meet(syllabus->options->progress, syllabus->course);
    syllabus->cursor = entry_to_continue(syllabus);
    return true;
}

void syllabus_load_bundled(Syllabus *syllabus)
{
    Diagnostics ignored = {0};
    if (!syllabus->course)
        syllabus_open(syllabus, NULL, &ignored);
    diagnostics_free(&ignored);
}
