/* Nothing is run or compiled, and a file that cannot be read is left for its step to report. */
#include "lesson/clues.h"

#include "lesson/lua/tables.h"
#include "platform/file.h"
#include "platform/text_file.h"

/* Borrowed from the table; "" if it is no string. */
static const char *peek_string(lua_State *lua, const char *key)
{
    const char *string = lua_getfield(lua, -1, key) == LUA_TSTRING ? lua_tostring(lua, -1) : "";
    lua_pop(lua, 1);
    return string;
}

/* `kernels` may be NULL. */
static Fingerprint read_code(lua_State *lua, const char *key, Arena *arena, const char **kernels)
{
    if (!table_enter(lua, key))
        return (Fingerprint){0};
    const char *code = peek_string(lua, "text"), *file = peek_string(lua, "file");
    const char *variant = peek_string(lua, "variant"), *folder = sandbox_of(lua)->folder;
    lua_pop(lua, 1);
    Text text = {0};
    if (*file) {
        char *path = string_format("%s/%s", folder, file);
        if (path_is_file(path) && path_is_inside(path, folder))
            text_file_read(path, TEXT_ANY_BYTES, &text);
        free(path);
        code = text_string(&text);
    }
    Fingerprint print = fingerprint_of_code(code, variant);
    if (kernels)
        *kernels = kernel_names(arena, code);
    text_free(&text);
    return print;
}

StepClues read_step_clues(lua_State *lua, Arena *arena)
{
    const char *id = table_string(lua, "id", arena), *title = table_string(lua, "title", arena);
    StepClues clues = {.id = id ? id : "", .title = title ? title : "", .kernels = ""};
    const char *text = peek_string(lua, "text");
    clues.prose = fingerprint_of_prose(*text ? text : peek_string(lua, "ask"));
    clues.is_challenge = table_enter(lua, "task");
    if (clues.is_challenge) {
        clues.starter = read_code(lua, "starter", arena, &clues.kernels);
        clues.solution = read_code(lua, "solution", arena, NULL);
        clues.terms = fingerprint_of_prose(peek_string(lua, "terms")).hash;
        lua_pop(lua, 1);
    }
    return clues;
}
