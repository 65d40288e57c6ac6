/* A plain handout: under each step's title, the frames at which it stops. */
#include "player/export/film.h"

typedef struct {
    Text *out;
    int step;
} Handout;

static void add_stop(void *context, const Shot *shot)
{
    Handout *handout = context;
    Text *out = handout->out;
    if (!shot->is_stop)
        return;
    if (handout->step == NONE) {
        text_append_printable(out, shot->lesson->title, 0);
        text_append(out, "\n");
    }
    if (handout->step != shot->step) {
        text_format(out, "\n\n%d. ", shot->step + 1);
        text_append_printable(out, shot->lesson->steps.items[shot->step].title, 0);
        text_append(out, "\n");
    }
    handout->step = shot->step;
    text_append(out, "\n");
    canvas_to_text(shot->frame, out);
}

bool export_text(const Export *export, Text *out, Diagnostics *diagnostics)
{
    return film_lesson(export, add_stop, &(Handout){out, NONE}, diagnostics);
}
