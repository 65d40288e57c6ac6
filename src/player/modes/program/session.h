/* A program session: a .cu file that is run to its end once, and then looked at on five levels. A
 * level is only a choice of views and of a stretch of time; all else is as in a lesson. */
#pragma once

#include "platform/watch.h"
#include "player/modes/program/background_sanitizer.h"
#include "player/modes/program/hotspots.h"
#include "player/viewer/viewer.h"

typedef enum { LEVEL_TIMELINE, LEVEL_LAUNCH, LEVEL_SM, LEVEL_WARP, LEVEL_LANE } ProgramLevel;

typedef struct ProgramSession {
    Shell *shell;
    Viewer viewer;
    Watch watch;
    ProgramBuilder builder;
    ProgramLevel level;

    /* Of the last build that compiled. */
    BuildOptions options;
    Build build;
    History *history;
    bool is_exploring; /* It has not run to its end yet. */
    Cycle resume;      /* The time to return to once it has. */
    Hotspots hotspots;
    const Hotspot *visited; /* The one that is being explained, or NULL. */
    BackgroundSanitizer background;
} ProgramSession;

bool program_open(ProgramSession *session, const ProgramBuilder *builder, Diagnostics *diagnostics);
void program_close(ProgramSession *session);
/* Compiles the file again. After an error it shows that, keeps what ran, and returns false. */
bool program_rebuild(ProgramSession *session, BuildOptions options);
/* Runs a slice of the program. With `stop`, what has run by then is all that is shown. */
void program_explore(ProgramSession *session, bool stop);

/* The selected one, or NULL. */
const Activity *program_activity(const ProgramSession *session);
/* Keeps the cycle where it can. Unless a launch is selected, there is only the timeline. */
void program_set_level(ProgramSession *session, ProgramLevel level);
void program_visit(ProgramSession *session, const Hotspot *hotspot);
