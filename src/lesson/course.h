/* A course: a folder of lessons, in the order that its course.lua gives. */
#pragma once

#include "base/diagnostics.h"
#include "lesson/outline.h"

/* The parts of a computer that a course may place its lessons on, as course.lua names them. */
#define COURSE_PLACES(X)        \
    X(WHOLE, "whole")           \
    X(HOST, "host")             \
    X(PCIE, "pcie")             \
    X(PEER, "peer")             \
    X(WARPS, "warps")           \
    X(SCHEDULERS, "schedulers") \
    X(SHARED, "shared")         \
    X(L1, "l1")                 \
    X(L2, "l2")                 \
    X(DRAM, "dram")

#define X(name, word) PLACE_##name,
typedef enum { COURSE_PLACES(X) PLACE_COUNT } CoursePlace;
#undef X

typedef struct CourseEntry {
    const char *id, *path;
    const char *title, *summary;
    const char *part; /* The heading that it stands under, or NULL. */
    CoursePlace place;
    ARRAY(const char *) needs;
    int step_count;
    Outline outline;
} CourseEntry;

typedef struct Course {
    Arena arena;
    const char *folder, *title;
    Span span; /* In its course.lua; no place without one. */
    ARRAY(CourseEntry) lessons;
    ARRAY(const char *) untranslated; /* Of its own headings. */
} Course;

/* True for a folder, and for the course.lua that stands for its folder. */
bool name_is_course(const char *name);
/* The caller frees it. */
char *course_folder(const char *name) NEVER_NULL;

/* `name` is NULL for the bundled course; `language` is NULL for English. */
Course *course_load(const char *name, const char *language, Diagnostics *diagnostics);
void course_free(Course *course);
