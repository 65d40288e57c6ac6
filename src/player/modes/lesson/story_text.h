/* What a step's story says and offers, in whichever place it stands: the box under the pictures
 * (story_box.h) or the column beside them (story_column.h). */
#pragma once

#include "player/draw/frame.h"
#include "player/modes/lesson/session.h"

/* The words that `beat` adds, from 1; NULL if it adds none. */
const char *story_text_of_beat(const Stage *stage, int beat);
/* The step's result, for big digits: the number that was to be guessed, or else by how much a race
 * was won. It may be nothing. */
void story_write_headline(const LessonSession *session, Text *digits);

/* Whether the question has been answered, and the run has come far enough to judge that. */
bool story_has_verdict(const LessonSession *session);
/* Returns the role to draw it in. */
Role story_write_verdict(const LessonSession *session, Text *out);
/* What was typed, or the choice that it stands for. */
const char *story_guess_text(const LessonSession *session);

/* These return the column after what they drew. */
int story_draw_guess(const LessonSession *session, Pane row, int column);
/* With `in_full` it shows every value, and else only the one in force. */
int story_draw_knob(const LessonSession *session, Frame *frame, Pane row, int column, int index,
                    bool in_full);
/* A dot for each beat tells how much of the step is left. */
int story_draw_beats(const LessonSession *session, Pane row, int column);

/* A choice's pointer and number take so many columns before its words. */
enum { CHOICE_INDENT = 5 };

/* Wraps within `pane`, and returns the rows that it needs. */
int story_draw_choice(const LessonSession *session, Frame *frame, Pane pane, int index);
