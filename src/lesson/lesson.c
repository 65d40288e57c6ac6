/* Loads a lesson's outline, and gives our Lua modules the C functions that they need. */
#include "lesson/lesson.h"

#include "lesson/clues.h"
#include "lesson/load.h"
#include "lesson/lua/bundled.h"
#include "lesson/simulate.h"
#include "platform/data.h"
#include "platform/file.h"
#include "platform/text_file.h"
#include "platform/translation.h"
#include "system/history/events.h"

#include <ctype.h>

/* A text of placeholders and signs alone needs no translation. A "|" parts the forms of a plural.
 */
static bool has_words(const char *text)
{
    bool in_placeholder = false;
    for (; *text; text++) {
        in_placeholder = *text == '{' || (in_placeholder && *text != '}');
        if ((!in_placeholder && isalpha((unsigned char)*text)) || *text == '|')
            return true;
    }
    return false;
}

/* An optional text, such as a knob's value, is often code and needs no translation. */
static const char *translate(Lesson *lesson, const char *english, bool is_optional)
{
    if (!is_optional && has_words(english) && phrases_newly_lack(lesson->translation, english))
        arena_push(&lesson->arena, &lesson->untranslated, arena_string(&lesson->arena, english));
    return tr(lesson->translation, english);
}

/* host.translate(text, is_optional?) */
static int host_translate(lua_State *lua)
{
    Lesson *lesson = staging_of(lua)->lesson;
    lua_pushstring(lua, translate(lesson, luaL_checkstring(lua, 1), lua_toboolean(lua, 2)));
    return 1;
}

/* host.phrase(text): the interface's own words, not the lesson's. */
static int host_phrase(lua_State *lua)
{
    Lesson *lesson = staging_of(lua)->lesson;
    if (!lesson->interface)
        lesson->interface = phrases_of_interface(lesson->language, sandbox_of(lua)->diagnostics);
    lua_pushstring(lua, tr(lesson->interface, luaL_checkstring(lua, 1)));
    return 1;
}

static void append_name(lua_State *lua, const char *name)
{
    char lower[FIELD_STRING_BYTES] = "";
    for (int i = 0; name[i] && i + 1 < FIELD_STRING_BYTES; i++)
        lower[i] = (char)tolower((unsigned char)name[i]);
    lua_pushstring(lua, lower);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
}

/* host.names("views" | "events" | "roles"), in the order of their numbers. */
static int host_names(lua_State *lua)
{
#define X(name) #name,
    static const char *const roles[] = { ROLES(X) };
#undef X
    const char *set = luaL_checkstring(lua, 1);
    lua_newtable(lua);
    for (int i = 0; string_equal(set, "views") && view_at(i); i++)
        append_name(lua, view_at(i)->name);
    for (int i = 0; string_equal(set, "events") && i < EVENT_KIND_COUNT; i++)
        append_name(lua, event_kind_name((EventKind)i));
    for (int i = 0; string_equal(set, "roles") && i < COUNT_OF(roles); i++)
        append_name(lua, roles[i]);
    return 1;
}

/* host.recording(name): the text of assets/hardware/NAME.tsv. */
static int host_recording(lua_State *lua)
{
    Arena *arena = &staging_of(lua)->passing_arena;
    char *path = data_path(arena_format(arena, "assets/hardware/%s.tsv", luaL_checkstring(lua, 1)));
    Text text = {0};
    FileProblem problem = text_file_read(path, TEXT_UTF8_ONLY, &text);
    const Message *why = problem.kind ? file_problem_message(arena, problem, path) : NULL;
    const char *kept = arena_string(arena, text_string(&text));
    text_free(&text);
    free(path);
    if (why)
        sandbox_fail(lua, 0, NULL, "%p", why);
    lua_pushstring(lua, kept);
    return 1;
}

void run_lesson_file(lua_State *lua, const char *kind)
{
    sandbox_require(lua, "api");
    lua_getfield(lua, -1, "accept");
    lua_getfield(lua, -2, "globals");
    lua_call(lua, 0, 1);
    sandbox_run_file(lua);
    lua_pushstring(lua, kind);
    lua_call(lua, 2, 1);
}

static const char *read_words(lua_State *lua, Lesson *lesson, const char *key)
{
    const char *english = table_string(lua, key, &lesson->arena);
    return translate(lesson, english ? english : "", false);
}

static Knob read_knob(lua_State *lua, Lesson *lesson)
{
    Arena *arena = &lesson->arena;
    Knob knob = {.name = translate(lesson, table_string(lua, "name", arena), true)};
    table_each (lua, "labels", i)
        arena_push(arena, &knob.values, translate(lesson, top_string(lua, arena), true));
    return knob;
}

static Step read_step(lua_State *lua, Lesson *lesson)
{
    static const char *const forms[] = {[STEP_SHOW] = "step",
                                        [STEP_PREDICT] = "predict",
                                        [STEP_COMPARE] = "compare",
                                        [STEP_CHALLENGE] = "challenge"};
    Step step = {.title = read_words(lua, lesson, "title")};
    step.span = (Span){lesson->sandbox->source, (int)table_integer(lua, "defined_at", 0)};
    const char *form = table_string(lua, "form", &lesson->arena);
    for (int i = 0; i < COUNT_OF(forms); i++)
        if (string_equal(form, forms[i]))
            step.kind = (StepKind)i;
    table_each (lua, "knobs", i)
        arena_push(&lesson->arena, &step.knobs, read_knob(lua, lesson));
    return step;
}

const char *find_lesson(lua_State *lua, const char *id, int line)
{
    Sandbox *sandbox = sandbox_of(lua);
    const char *file =
        string_ends_with(id, ".lua") ? id : arena_format(&sandbox->arena, "%s.lua", id);
    if (name_is_path(id) ||
        path_is_file(arena_format(&sandbox->arena, "%s/%s", sandbox->folder, file)))
        return sandbox_path(lua, file, line);
    return bundled_path_or_fail(lua, BUNDLED_LESSON, id, line);
}

static Lesson *load_file(const char *path, const char *language, Sandbox *outer, bool is_origin,
                         Diagnostics *diagnostics);

static Lesson *load_origin(lua_State *lua, Lesson *talk, const char *id, int line)
{
    if (talk->is_origin)
        sandbox_fail(lua, line, NULL, "a talk cannot take steps from another talk");
    const char *path = find_lesson(lua, id, line);
    array_each (origin, &talk->origins)
        if (string_equal((*origin)->path, path))
            return *origin;
    Lesson *origin =
        load_file(path, talk->language, talk->sandbox, true, talk->sandbox->diagnostics);
    if (!origin)
        sandbox_abandon(lua);
    arena_push(&talk->arena, &talk->origins, origin);
    return origin;
}

/* Without a number, all of the lesson's steps. */
static void borrow_steps(lua_State *lua, Lesson *talk)
{
    int line = (int)table_integer(lua, "line", 0);
    Lesson *origin = load_origin(lua, talk, table_string(lua, "name", &talk->arena), line);
    int64_t first = table_integer(lua, "step", 1);
    int64_t last = table_integer(lua, "step", origin->steps.count);
    if (first < 1 || last > origin->steps.count)
        sandbox_fail(lua, line, NULL, "'%s' has steps 1 to %d", origin->id, origin->steps.count);
    for (int index = (int)first - 1; index < last; index++) {
        Step step = origin->steps.items[index];
        step.origin = origin;
        step.origin_index = index;
        arena_push(&talk->arena, &talk->steps, step);
        arena_push(&talk->arena, &talk->outline.steps, origin->outline.steps.items[index]);
    }
}

static int read_outline(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"translate", host_translate},
                                         {"phrase", host_phrase},
                                         {"names", host_names},
                                         {"recording", host_recording},
                                         {"simulate", host_simulate},
                                         {"buffer_names", host_buffer_names},
                                         {NULL, NULL}};
    Lesson *lesson = staging_of(lua)->lesson;
    sandbox_add_host_functions(lua, functions);
    run_lesson_file(lua, "lesson");
    lesson->span = (Span){lesson->sandbox->source, (int)table_integer(lua, "defined_at", 0)};
    lesson->title = read_words(lua, lesson, "title");
    lesson->summary = read_words(lua, lesson, "summary");
    table_each (lua, "needs", i)
        arena_push(&lesson->arena, &lesson->needs, top_string(lua, &lesson->arena));
    lesson->outline = (Outline){.place = place_of_lesson(&lesson->arena, lesson->path),
                                .name = lesson->id,
                                .title = table_string(lua, "title", &lesson->arena)};
    table_each (lua, "steps", i) {
        arena_push(&lesson->arena, &lesson->steps, read_step(lua, lesson));
        arena_push(&lesson->arena, &lesson->outline.steps, read_step_clues(lua, &lesson->arena));
    }
    table_each (lua, "borrowed", i)
        borrow_steps(lua, lesson);
    outline_number_twins(&lesson->arena, &lesson->outline);
    return 0;
}

static Lesson *load_file(const char *path, const char *language, Sandbox *outer, bool is_origin,
                         Diagnostics *diagnostics)
{
    Lesson *lesson = allocate(sizeof *lesson);
    lesson->is_origin = is_origin;
    const char *name = path_name(path);
    size_t suffix = string_ends_with(name, ".lua") ? strlen(".lua") : 0;
    lesson->id = arena_substring(&lesson->arena, name, strlen(name) - suffix);
    lesson->path = arena_string(&lesson->arena, path);
    lesson->language = language ? arena_string(&lesson->arena, language) : NULL;
    lesson->sandbox = sandbox_open(path, outer, diagnostics);
    if (lesson->sandbox)
        lesson->translation = phrases_beside(path, language, diagnostics);

    Staging staging = {.lesson = lesson};
    bool loaded = lesson->sandbox && (lesson->translation || !language) &&
                  sandbox_protect(lesson->sandbox, read_outline, &staging, diagnostics);
    staging_drop_passing_run(&staging);
    if (loaded)
        return lesson;
    lesson_free(lesson);
    return NULL;
}

Lesson *lesson_load_within(Sandbox *outer, const char *path, const char *language,
                           Diagnostics *diagnostics)
{
    return load_file(path, language, outer, false, diagnostics);
}

Lesson *lesson_load(const char *name, const char *language, Diagnostics *diagnostics)
{
    char *path = named_path(BUNDLED_LESSON, name, diagnostics);
    Lesson *lesson = path ? load_file(path, language, NULL, false, diagnostics) : NULL;
    free(path);
    return lesson;
}

bool lesson_has_step(const Lesson *lesson, int step, Diagnostics *diagnostics)
{
    if (step >= lesson->steps.count)
        report_error(diagnostics, NO_SPAN, "there is no step %d: '%s' has %d", step + 1, lesson->id,
                     lesson->steps.count);
    return step < lesson->steps.count;
}

void lesson_free(Lesson *lesson)
{
    if (!lesson)
        return;
    array_each (origin, &lesson->origins)
        lesson_free(*origin);
    array_each (program, &lesson->programs)
        program_free(*program);
    sandbox_close(lesson->sandbox);
    phrases_free(lesson->interface);
    phrases_free(lesson->translation);
    arena_free(&lesson->arena);
    free(lesson);
}
