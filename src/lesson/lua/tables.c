/* Moves values between Lua's tables and C, leaving the stack as it was found. */
#include "lesson/lua/tables.h"

#include <math.h>

/* Raw, so that no metamethod runs in the middle of C's work. */
static int push_field(lua_State *lua, const char *key)
{
    luaL_checkstack(lua, 4, NULL);
    bool is_table = lua_istable(lua, -1);
    lua_pushstring(lua, key);
    if (is_table)
        return lua_rawget(lua, -2);
    lua_pop(lua, 1);
    lua_pushnil(lua);
    return LUA_TNIL;
}

const char *top_string(lua_State *lua, Arena *arena)
{
    return sandbox_copy(lua, arena, lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "");
}

const char *table_string(lua_State *lua, const char *key, Arena *arena)
{
    const char *string = push_field(lua, key) == LUA_TSTRING ? top_string(lua, arena) : NULL;
    lua_pop(lua, 1);
    return string;
}

int64_t table_integer(lua_State *lua, const char *key, int64_t absent)
{
    int is_integer;
    push_field(lua, key);
    int64_t value = lua_tointegerx(lua, -1, &is_integer);
    lua_pop(lua, 1);
    return is_integer ? value : absent;
}

double table_number(lua_State *lua, const char *key, double absent)
{
    double value = push_field(lua, key) == LUA_TNUMBER ? lua_tonumber(lua, -1) : absent;
    lua_pop(lua, 1);
    return value;
}

bool table_boolean(lua_State *lua, const char *key)
{
    push_field(lua, key);
    bool value = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return value;
}

bool table_enter(lua_State *lua, const char *key)
{
    if (push_field(lua, key) == LUA_TTABLE)
        return true;
    lua_pop(lua, 1);
    return false;
}

bool table_next_item(lua_State *lua, const char *key, int index)
{
    if (!table_enter(lua, key))
        return false;
    bool exists = lua_rawgeti(lua, -1, index + 1) != LUA_TNIL;
    lua_remove(lua, -2);
    if (!exists)
        lua_pop(lua, 1);
    return exists;
}

void table_set_string(lua_State *lua, const char *key, const char *value)
{
    lua_pushstring(lua, value);
    lua_setfield(lua, -2, key);
}

void table_set_number(lua_State *lua, const char *key, double value)
{
    lua_Integer whole;
    if (value == floor(value) && lua_numbertointeger(value, &whole))
        lua_pushinteger(lua, whole);
    else
        lua_pushnumber(lua, value);
    lua_setfield(lua, -2, key);
}

void table_append(lua_State *lua, const char *key)
{
    luaL_getsubtable(lua, -2, key);
    lua_insert(lua, -2);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    lua_pop(lua, 1);
}
