/* What a lesson session does between keys: it stages, reloads after a save, and plays. These are
 * operations of both its modes, so each takes a LessonSession. */
#pragma once

#include "base/text.h"

bool session_tick(void *state, int elapsed_ms);
int session_wait_ms(const void *state);
void session_catch_up(void *state);
void session_edited(void *state);
bool session_is_busy(const void *state);
void session_describe_work(const void *state, Text *out);
void session_cancel(void *state);
