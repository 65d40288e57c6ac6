/* A course: a folder of lessons, in the order that its course.lua gives. */
#pragma once

#include "base/diagnostics.h"

typedef struct CourseEntry {
    const char *id, *path;
    const char *title, *summary;
    const char *part; /* The heading that it stands under, or NULL. */
    ARRAY(const char *) needs;
    int step_count;
} CourseEntry;

typedef struct Course {
    Arena arena;
    const char *title;
    ARRAY(CourseEntry) lessons;
} Course;

/* `folder` is NULL for the bundled course; `language` is NULL for English. */
Course *course_load(const char *folder, const char *language, Diagnostics *diagnostics);
void course_free(Course *course);
