/* Reads a machine's Lua table over its base, checking each field against the tables in C. */
#include "lesson/lua/machines.h"

#include "base/suggest.h"
#include "lesson/lua/bundled.h"
#include "lesson/lua/tables.h"
#include "platform/file.h"
#include "system/description/fields.h"

#include <math.h>

/* Catches descriptions that start from each other in a circle. */
enum { MAX_BASES = 8 };

typedef struct {
    Machine *machine;
    int line;
    int depth; /* How many descriptions start from this one. */
    Sandbox *outer;
} MachineReader;

static bool load_file(const char *path, MachineReader reader, Diagnostics *diagnostics);

static const char *last_word(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

static const Field *find_field(lua_State *lua, const char *name, int line)
{
    for (const Field *field = machine_next_field(NULL); field; field = machine_next_field(field))
        if (string_equal(field->name, name))
            return field;
    Suggestion suggestion = {.typed = name};
    for (const Field *field = machine_next_field(NULL); field; field = machine_next_field(field))
        suggestion_offer(&suggestion, field->name);
    if (suggestion.best)
        sandbox_fail(lua, line, last_word(name), "a machine has no field '%s'; did you mean '%s'?",
                     name, suggestion.best);
    sandbox_fail(lua, line, last_word(name), "a machine has no field '%s'", name);
}

static double check_number(lua_State *lua, const Field *field, double value, int line)
{
    bool is_whole = field->kind != FIELD_NUMBER;
    if (value >= field->minimum && value <= field->maximum && (!is_whole || value == floor(value)))
        return value;
    sandbox_fail(lua, line, last_word(field->name),
                 is_whole ? MESSAGE("'%s' (%s) must be a whole number from %.15g to %.15g")
                          : MESSAGE("'%s' (%s) must be a number from %.15g to %.15g"),
                 field->name, field->meaning, field->minimum, field->maximum);
}

static int read_choice(lua_State *lua, const Field *field, int line)
{
    Arena *arena = &sandbox_of(lua)->arena;
    const char *wanted = "", *given = top_string(lua, arena);
    for (int i = 0; field->choices[i]; i++) {
        if (string_equal(field->choices[i], given))
            return i;
        wanted = arena_format(arena, "%s%s\"%s\"", wanted, i ? ", " : "", field->choices[i]);
    }
    sandbox_fail(lua, line, last_word(field->name), "'%s' (%s) must be one of %s", field->name,
                 field->meaning, wanted);
}

static void set_field(lua_State *lua, const Field *field, const MachineReader *reader)
{
    void *place = (char *)reader->machine + field->offset;
    double number = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
    int line = reader->line;
    switch (field->kind) {
    case FIELD_INT: *(int *)place = (int)check_number(lua, field, number, line); break;
    case FIELD_BYTES: *(uint64_t *)place = (uint64_t)check_number(lua, field, number, line); break;
    case FIELD_NUMBER: *(double *)place = check_number(lua, field, number, line); break;
    case FIELD_CHOICE: *(int *)place = read_choice(lua, field, line); break;
    case FIELD_BOOL:
        if (!lua_isboolean(lua, -1))
            sandbox_fail(lua, line, last_word(field->name), "'%s' (%s) must be true or false",
                         field->name, field->meaning);
        *(bool *)place = lua_toboolean(lua, -1);
        break;
    case FIELD_STRING:
        if (lua_type(lua, -1) != LUA_TSTRING || lua_rawlen(lua, -1) >= FIELD_STRING_BYTES)
            sandbox_fail(lua, line, last_word(field->name),
                         "'%s' (%s) must be a string of at most 127 bytes", field->name,
                         field->meaning);
        strncpy(place, lua_tostring(lua, -1), FIELD_STRING_BYTES - 1);
        break;
    }
}

static void check_whole_machine(lua_State *lua, const MachineReader *reader)
{
    for (const Field *field = machine_next_field(NULL); field; field = machine_next_field(field))
        if (field_number(field, reader->machine) < field->minimum)
            sandbox_fail(lua, reader->line, NULL,
                         "'%s' (%s) is missing: give it, or start from another machine with "
                         "base = \"h100\"",
                         field->name, field->meaning);
    const Message *problem =
        machine_contradiction(&sandbox_of(lua)->diagnostics->arena, reader->machine);
    if (problem)
        sandbox_fail(lua, reader->line, NULL, "%p", problem);
}

static void start_from(lua_State *lua, const char *name, const MachineReader *reader)
{
    Sandbox *sandbox = sandbox_of(lua);
    if (reader->depth == MAX_BASES)
        sandbox_fail(lua, reader->line, name, "these machines start from each other in a circle");

    const Machine *known = map_get(&sandbox->machines, name);
    if (known) {
        *reader->machine = *known;
        return;
    }
    const char *path = name_is_path(name)
                           ? sandbox_path(lua, name, reader->line)
                           : bundled_path_or_fail(lua, BUNDLED_GPU, name, reader->line);
    if (!load_file(path,
                   (MachineReader){
                       .machine = reader->machine, .depth = reader->depth + 1, .outer = sandbox},
                   sandbox->diagnostics))
        sandbox_abandon(lua);
    if (!name_is_path(name))
        map_put(&sandbox->arena, &sandbox->machines, arena_string(&sandbox->arena, name),
                arena_copy(&sandbox->arena, reader->machine, sizeof(Machine)));
}

/* The machine that a group started from last: several groups often name the same. */
typedef struct {
    const char *name;
    Machine machine;
} Lender;

static bool is_base_of_group(const char *name)
{
    return last_word(name) != name && string_equal(last_word(name), "base");
}

/* For `pcie = { base = "h100" }`, `name` is "pcie.base" and "h100" is on top of the stack. */
static void start_group_from(lua_State *lua, const char *name, const MachineReader *reader,
                             Lender *lender)
{
    if (lua_type(lua, -1) != LUA_TSTRING)
        sandbox_fail(lua, reader->line, "base", "'%s' must name a machine, such as \"h100\"", name);
    const char *base = top_string(lua, &sandbox_of(lua)->arena);
    if (!lender->name || !string_equal(lender->name, base))
        start_from(lua, base,
                   &(MachineReader){
                       .machine = &lender->machine, .line = reader->line, .depth = reader->depth});
    lender->name = base;
    int count = 0;
    for (const Field *field = machine_next_field(NULL); field; field = machine_next_field(field)) {
        if (strncmp(field->name, name, (size_t)(last_word(name) - name)) != 0)
            continue;
        memcpy((char *)reader->machine + field->offset, (char *)&lender->machine + field->offset,
               field_bytes(field));
        count++;
    }
    if (count == 0)
        sandbox_fail(lua, reader->line, "base", "a machine has no field '%s'", name);
}

/* Goes through the flattened fields on top of the stack: either the groups' bases, or the rest. */
static void read_fields(lua_State *lua, const MachineReader *reader, bool has_base,
                        bool wants_bases)
{
    Lender lender = {0};
    for (int i = 1; lua_rawgeti(lua, -1, i) == LUA_TTABLE; i++, lua_pop(lua, 2)) {
        const char *name = table_string(lua, "name", &sandbox_of(lua)->arena);
        lua_getfield(lua, -1, "value");
        if (is_base_of_group(name) != wants_bases)
            continue;
        if (wants_bases)
            start_group_from(lua, name, reader, &lender);
        else if (!has_base || !string_equal(name, "base"))
            set_field(lua, find_field(lua, name, reader->line), reader);
    }
    lua_pop(lua, 1);
}

static void read_description(lua_State *lua, const MachineReader *reader)
{
    Arena *arena = &sandbox_of(lua)->arena;
    if (!lua_istable(lua, -1))
        sandbox_fail(lua, reader->line, NULL,
                     "a machine is a table, such as: return { base = \"h100\", sms = 66 }");
    const char *base = table_string(lua, "base", arena);
    if (base)
        start_from(lua, base, reader);
    else
        memset(reader->machine, 0, sizeof *reader->machine);

    sandbox_require(lua, "safe");
    lua_getfield(lua, -1, "flatten");
    lua_pushvalue(lua, -3);
    lua_call(lua, 1, 1);
    /* A group's base comes first, so that the group's own fields override it. */
    read_fields(lua, reader, base, true);
    read_fields(lua, reader, base, false);
    lua_pop(lua, 2);
    check_whole_machine(lua, reader);
}

static void run_file(lua_State *lua)
{
    sandbox_require(lua, "safe");
    lua_getfield(lua, -1, "globals");
    lua_call(lua, 0, 1);
    sandbox_run_file(lua);
}

static int read_file(lua_State *lua)
{
    run_file(lua);
    read_description(lua, sandbox_of(lua)->context);
    return 0;
}

static bool load_file(const char *path, MachineReader reader, Diagnostics *diagnostics)
{
    Sandbox *sandbox = sandbox_open(path, reader.outer, diagnostics);
    bool loaded = sandbox && sandbox_protect(sandbox, read_file, &reader, diagnostics);
    sandbox_close(sandbox);
    return loaded;
}

bool machine_load(const char *name, Machine *machine, Diagnostics *diagnostics)
{
    char *path = named_path(BUNDLED_GPU, name, diagnostics);
    bool loaded = path && load_file(path, (MachineReader){.machine = machine}, diagnostics);
    free(path);
    return loaded;
}

static int demand_machine(lua_State *lua)
{
    budget_shrink(sandbox_of(lua)->budget);
    run_file(lua);
    if (!table_boolean(lua, "base") && !table_boolean(lua, "sms"))
        sandbox_abandon(lua);
    return 0;
}

bool path_is_machine(const char *path)
{
    Diagnostics ignored = {0};
    Sandbox *sandbox = path_is_file(path) ? sandbox_open(path, NULL, &ignored) : NULL;
    bool is_machine = sandbox && sandbox_protect(sandbox, demand_machine, NULL, &ignored);
    sandbox_close(sandbox);
    diagnostics_free(&ignored);
    return is_machine;
}

void machine_read(lua_State *lua, Machine *machine, int line)
{
    MachineReader reader = {.machine = machine, .line = line};
    if (lua_type(lua, -1) == LUA_TSTRING)
        start_from(lua, lua_tostring(lua, -1), &reader);
    else
        read_description(lua, &reader);
}

void machine_read_base(lua_State *lua, Machine *base, int line)
{
    const char *name =
        lua_istable(lua, -1) ? table_string(lua, "base", &sandbox_of(lua)->arena) : NULL;
    if (name)
        start_from(lua, name, &(MachineReader){.machine = base, .line = line});
    else
        machine_read(lua, base, line);
}

static void push_value(lua_State *lua, const Field *field, const Machine *machine)
{
    const void *place = (const char *)machine + field->offset;
    const char *key = last_word(field->name);
    if (field->kind == FIELD_STRING) {
        table_set_string(lua, key, place);
    } else if (field->kind == FIELD_CHOICE) {
        table_set_string(lua, key, field->choices[*(const int *)place]);
    } else if (field->kind == FIELD_BOOL) {
        lua_pushboolean(lua, *(const bool *)place);
        lua_setfield(lua, -2, key);
    } else {
        table_set_number(lua, key, field_number(field, machine));
    }
}

void machine_push(lua_State *lua, const Machine *machine)
{
    lua_newtable(lua);
    int top = lua_gettop(lua);
    for (const Field *field = machine_next_field(NULL); field; field = machine_next_field(field)) {
        for (const char *name = field->name, *dot; (dot = strchr(name, '.')); name = dot + 1) {
            char group[FIELD_STRING_BYTES] = "";
            memcpy(group, name, (size_t)(dot - name));
            luaL_getsubtable(lua, -1, group);
        }
        push_value(lua, field, machine);
        lua_settop(lua, top);
    }
}
