/* Draws views of the runs in tests/view/scenes.lua. */
#pragma once

#include "lesson/lesson.h"
#include "system/history/events.h"

typedef struct Showing {
    Lesson *lesson;
    Stage *stage;
    Scene scene;
    Canvas *canvas; /* As last drawn. */
    Text text;
} Showing;

Lesson *scenes_load(void);
/* Stands at the start of the step with this title. */
void showing_open(Showing *showing, const char *title);
void showing_close(Showing *showing);

void showing_seek(Showing *showing, Cycle cycle);
void showing_seek_end(Showing *showing);
/* Goes on to the next such event, which must exist. */
void showing_seek_event(Showing *showing, EventKind kind, int line);

/* These are valid until the next of them. */
const char *showing_draw(Showing *showing, const char *view, int width, int height);
const char *showing_narrate(Showing *showing, const char *view);
const char *showing_explain(Showing *showing);
const char *showing_inspect(Showing *showing, const char *expression);

/* The first cell of the first place where `text` stands in the last drawing. */
Cell showing_cell(const Showing *showing, const char *text);
