/* A course and the student's place in it. The map shows it, and a lesson asks what comes next. */
#pragma once

#include "lesson/course.h"
#include "player/shell/options.h"

typedef struct Syllabus {
    const PlayerOptions *options;
    Course *course; /* NULL until it is needed: a lesson that is opened by name starts faster. */
    bool is_own;    /* Not the bundled one: its files may be being written. */
    int cursor;     /* The selected lesson. */
} Syllabus;

/* Selects the lesson to continue with. `folder` is NULL for the bundled course. */
bool syllabus_open(Syllabus *syllabus, const char *folder, Diagnostics *diagnostics);
/* Loads the bundled course, unless one is open. If that fails, there is simply no course. */
void syllabus_load_bundled(Syllabus *syllabus);

/* An index into the course's lessons, or NONE. */
int syllabus_find(const Syllabus *syllabus, const char *id);
/* Likewise for an open lesson, which may have the id of one of them and yet be another. */
int syllabus_find_lesson(const Syllabus *syllabus, const Outline *outline);
/* The lesson that follows that one, or NULL. */
const CourseEntry *syllabus_next(const Syllabus *syllabus, const Outline *outline);
LessonProgress syllabus_progress(const Syllabus *syllabus, const CourseEntry *entry);
