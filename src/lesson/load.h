/* How one file of lessons names another: a course its lessons, and a talk those it borrows from. */
#pragma once

#include "lesson/lesson.h"
#include "lesson/lua/sandbox.h"

/* The path of a lesson in the running file's folder, or else of a bundled one. */
const char *find_lesson(lua_State *lua, const char *id, int line);
/* Loads a lesson within the limits of the file that names it; `outer` may be NULL. */
Lesson *lesson_load_within(Sandbox *outer, const char *path, const char *language,
                           Diagnostics *diagnostics);
/* Runs a lesson's or a course's file, and pushes the fields of the `kind` that it returns. */
void run_lesson_file(lua_State *lua, const char *kind);
