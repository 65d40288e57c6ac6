/* Opening and closing a lesson, and moving among its steps. */
#pragma once

#include "player/modes/lesson/session.h"

/* After an error it returns false, and the lesson that was open stays. `step` may be NONE. */
bool lesson_open(LessonSession *session, const char *name, int step, Diagnostics *diagnostics);
/* At the step where the student left it. It shows an error itself. */
void lesson_open_entry(LessonSession *session, const CourseEntry *entry);
void lesson_close(LessonSession *session);
/* Closes it for the course's map, if it is in a course. */
void lesson_leave(LessonSession *session);

typedef enum { AT_BEGINNING, AT_END } StepEntrance;

/* A step with an open question starts at its beginning either way. */
void step_open(LessonSession *session, int step, StepEntrance entrance);
/* The step after the last is the finish, and there is none before the first. */
void step_go_to(LessonSession *session, int step);
/* What works both in a step and at the finish. Returns false for other actions. */
bool steps_perform(LessonSession *session, Action action);
