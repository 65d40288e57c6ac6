/* A script's host calls as lines of CUDA: its allocations, and then its commands. */
#pragma once

#include "view/canvas/canvas.h"
#include "view/query/context.h"

/* 0 where a program's own main() drives the GPU. */
int call_line_count(const ViewContext *at);
/* The line whose call the host is in, counted from 0. NONE after the last, and while a prediction
 * is open. */
int current_call_line(const ViewContext *at);
/* Appends the line. Its longest arguments become ellipses until it fits `width`, if it can. */
void call_line_text(const ViewContext *at, int line, int width, Text *out);
/* Draws it in syntax colour, after a pointer if it is the current one. */
void draw_call_line(const ViewContext *at, Pane row, int line);
