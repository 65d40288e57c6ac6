/* Lessons as handouts and recordings. Frames come from the same player as the terminal's. */
#pragma once

#include "player/player.h"
#include "view/canvas/theme.h"

typedef struct Export {
    const char *lesson; /* An id or a path. */
    int step;           /* From 0; NONE for all. */
    int width, height;
    Theme theme;
    PlayerOptions player;
} Export;

/* Each returns false after an error. */
typedef bool Exporter(const Export *export, Text *out, Diagnostics *diagnostics);

Exporter export_text; /* The frames at which the lesson stops. */
Exporter export_svg;  /* One step's most telling frame. */
Exporter export_html; /* A page that plays the frames, and needs no network. */
Exporter export_cast; /* An asciinema recording. */
Exporter export_cuda; /* One step as a program for nvcc. */
