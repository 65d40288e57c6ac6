/* Reports an author's words that the smallest screen would cut short. */
#pragma once

#include "lesson/course.h"
#include "player/player.h"

void fit_check_course(const Course *course, Diagnostics *diagnostics);
void fit_check_lesson(const Lesson *lesson, Diagnostics *diagnostics);
/* The prose and the figure. */
void fit_check_stage(const Stage *stage, Span span, Diagnostics *diagnostics);
/* The title, the racers' labels and the knobs, in a player that has just opened that step. */
void fit_check_opening(Player *player, const Lesson *lesson, int index, const Stage *stage,
                       Diagnostics *diagnostics);
/* Plays the step that the player has just opened, and warns of each label that it never shows. */
void fit_check_callouts(Player *player, const Stage *stage, Span span, Diagnostics *diagnostics);
