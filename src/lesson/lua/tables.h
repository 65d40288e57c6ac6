/* Reading and writing the fields of the Lua table on top of the stack. Our Lua modules check what
 * an author wrote before C sees it, so a field of the wrong type simply reads as absent. */
#pragma once

#include "lesson/lua/sandbox.h"

const char *table_string(lua_State *lua, const char *key, Arena *arena); /* NULL if absent. */
int64_t table_integer(lua_State *lua, const char *key, int64_t absent);
double table_number(lua_State *lua, const char *key, double absent);
bool table_boolean(lua_State *lua, const char *key);

/* Pushes the field and returns true if it is a table; else pushes nothing. */
bool table_enter(lua_State *lua, const char *key);

/* Runs its body with each item of the list in field `key` on top of the stack in turn, and `index`
 * counting from 0. The body must not break out. */
#define table_each(lua, key, index) \
    for (int index = 0; table_next_item(lua, key, index); lua_pop(lua, 1), (index)++)
bool table_next_item(lua_State *lua, const char *key, int index);
/* The string on top of the stack; "" for anything else. */
const char *top_string(lua_State *lua, Arena *arena);

void table_set_string(lua_State *lua, const char *key, const char *value);
/* Whole numbers become Lua integers, so that they print as "4" and not "4.0". */
void table_set_number(lua_State *lua, const char *key, double value);
/* Pops a value and appends it to the list in field `key`, which is made if need be. */
void table_append(lua_State *lua, const char *key);
