/* Compiles the CUDA of a recorded run, once for each variant that a lesson uses. */
#include "lesson/code.h"

#include "compiler/compiler.h"
#include "platform/file.h"
#include "platform/text_file.h"

/* Each takes about a quarter of a megabyte. */
enum { MAX_KEPT_PROGRAMS = 24 };

/* Where a long string stands in the lesson's file, so that its errors name the right line. */
static int lines_before(const Source *source, int line, const char *text)
{
    int length;
    const char *start = source_line(source, line, &length);
    bool starts_below = strncmp(start + length + (start[length] != '\0'), text, strlen(text)) == 0;
    return starts_below ? line : MAXIMUM(line - 1, 0);
}

static const char *read_code_file(lua_State *lua, const char *path, Arena *arena)
{
    Arena *passing = &staging_of(lua)->passing_arena;
    Text text = {0};
    FileProblem problem = text_file_read(path, TEXT_ANY_BYTES, &text);
    const char *code = arena_string(passing, text_string(&text));
    text_free(&text);
    if (problem.kind != FILE_IS_FINE)
        sandbox_fail(lua, 0, NULL, "%p", file_problem_message(passing, problem, path));
    return sandbox_copy(lua, arena, code);
}

/* NULL for code that stands in the lesson itself. */
static const char *read_code_path(lua_State *lua, Arena *arena)
{
    const char *file = table_string(lua, "file", arena);
    return file ? sandbox_path(lua, file, (int)table_integer(lua, "line", 0)) : NULL;
}

const char *read_code_text(lua_State *lua, Arena *arena)
{
    const char *path = read_code_path(lua, arena);
    return path ? read_code_file(lua, path, arena) : table_string(lua, "text", arena);
}

static const char *folder_of(const char *path, Arena *arena)
{
    char *folder = path_folder(path);
    const char *kept = arena_string(arena, folder);
    free(folder);
    return kept;
}

/* An edited copy lies in another folder, but needs the headers that the lesson's code includes. The
 * lesson's other files stay out of reach, since they may hold the solution. */
static void permit_headers_of(const CompileOptions *original, CompileOptions *options, Arena *arena)
{
    if (!strstr(original->text, "include"))
        return;
    Diagnostics unheard = {0};
    Program *program = compile(original, &unheard);
    for (int i = 1; program && i < program->sources.count; i++) {
        const Source *header = program->sources.items[i];
        char *real_path = header->is_system ? NULL : path_resolve(header->path);
        if (real_path)
            arena_push(arena, &options->permitted_files, arena_string(arena, real_path));
        free(real_path);
    }
    arena_push(arena, &options->include_folders, folder_of(original->path, arena));
    program_free(program);
    diagnostics_free(&unheard);
}

static void use_edited_code(lua_State *lua, CompileOptions *options, const char *path, Arena *arena)
{
    const char *const *own_headers = staging_of(lua)->options.own_headers;
    options->confine_to = folder_of(path, arena);
    options->ignores_folder = own_headers != NULL;
    for (; own_headers && *own_headers; own_headers++)
        arena_push(arena, &options->permitted_files, *own_headers);
    staging_of(lua)->blame = BLAME_EDITED_CODE;
    options->path = path;
    options->lines_before = 0;
    options->text = read_code_file(lua, path, arena);
}

/* Returns the path of the student's edited copy, if there is one. */
static const char *read_code(lua_State *lua, CompileOptions *options, Stage *stage)
{
    Arena *arena = &stage->arena;
    options->text = read_code_text(lua, arena);
    stage->code = stage->code ? stage->code : options->text;

    const char *path = read_code_path(lua, arena);
    if (path)
        options->path = path;
    else
        options->lines_before = lines_before(sandbox_of(lua)->source,
                                             (int)table_integer(lua, "line", 0), options->text);
    table_each (lua, "defines", i)
        arena_push(arena, &options->defines, top_string(lua, arena));
    return table_string(lua, "edited", arena);
}

/* No host code launches a lesson's kernels, so a template must be instantiated by its name. */
static void read_instances(lua_State *lua, CompileOptions *options, Arena *arena)
{
    table_each (lua, "commands", i) {
        const char *kernel = table_string(lua, "kernel", arena);
        bool is_new = kernel && strchr(kernel, '<');
        array_each (instance, &options->instances)
            is_new = is_new && !string_equal(*instance, kernel);
        if (is_new)
            arena_push(arena, &options->instances, kernel);
    }
}

/* All that a compilation depends on, as a key for the caches of programs. */
static const char *cache_key(const CompileOptions *options, Arena *arena)
{
    Text key = {0};
    text_format(&key, "%d %d %d %d %d %d %d\n", options->optimise, options->instrument,
                options->max_registers, options->architecture, options->warp_size,
                options->registers_per_sm, options->max_thread_registers);
    text_format(&key, "%s:%d\n", options->path, options->lines_before);
    array_each (define, &options->defines)
        text_format(&key, "-D%s\n", *define);
    array_each (instance, &options->instances)
        text_format(&key, "%s\n", *instance);
    text_append(&key, options->text);
    const char *kept = arena_string(arena, text_string(&key));
    text_free(&key);
    return kept;
}

static bool includes_own_files(const Program *program)
{
    int count = 0;
    array_each (source, &program->sources)
        count += !(*source)->is_system;
    return count > 1;
}

/* The lesson keeps a program unless it has warnings to repeat, or headers that may change. */
static Program *find_or_compile(lua_State *lua, const CompileOptions *options, const char *key)
{
    Lesson *lesson = staging_of(lua)->lesson;
    Stage *stage = staging_of(lua)->stage;
    Program *program = map_get(&lesson->programs_by_key, key);
    if (program)
        return program;
    Diagnostics *diagnostics = sandbox_of(lua)->diagnostics;
    program = compile(options, diagnostics);
    if (!program)
        sandbox_abandon(lua);
    if (lesson->programs.count == MAX_KEPT_PROGRAMS || diagnostics->list.count > 0 ||
        includes_own_files(program)) {
        arena_push(&stage->arena, &stage->own_programs, program);
    } else {
        arena_push(&lesson->arena, &lesson->programs, program);
        map_put(&lesson->arena, &lesson->programs_by_key, arena_string(&lesson->arena, key),
                program);
    }
    /* No clock may decide a student's marks, and the compiler has limits of its own. */
    if (staging_of(lua)->blame == BLAME_EDITED_CODE)
        budget_excuse_stretch(sandbox_of(lua)->budget);
    sandbox_spend(lua, 0);
    return program;
}

const Program *compile_recorded(lua_State *lua, const Machine *machine)
{
    Sandbox *sandbox = sandbox_of(lua);
    Staging *staging = staging_of(lua);
    Stage *stage = staging->stage;
    const GpuSpec *gpu = &machine->gpu;
    CompileOptions options = {
        .path = sandbox->source->path,
        .text = "",
        .confine_to = sandbox->folder,
        .optimise = table_boolean(lua, "optimise"),
        .instrument = table_boolean(lua, "sanitize") && !table_boolean(lua, "optimise"),
        .max_registers = (int)CLAMP(table_integer(lua, "max_registers", 0), 0, INT16_MAX),
        .kernels_only = true,
        .architecture = 100 * gpu->major + 10 * gpu->minor,
        .warp_size = gpu->warp_size,
        .registers_per_sm = gpu->registers_per_sm,
        .max_thread_registers = gpu->max_thread_registers,
    };
    read_instances(lua, &options, &stage->arena);
    const char *edited = NULL;
    if (table_enter(lua, "code")) {
        edited = read_code(lua, &options, stage);
        lua_pop(lua, 1);
    }
    CompileOptions original = options;
    if (edited)
        use_edited_code(lua, &options, edited, &stage->arena);

    const char *key = cache_key(&options, &stage->arena);
    Program *program = map_get(&staging->programs, key);
    if (program)
        return program;
    if (edited)
        permit_headers_of(&original, &options, &stage->arena);
    program = find_or_compile(lua, &options, key);
    arena_push(&stage->arena, &stage->programs, program);
    map_put(&stage->arena, &staging->programs, key, program);
    return program;
}
