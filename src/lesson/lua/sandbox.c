/* A Lua state whose allocator and hook hold it to limits of memory and work. Each call runs as a
 * coroutine, which the same hook suspends at the end of a slice (Lua 5.4 manual, section 4.7). */
#include "lesson/lua/sandbox.h"

#include "base/numbers.h"
#include "base/suggest.h"
#include "lesson/lua/syntax.h"
#include "platform/data.h"
#include "platform/file.h"
#include "platform/text_file.h"

#include <ctype.h>
#include <lualib.h>

enum {
    /* A hundred times what the largest bundled lesson needs. */
    MAX_LUA_BYTES = 64 << 20,
    BYTES_PER_UNIT_OF_WORK = 16,
    /* For a talk and all the lessons that it draws on. */
    MAX_BYTES_WITH_INNER = 4 * MAX_LUA_BYTES,
    /* One instruction can compare two strings, so long strings bring the checks closer together. */
    MOST_UNCHECKED_INSTRUCTIONS = 200,
    MOST_UNCHECKED_BYTES = 64 << 20,
    /* In Lua instructions: some tens of milliseconds. */
    SLICE_WORK = 5 * 1000 * 1000,
};

#define CHUNK_NAME "file"

Sandbox *sandbox_of(lua_State *lua)
{
    void *sandbox;
    lua_getallocf(lua, &sandbox);
    return sandbox;
}

void sandbox_spend(lua_State *lua, int64_t work)
{
    Budget *budget = sandbox_of(lua)->budget;
    budget->work += work;
    if (budget_is_spent(budget))
        sandbox_fail(lua, 0, NULL, "this was stopped because it ran too long: is a loop endless?");
}

bool sandbox_slice_is_over(lua_State *lua, int64_t work)
{
    Sandbox *sandbox = sandbox_of(lua);
    sandbox->slice_end -= work;
    return sandbox->budget->work >= sandbox->slice_end && lua_isyieldable(lua);
}

static void count_instructions(lua_State *lua, lua_Debug *where)
{
    (void)where;
    sandbox_spend(lua, lua_gethookcount(lua));
    if (sandbox_slice_is_over(lua, 0))
        lua_yield(lua, 0);
}

static void set_hook(Sandbox *sandbox)
{
    size_t interval = MOST_UNCHECKED_BYTES / MAXIMUM(sandbox->longest_string, 1);
    if (sandbox->thread)
        lua_sethook(sandbox->thread, count_instructions, LUA_MASKCOUNT,
                    (int)CLAMP(interval, 1, MOST_UNCHECKED_INSTRUCTIONS));
}

/* Lua's only source of memory. Returning NULL makes it raise an out-of-memory error. Allocating
 * counts as work too, since one instruction can build a huge string. */
static void *allocate_for_lua(void *context, void *old, size_t old_size, size_t new_size)
{
    Sandbox *sandbox = context;
    /* For a new block, Lua passes a type in place of the old size. */
    bool is_string = !old && old_size == LUA_TSTRING;
    old_size = old ? old_size : 0;
    Sandbox *outermost = sandbox;
    while (outermost->outer)
        outermost = outermost->outer;
    size_t room =
        MINIMUM(MAX_LUA_BYTES - sandbox->bytes, MAX_BYTES_WITH_INNER - outermost->bytes_with_inner);
    if (new_size > old_size && new_size - old_size > room)
        return NULL;
    outermost->bytes_with_inner += new_size - old_size;
    sandbox->bytes += new_size - old_size;
    sandbox->budget->work += (int64_t)(new_size / BYTES_PER_UNIT_OF_WORK);
    if (is_string && new_size > 2 * sandbox->longest_string) {
        sandbox->longest_string = new_size;
        set_hook(sandbox);
    }
    if (new_size)
        return reallocate(old, new_size);
    free(old);
    return NULL;
}

const char *sandbox_copy(lua_State *lua, Arena *arena, const char *text)
{
    Sandbox *sandbox = sandbox_of(lua);
    sandbox->copied_bytes += strlen(text);
    if (sandbox->copied_bytes > MAX_LUA_BYTES)
        sandbox_fail(lua, 0, NULL, "this was stopped because its texts add up to more than 64 MiB");
    return arena_string(arena, text);
}

/* The innermost line of the user's file on the stack. */
static int running_line(lua_State *lua)
{
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua, level, &frame); level++)
        if (lua_getinfo(lua, "Sl", &frame) && string_equal(frame.source, "=" CHUNK_NAME))
            return frame.currentline;
    return sandbox_of(lua)->usual_line;
}

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static const char *find_word(const char *start, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = start; (at = strstr(at, word)); at++) {
        bool joins_left = at > start && is_word_character(at[-1]) && is_word_character(*at);
        bool joins_right = is_word_character(at[length]) && is_word_character(at[length - 1]);
        if (!joins_left && !joins_right)
            return at;
    }
    return NULL;
}

/* Lua knows only lines, so the column is found by looking for the word. */
static Span locate(const Source *source, int line, const char *word)
{
    int length;
    const char *start = source_line(source, MAXIMUM(line, 1), &length);
    const char *found = word && *word ? find_word(start, word) : NULL;
    if (!found && word && *word && line > 1) {
        Span above = locate(source, 1, word);
        return above.column ? above : (Span){source, line};
    }
    if (!found)
        return (Span){source, line};
    for (line = MAXIMUM(line, 1); found > start + length;)
        start = source_line(source, ++line, &length);
    return (Span){.source = source,
                  .line = line,
                  .column = (int)(found - start) + 1,
                  .length = (int)strlen(word)};
}

void sandbox_fail(lua_State *lua, int line, const char *word, const char *format, ...)
{
    Sandbox *sandbox = sandbox_of(lua);
    Span span = locate(sandbox->source, line ? line : running_line(lua), word);
    va_list arguments;
    va_start(arguments, format);
    report_list(sandbox->diagnostics, SEVERITY_ERROR, span, format, arguments);
    va_end(arguments);
    sandbox_abandon(lua);
}

void sandbox_abandon(lua_State *lua)
{
    sandbox_of(lua)->already_reported = true;
    lua_pushnil(lua);
    lua_error(lua);
    abort(); /* Not reached, but lua.h does not say so. */
}

const char *sandbox_path(lua_State *lua, const char *relative, int line)
{
    Sandbox *sandbox = sandbox_of(lua);
    const char *path = arena_format(&sandbox->arena, "%s/%s", sandbox->folder, relative);
    /* One message for both, so that a lesson cannot learn which files exist elsewhere. */
    if (!path_is_inside(path, sandbox->folder) || !path_is_file(path))
        sandbox_fail(lua, line, relative, "there is no file '%s' in this file's folder", relative);
    return path;
}

/* host.line() */
static int host_line(lua_State *lua)
{
    lua_pushinteger(lua, running_line(lua));
    return 1;
}

/* host.fail(message, line?, word?) */
static int host_fail(lua_State *lua)
{
    sandbox_fail(lua, (int)luaL_optinteger(lua, 2, 0), luaL_optstring(lua, 3, NULL), "%s",
                 luaL_checkstring(lua, 1));
}

static int return_all(lua_State *lua, int status, lua_KContext context)
{
    (void)status, (void)context;
    return lua_gettop(lua);
}

/* With a continuation, so that the function may yield: `measure` is one of these. */
static int call_upvalue(lua_State *lua)
{
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_callk(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0, return_all);
    return return_all(lua, LUA_OK, 0);
}

/* host.keeping_line(function): Lua forgets the caller in `return f()`, unless f is in C. */
static int host_keeping_line(lua_State *lua)
{
    lua_pushcclosure(lua, call_upvalue, 1);
    return 1;
}

/* host.spend(work) */
static int host_spend(lua_State *lua)
{
    lua_Integer work = luaL_checkinteger(lua, 1);
    sandbox_spend(lua, CLAMP(work, 0, INT32_MAX));
    return 0;
}

/* host.suggest(typed, names): "; did you mean 'NAME'?" or "" */
static int host_suggest(lua_State *lua)
{
    Suggestion suggestion = {.typed = luaL_checkstring(lua, 1)};
    for (int i = 1; lua_rawgeti(lua, 2, i) == LUA_TSTRING; i++, lua_pop(lua, 1))
        suggestion_offer(&suggestion, lua_tostring(lua, -1));
    lua_pushfstring(lua, suggestion.best ? "; did you mean '%s'?" : "", suggestion.best);
    return 1;
}

/* host.format_quantity(value, "plain" | "bytes" | "time") */
static int host_format_quantity(lua_State *lua)
{
    static const char *const names[] = {[QUANTITY_PLAIN] = "plain",
                                        [QUANTITY_BYTES] = "bytes",
                                        [QUANTITY_MICROSECONDS] = "time",
                                        NULL};
    Quantity quantity = (Quantity)luaL_checkoption(lua, 2, NULL, names);
    lua_pushstring(lua, format_quantity(luaL_checknumber(lua, 1), quantity, PRECISION_PROSE).text);
    return 1;
}

/* host.format_decimal(value, decimals) */
static int host_format_decimal(lua_State *lua)
{
    lua_Integer decimals = luaL_checkinteger(lua, 2);
    lua_pushstring(lua, format_decimal(luaL_checknumber(lua, 1), (int)CLAMP(decimals, 0, 9)).text);
    return 1;
}

static int host_require(lua_State *lua)
{
    sandbox_require(lua, luaL_checkstring(lua, 1));
    return 1;
}

void sandbox_require(lua_State *lua, const char *name)
{
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, "modules");
    if (lua_getfield(lua, -1, name) == LUA_TNIL) {
        lua_pop(lua, 1);
        char *folder = data_path("assets/lua");
        const char *path = arena_format(&sandbox_of(lua)->arena, "%s/%s.lua", folder, name);
        free(folder);
        /* "t" refuses compiled chunks, which Lua does not verify. */
        if (luaL_loadfilex(lua, path, "t") != LUA_OK)
            lua_error(lua);
        lua_call(lua, 0, 1);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, -3, name);
    }
    lua_remove(lua, -2);
}

void sandbox_add_host_functions(lua_State *lua, const luaL_Reg *functions)
{
    lua_pushglobaltable(lua);
    luaL_getsubtable(lua, -1, "host");
    luaL_setfuncs(lua, functions, 0);
    lua_pop(lua, 2);
}

/* Lua opens a message with "NAME:LINE: ". Returns that line if it is the user's, else 0. */
static int strip_place(const char **message)
{
    const char *module = strstr(*message, ".lua:");
    bool is_users = string_starts_with(*message, CHUNK_NAME ":");
    if (!is_users && !module)
        return 0;
    char *rest;
    int line = (int)strtol(strchr(is_users ? *message : module, ':') + 1, &rest, 10);
    *message = line ? rest + strspn(rest, ": ") : *message;
    return is_users ? line : 0;
}

void sandbox_run_file(lua_State *lua)
{
    const Source *source = sandbox_of(lua)->source;
    Arena *arena = &sandbox_of(lua)->arena;
    Slip stray = {0};
    const char *text = syntax_tidy(arena, source, &stray);
    if (luaL_loadbufferx(lua, text, (size_t)source->length, "=" CHUNK_NAME, "t") != LUA_OK) {
        const char *message = lua_tostring(lua, -1);
        int line = strip_place(&message);
        Slip slip = syntax_find_slip(arena, source, line, message);
        if (stray.advice && (line == 0 || (stray.line == line && strstr(message, "near '<\\"))))
            slip = stray;
        if (slip.advice)
            sandbox_fail(lua, slip.line, slip.word, "%p", slip.advice);
        lua_error(lua);
    }
    lua_insert(lua, -2);
    lua_setupvalue(lua, -2, 1); /* A chunk's only upvalue is _ENV, its table of globals. */
    lua_call(lua, 0, 1);
}

static int open_libraries(lua_State *lua)
{
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},       {LUA_STRLIBNAME, luaopen_string},
        {LUA_TABLIBNAME, luaopen_table}, {LUA_MATHLIBNAME, luaopen_math},
        {LUA_UTF8LIBNAME, luaopen_utf8},
    };
    static const luaL_Reg functions[] = {{"line", host_line},
                                         {"fail", host_fail},
                                         {"spend", host_spend},
                                         {"keeping_line", host_keeping_line},
                                         {"suggest", host_suggest},
                                         {"format_quantity", host_format_quantity},
                                         {"format_decimal", host_format_decimal},
                                         {NULL, NULL}};
    for (int i = 0; i < COUNT_OF(libraries); i++)
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
    lua_register(lua, "require", host_require);
    sandbox_add_host_functions(lua, functions);
    return 0;
}

static void report_failure(Sandbox *sandbox, lua_State *thread, int status)
{
    Span span = {.source = sandbox->source, .line = running_line(thread)};
    if (status == LUA_ERRMEM) {
        report_error(sandbox->diagnostics, span,
                     "this was stopped because it needs more than 64 MiB of memory");
    } else if (lua_type(thread, -1) != LUA_TSTRING) {
        report_error(sandbox->diagnostics, span, "this raised an error that is not a message");
    } else {
        const char *message = lua_tostring(thread, -1);
        int line = strip_place(&message);
        span.line = line ? line : span.line;
        report_error(sandbox->diagnostics, span, "%.2000s", message);
    }
}

static int push_thread(lua_State *lua)
{
    lua_newthread(lua);
    return 1;
}

/* A coroutine's stack also survives an error. That gives a line even to running out of memory, for
 * which Lua calls no message handler. */
void sandbox_begin(Sandbox *sandbox, lua_CFunction body, void *context, Diagnostics *diagnostics)
{
    assert(!sandbox->diagnostics);
    sandbox->diagnostics = diagnostics;
    sandbox->context = context;
    sandbox->already_reported = false;
    sandbox->copied_bytes = 0;
    sandbox->own_budget = budget_new();
    if (sandbox->outer && sandbox->outer->diagnostics)
        sandbox->budget = sandbox->outer->budget;

    /* The thread stays on the main stack, which keeps the collector from freeing it. */
    lua_pushcfunction(sandbox->lua, push_thread);
    int status = lua_pcall(sandbox->lua, 0, 1, 0);
    if (status != LUA_OK) {
        report_failure(sandbox, sandbox->lua, status);
        return;
    }
    sandbox->thread = lua_tothread(sandbox->lua, -1);
    set_hook(sandbox);
    lua_pushcfunction(sandbox->thread, body);
}

static CallState end_call(Sandbox *sandbox, CallState state)
{
    lua_settop(sandbox->lua, 0);
    sandbox->thread = NULL;
    sandbox->budget = &sandbox->own_budget;
    sandbox->diagnostics = NULL;
    sandbox->usual_line = 0;
    return state;
}

static CallState run_until(Sandbox *sandbox, int64_t slice_end)
{
    assert(sandbox->diagnostics);
    if (!sandbox->thread)
        return end_call(sandbox, CALL_FAILED);
    sandbox->slice_end = slice_end;
    int results, status = lua_resume(sandbox->thread, sandbox->lua, 0, &results);
    if (status == LUA_YIELD)
        return CALL_SUSPENDED;
    if (status != LUA_OK && !sandbox->already_reported)
        report_failure(sandbox, sandbox->thread, status);
    return end_call(sandbox, status == LUA_OK ? CALL_RETURNED : CALL_FAILED);
}

/* The time between two slices is the player's, and is not the file's to pay for. */
CallState sandbox_resume(Sandbox *sandbox)
{
    budget_excuse_stretch(sandbox->budget);
    CallState state = run_until(sandbox, sandbox->budget->work + SLICE_WORK);
    if (state == CALL_SUSPENDED)
        budget_count_stretch(sandbox->budget);
    return state;
}

void sandbox_cancel(Sandbox *sandbox, int line)
{
    assert(sandbox->diagnostics);
    if (sandbox->thread) {
        Span span = {.source = sandbox->source,
                     .line = line ? line : running_line(sandbox->thread)};
        report_error(sandbox->diagnostics, span, "this run was cancelled");
    }
    end_call(sandbox, CALL_FAILED);
}

bool sandbox_protect(Sandbox *sandbox, lua_CFunction body, void *context, Diagnostics *diagnostics)
{
    sandbox_begin(sandbox, body, context, diagnostics);
    CallState state = run_until(sandbox, INT64_MAX);
    assert(state != CALL_SUSPENDED);
    return state == CALL_RETURNED;
}

Sandbox *sandbox_open(const char *path, Sandbox *outer, Diagnostics *diagnostics)
{
    Text text = {0};
    FileProblem problem = text_file_read(path, TEXT_UTF8_ONLY, &text);
    if (problem.kind != FILE_IS_FINE) {
        Arena arena = {0};
        report_error(diagnostics, NO_SPAN, "%p%p", file_problem_message(&arena, problem, path),
                     path_hint(&arena, path, ".lua"));
        arena_free(&arena);
        text_free(&text);
        return NULL;
    }
    Sandbox *sandbox = allocate(sizeof *sandbox);
    sandbox->outer = outer;
    sandbox->budget = &sandbox->own_budget;
    sandbox->source = source_new(&sandbox->arena, path, text_string(&text));
    text_free(&text);
    char *folder = path_folder(path);
    sandbox->folder = arena_string(&sandbox->arena, folder);
    free(folder);

    sandbox->lua = lua_newstate(allocate_for_lua, sandbox);
    if (!sandbox->lua)
        report_error(diagnostics, NO_SPAN, "there is no memory left to open '%s'", path);
    else if (sandbox_protect(sandbox, open_libraries, NULL, diagnostics))
        return sandbox;
    sandbox_close(sandbox);
    return NULL;
}

void sandbox_close(Sandbox *sandbox)
{
    if (!sandbox)
        return;
    if (sandbox->lua)
        lua_close(sandbox->lua);
    arena_free(&sandbox->arena);
    free(sandbox);
}
