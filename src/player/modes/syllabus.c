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

const CourseEntry *syllabus_next(const Syllabus *syllabus, const char *id)
{
    int index = syllabus_find(syllabus, id);
    bool has_next = index != NONE && index + 1 < syllabus->course->lessons.count;
    return has_next ? &syllabus->course->lessons.items[index + 1] : NULL;
}

LessonProgress syllabus_progress(const Syllabus *syllabus, const CourseEntry *entry)
{
    const Progress *progress = syllabus->options->progress;
    LessonProgress state = progress ? progress_of(progress, entry->id) : (LessonProgress){0};
    state.step = MINIMUM(state.step, entry->step_count - 1); /* The lesson may have shrunk. */
    return state;
}

/* The lesson that was open last; or, if that is finished, the next that is not. */
static int entry_to_continue(const Syllabus *syllabus)
{
    const Course *course = syllabus->course;
    const Progress *progress = syllabus->options->progress;
    const char *latest = progress ? progress_latest(progress) : NULL;
    int start = latest ? MAXIMUM(syllabus_find(syllabus, latest), 0) : 0;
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
