/* Runs a step's staging job, and takes over its result: the runs become tracks, and the views
 * pictures. A job may take many ticks, so whatever is to happen after it is given as a sequel. */
#pragma once

#include "player/modes/lesson/session.h"

/* Does no work yet. An error is shown before the sequel runs. */
void staging_begin(LessonSession *session, Lesson *lesson, int step, StageOptions options,
                   StagingSequel *sequel);
/* Likewise, for the open step. */
void staging_redo(LessonSession *session, StageOptions options, StagingSequel *sequel);
bool staging_is_busy(const LessonSession *session);
/* Does one slice. */
void staging_work(LessonSession *session);
/* Does the first slices of a new job without a break, so that a quick one shows no progress. */
void staging_hurry(LessonSession *session);
/* Ends the job as if it had failed. Its sequel runs, and may begin another. */
void staging_cancel(LessonSession *session);

/* For sequels. Shows the stage in place of the open one, and stays at the beat. With NULL it keeps
 * what was there, and returns false. */
bool staging_take(LessonSession *session, Stage *stage);
/* Is a sequel itself, where there is no more to do than that. */
StagingSequel staging_just_take;
/* For a stage of a lesson that was loaded again, and so may show other views. */
void staging_take_anew(LessonSession *session, Stage *stage);
/* Cancels any job, and frees the stage. */
void staging_drop(LessonSession *session);
