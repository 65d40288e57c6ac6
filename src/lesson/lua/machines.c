/* Reads a machine's Lua table over its base, checking each field against the tables in C. */
#include "lesson/lua/machines.h"

#include "base/suggest.h"
#include "lesson/bundled.h"
#include "lesson/lua/tables.h"
#include "platform/file.h"

#include <math.h>

/* Catches descriptions that start from each other in a circle. */
enum { MAX_BASES = 8 };

_Static_assert(offsetof(Machine, gpu) == 0, "both field tables give offsets into a Machine");

typedef struct {
    Machine *machine;
    int line;
    int depth; /* How many descriptions start from this one. */
    Sandbox *outer;
} Reading;

static bool load_file(const char *path, Reading reading, Diagnostics *diagnostics);

/* The GPU's fields, then the rest of the machine's; NULL at the end. */
static const Field *next_field(const Field *field)
{
    if (!field)
        return gpu_spec_fields;
    if (field[1].name)
        return field + 1;
    const Field *last_of_gpu = gpu_spec_fields;
    while (last_of_gpu[1].name)
        last_of_gpu++;
    return field == last_of_gpu ? machine_fields : NULL;
}

static const char *last_word(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

static const Field *find_field(lua_State *lua, const char *name, int line)
{
    for (const Field *field = next_field(NULL); field; field = next_field(field))
        if (string_equal(field->name, name))
            return field;
    Suggestion suggestion = {.typed = name};
    for (const Field *field = next_field(NULL); field; field = next_field(field))
        suggestion_offer(&suggestion, field->name);
    if (suggestion.best)
        sandbox_fail(lua, line, last_word(name), "a machine has no field '%s'; did you mean '%s'?",
                     name, suggestion.best);
    sandbox_fail(lua, line, last_word(name), "a machine has no field '%s'", name);
}

static _Noreturn void refuse(lua_State *lua, const Field *field, int line, const char *wanted)
{
    sandbox_fail(lua, line, last_word(field->name), "'%s' (%s) must be %s", field->name,
                 field->meaning, wanted);
}

static double check_number(lua_State *lua, const Field *field, double value, int line)
{
    bool is_whole = field->kind != FIELD_NUMBER;
    if (value >= field->minimum && value <= field->maximum && (!is_whole || value == floor(value)))
        return value;
    refuse(lua, field, line,
           arena_format(&sandbox_of(lua)->arena, "a %snumber from %.15g to %.15g",
                        is_whole ? "whole " : "", field->minimum, field->maximum));
}

static int read_choice(lua_State *lua, const Field *field, int line)
{
    Arena *arena = &sandbox_of(lua)->arena;
    const char *wanted = "one of", *given = top_string(lua, arena);
    for (int i = 0; field->choices[i]; i++) {
        if (string_equal(field->choices[i], given))
            return i;
        wanted = arena_format(arena, "%s%s \"%s\"", wanted, i ? "," : "", field->choices[i]);
    }
    refuse(lua, field, line, wanted);
}

static void set_field(lua_State *lua, const Field *field, const Reading *reading)
{
    void *place = (char *)reading->machine + field->offset;
    double number = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
    int line = reading->line;
    switch (field->kind) {
    case FIELD_INT: *(int *)place = (int)check_number(lua, field, number, line); break;
    case FIELD_BYTES: *(uint64_t *)place = (uint64_t)check_number(lua, field, number, line); break;
    case FIELD_NUMBER: *(double *)place = check_number(lua, field, number, line); break;
    case FIELD_CHOICE: *(int *)place = read_choice(lua, field, line); break;
    case FIELD_BOOL:
        if (!lua_isboolean(lua, -1))
            refuse(lua, field, line, "true or false");
        *(bool *)place = lua_toboolean(lua, -1);
        break;
    case FIELD_STRING:
        if (lua_type(lua, -1) != LUA_TSTRING || lua_rawlen(lua, -1) >= FIELD_STRING_BYTES)
            refuse(lua, field, line, "a string of at most 127 bytes");
        strncpy(place, lua_tostring(lua, -1), FIELD_STRING_BYTES - 1);
        break;
    }
}

/* NAN for a field that holds no number. */
static double field_number(const Field *field, const Machine *machine)
{
    const void *place = (const char *)machine + field->offset;
    switch (field->kind) {
    case FIELD_INT: return *(const int *)place;
    case FIELD_BYTES: return (double)*(const uint64_t *)place;
    case FIELD_NUMBER: return *(const double *)place;
    default: return NAN;
    }
}

static void check_whole_machine(lua_State *lua, const Reading *reading)
{
    for (const Field *field = next_field(NULL); field; field = next_field(field))
        if (field_number(field, reading->machine) < field->minimum)
            sandbox_fail(lua, reading->line, NULL,
                         "'%s' (%s) is missing: give it, or start from another machine with "
                         "base = \"h100\"",
                         field->name, field->meaning);
    const char *problem = machine_problem(reading->machine);
    if (problem)
        sandbox_fail(lua, reading->line, NULL, "%s", problem);
}

static void start_from(lua_State *lua, const char *name, const Reading *reading)
{
    Sandbox *sandbox = sandbox_of(lua);
    if (reading->depth == MAX_BASES)
        sandbox_fail(lua, reading->line, name, "these machines start from each other in a circle");

    const Machine *known = map_get(&sandbox->machines, name);
    if (known) {
        *reading->machine = *known;
        return;
    }
    const char *path = name_is_path(name) ? sandbox_path(lua, name, reading->line)
                                          : bundled_path_or_fail(lua, "assets/gpus", "machine",
                                                                 name, reading->line);
    if (!load_file(path, (Reading){reading->machine, 0, reading->depth + 1, sandbox},
                   sandbox->diagnostics))
        sandbox_abandon(lua);
    if (!name_is_path(name))
        map_put(&sandbox->arena, &sandbox->machines, arena_string(&sandbox->arena, name),
                arena_copy(&sandbox->arena, reading->machine, sizeof(Machine)));
}

static size_t field_bytes(const Field *field)
{
    static const size_t sizes[] = {
        [FIELD_INT] = sizeof(int),       [FIELD_BYTES] = sizeof(uint64_t),
        [FIELD_NUMBER] = sizeof(double), [FIELD_BOOL] = sizeof(bool),
        [FIELD_CHOICE] = sizeof(int),    [FIELD_STRING] = FIELD_STRING_BYTES,
    };
    return sizes[field->kind];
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
static void start_group_from(lua_State *lua, const char *name, const Reading *reading,
                             Lender *lender)
{
    if (lua_type(lua, -1) != LUA_TSTRING)
        sandbox_fail(lua, reading->line, "base", "'%s' must name a machine, such as \"h100\"",
                     name);
    const char *base = top_string(lua, &sandbox_of(lua)->arena);
    if (!lender->name || !string_equal(lender->name, base))
        start_from(lua, base, &(Reading){&lender->machine, reading->line, reading->depth});
    lender->name = base;
    int count = 0;
    for (const Field *field = next_field(NULL); field; field = next_field(field)) {
        if (strncmp(field->name, name, (size_t)(last_word(name) - name)) != 0)
            continue;
        memcpy((char *)reading->machine + field->offset, (char *)&lender->machine + field->offset,
               field_bytes(field));
        count++;
    }
    if (count == 0)
        sandbox_fail(lua, reading->line, "base", "a machine has no field '%s'", name);
}

/* Goes through the flattened fields on top of the stack: either the groups' bases, or the rest. */
static void read_fields(lua_State *lua, const Reading *reading, bool has_base, bool wants_bases)
{
    Lender lender = {0};
    for (int i = 1; lua_rawgeti(lua, -1, i) == LUA_TTABLE; i++, lua_pop(lua, 2)) {
        const char *name = table_string(lua, "name", &sandbox_of(lua)->arena);
        lua_getfield(lua, -1, "value");
        if (is_base_of_group(name) != wants_bases)
            continue;
        if (wants_bases)
            start_group_from(lua, name, reading, &lender);
        else if (!has_base || !string_equal(name, "base"))
            set_field(lua, find_field(lua, name, reading->line), reading);
    }
    lua_pop(lua, 1);
}

static void read_description(lua_State *lua, const Reading *reading)
{
    Arena *arena = &sandbox_of(lua)->arena;
    if (!lua_istable(lua, -1))
        sandbox_fail(lua, reading->line, NULL,
                     "a machine is a table, such as: return { base = \"h100\", sms = 66 }");
    const char *base = table_string(lua, "base", arena);
    if (base)
        start_from(lua, base, reading);
    else
        memset(reading->machine, 0, sizeof *reading->machine);

    sandbox_require(lua, "safe");
    lua_getfield(lua, -1, "flatten");
    lua_pushvalue(lua, -3);
    lua_call(lua, 1, 1);
    read_fields(lua, reading, base, true);
    read_fields(lua, reading, base, false);
    lua_pop(lua, 2);
    check_whole_machine(lua, reading);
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

static bool load_file(const char *path, Reading reading, Diagnostics *diagnostics)
{
    Sandbox *sandbox = sandbox_open(path, reading.outer, diagnostics);
    bool loaded = sandbox && sandbox_protect(sandbox, read_file, &reading, diagnostics);
    sandbox_close(sandbox);
    return loaded;
}

bool machine_load(const char *name, Machine *machine, Diagnostics *diagnostics)
{
    char *path = named_path("assets/gpus", "GPU", name, diagnostics);
    bool loaded = path && load_file(path, (Reading){machine}, diagnostics);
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
    Reading reading = {machine, line};
    if (lua_type(lua, -1) == LUA_TSTRING)
        start_from(lua, lua_tostring(lua, -1), &reading);
    else
        read_description(lua, &reading);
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
    for (const Field *field = next_field(NULL); field; field = next_field(field)) {
        for (const char *name = field->name, *dot; (dot = strchr(name, '.')); name = dot + 1) {
            char group[FIELD_STRING_BYTES] = "";
            memcpy(group, name, (size_t)(dot - name));
            luaL_getsubtable(lua, -1, group);
        }
        push_value(lua, field, machine);
        lua_settop(lua, top);
    }
}
