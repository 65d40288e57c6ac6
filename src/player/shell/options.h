/* How a player is set up by whoever shows it. */
#pragma once

#include "base/phrases.h"
#include "lesson/progress.h"

/* The size of a classic terminal. Every lesson must fit it. */
enum { LEAST_WIDTH = 80, LEAST_HEIGHT = 24 };

/* All of it is borrowed, and may be NULL or false. */
typedef struct PlayerOptions {
    const char *language;
    const Phrases *phrases;
    Progress *progress;
    const char *work_folder; /* Where the student's copies of a lesson's code go. */
    bool presenting, ascii;
    /* The file through which a talk reaches the speaker's notes, and when this player was made,
     * by the calendar: both players of a talk must agree on its clock. */
    const char *cue_path;
    int64_t start_seconds;
} PlayerOptions;
