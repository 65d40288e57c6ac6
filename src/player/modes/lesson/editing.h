/* The student's own copy of a step's code, and challenges, which set goals for that copy.
 * A copy is an ordinary file, and nothing that the student wrote in one is ever overwritten. */
#pragma once

#include "player/modes/lesson/session.h"

/* Makes the copy if need be, and asks for the editor. */
void editing_open(LessonSession *session);
void editing_undo(LessonSession *session);
/* Forgets the copy, and watches the lesson's own files alone. */
void editing_stop(LessonSession *session);
/* Stages the student's earlier answer to a challenge. Without one, the sequel gets NULL. */
void editing_resume_challenge(LessonSession *session, StagingSequel *sequel);
void editing_hint(LessonSession *session);
void editing_toggle_solution(LessonSession *session);
