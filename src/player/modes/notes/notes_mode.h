/* The speaker's notes, for a second terminal during a talk. */
#pragma once

#include "platform/watch.h"
#include "player/modes/mode.h"

typedef struct SpeakerNotes {
    const PlayerOptions *options;
    Watch watch;
    Text cue; /* See cue.h. */
    int64_t elapsed_ms;
} SpeakerNotes;

extern const ModeOps notes_mode;

void notes_open(SpeakerNotes *notes, const PlayerOptions *options);
void notes_close(SpeakerNotes *notes);
