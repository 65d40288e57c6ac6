/* Plays a lesson as Space alone would, and hands over each frame. */
#pragma once

#include "player/export/export.h"

typedef struct Shot {
    const Canvas *frame; /* Without the key bar, since those keys work only in the player. */
    const Lesson *lesson;
    const Stage *stage;
    int step, beat;
    bool is_stop;     /* The lesson waits here. */
    int milliseconds; /* How long to show it; for a stop, time to read it. */
} Shot;

typedef void Camera(void *context, const Shot *shot);

bool film_lesson(const Export *export, Camera *camera, void *context, Diagnostics *diagnostics);

/* Neighbouring cells of one style. A wide character is a run of its own, so that a format can pin
 * it to its columns whatever the font. */
typedef struct CellRun {
    int column, width;
    Style style;
    Text text;
} CellRun;

/* Start from a zeroed run. After the row's last, it frees the text and returns false. */
bool next_cell_run(const Canvas *canvas, int row, CellRun *run);

typedef struct Paint {
    uint32_t ink, paper; /* 0xRRGGBB */
    bool has_paper, bold, underlined;
} Paint;

Paint paint_of(const Export *export, Style style);
void append_xml_escaped(Text *out, const char *text);
