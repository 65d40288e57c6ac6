/* The course map, from which lessons are opened. */
#pragma once

#include "player/modes/lesson/session.h"
#include "player/modes/mode.h"

typedef struct CourseMap {
    Shell *shell;
    Syllabus *syllabus;
    LessonSession *lesson; /* What a chosen lesson is opened in. */
    bool prefers_list;
} CourseMap;

extern const ModeOps map_mode;
