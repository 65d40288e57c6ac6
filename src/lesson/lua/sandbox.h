/* Runs one Lua file that may come from a stranger. The file sees only what assets/lua/safe.lua
 * allows, and every call into it has a budget of work and memory.
 *
 * Lua reports errors by longjmp. So a body that runs in a sandbox keeps what it
 * allocates in an arena, or hands it to its owner before it next calls Lua. */
#pragma once

#include "base/diagnostics.h"
#include "base/map.h"
#include "lesson/lua/budget.h"

#include <lauxlib.h>
#include <lua.h>

typedef struct Sandbox {
    lua_State *lua;
    Arena arena;
    const Source *source;
    const char *folder; /* The only one that the file may reach into. */
    Map machines;       /* The bundled ones that it has named: each run of a lesson asks again. */

    /* NULL, or the file that named this one. They share its limits on work and memory, or a lesson
     * could multiply those by naming many files. */
    struct Sandbox *outer;
    size_t bytes, bytes_with_inner, longest_string; /* The last to within a factor of two. */

    /* Of the call in progress. */
    Diagnostics *diagnostics; /* NULL between calls. */
    void *context;
    bool already_reported;
    int usual_line; /* Blamed while none of the file's own functions is running. */
    lua_State *thread;
    Budget own_budget, *budget; /* The outer file's, while that is running. */
    int64_t slice_end;          /* The budget's work at which the call is to yield. */
    size_t copied_bytes;
} Sandbox;

/* Reads the file, but does not run it yet. NULL after an error. `outer` must outlive it. */
Sandbox *sandbox_open(const char *path, Sandbox *outer, Diagnostics *diagnostics);
void sandbox_close(Sandbox *sandbox);

typedef enum { CALL_SUSPENDED, CALL_RETURNED, CALL_FAILED } CallState;

/* A call of `body` that is run in slices. Any error becomes a diagnostic at the file's line. The
 * limits hold for all the slices together. */
void sandbox_begin(Sandbox *sandbox, lua_CFunction body, void *context, Diagnostics *diagnostics);
CallState sandbox_resume(Sandbox *sandbox);
/* Ends a call that has not ended by itself, with an error at `line`; 0 for where it stands. */
void sandbox_cancel(Sandbox *sandbox, int line);
/* A whole call at once. False after an error. */
bool sandbox_protect(Sandbox *sandbox, lua_CFunction body, void *context, Diagnostics *diagnostics);

/* The rest may only be used within a call. */

Sandbox *sandbox_of(lua_State *lua);
/* Pushes our own module assets/lua/NAME.lua. Modules see all of Lua's base and string libraries,
 * and a table `host` of C functions. */
void sandbox_require(lua_State *lua, const char *name);
void sandbox_add_host_functions(lua_State *lua, const luaL_Reg *functions);
/* Pops a table of globals, runs the file with them, and pushes what it returns. */
void sandbox_run_file(lua_State *lua);

/* Fails at the first `word` on or after `line`, or else the first in the file. The word may be
 * NULL; line 0 stands for the line that is running. */
_Noreturn void sandbox_fail(lua_State *lua, int line, const char *word, const char *format, ...)
    PRINTF_LIKE(4);
/* Fails without a message of its own, once the diagnostics hold one. */
_Noreturn void sandbox_abandon(lua_State *lua);

/* The path of a file that the Lua file names, refused unless it lies in the same folder or below.
 */
const char *sandbox_path(lua_State *lua, const char *relative, int line);

/* Copies text into an arena. One Lua string can stand in any number of places, so the copies have a
 * limit of their own. */
const char *sandbox_copy(lua_State *lua, Arena *arena, const char *text);

/* For work in C, given as the Lua instructions that take as long; 0 only looks at the clock. Fails
 * once the budget is spent. */
void sandbox_spend(lua_State *lua, int64_t work);
/* Counts `work` against the slice alone, and returns true if the caller is to yield. It never does
 * where Lua cannot yield, as in a function that string.gsub calls; only the budget ends those. */
bool sandbox_slice_is_over(lua_State *lua, int64_t work);
