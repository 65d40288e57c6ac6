/* Hands arbitrary bytes to the preprocessor, the compiler, the lesson loader and the progress file.
 */
#include "fuzz/targets.h"

#include "compiler/compiler.h"
#include "compiler/preprocessor/preprocessor.h"
#include "lesson/lesson.h"
#include "lesson/lua/machines.h"
#include "lesson/progress.h"
#include "platform/file.h"
#include "player/player.h"

#include <stdio.h>

enum { MAX_INSTRUCTIONS = 100000, LONG_TICK_MS = 900 };

/* A refusal must say why. */
static void finish(Diagnostics *diagnostics, bool has_succeeded)
{
    Text text = {0};
    diagnostics_render(diagnostics, NULL, &text);
    assert(has_succeeded == (diagnostics->error_count == 0));
    assert(!strchr(text_string(&text), '\x1b'));
    array_each (diagnostic, &diagnostics->list)
        assert(!string_starts_with(message_words(&diagnostics->arena, diagnostic->message, NULL),
                                   "internal error"));
    text_free(&text);
    diagnostics_free(diagnostics);
}

static char *write_input(const char *folder, const char *name, const uint8_t *bytes, size_t size)
{
    char *path = string_format("%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        abort();
    return path;
}

static void run_briefly(const Program *program, bool is_timed)
{
    Diagnostics diagnostics = {0};
    static Machine machine;
    if (!machine.gpu_count)
        finish(&diagnostics, machine_load("classroom", &machine, &diagnostics));
    System *system = system_new(&(SystemOptions){
        .machine = &machine,
        .program = program,
        .argument_count = 1,
        .arguments = (const char *[]){"fuzz"},
        .timed = is_timed,
        .sanitize = !program->is_optimised,
        .max_instructions = MAX_INSTRUCTIONS,
    });
    system_advance(system, NEVER, MAX_INSTRUCTIONS, NULL);
    system_free(system);
}

void fuzz_preprocessor(const char *folder, const uint8_t *bytes, size_t size)
{
    char *path = write_input(folder, "input.cu", bytes, size);
    Diagnostics diagnostics = {0};
    Arena arena = {0};
    Program program = {0};
    CompileOptions options = {.path = path, .confine_to = folder};
    Preprocessor *preprocessor = preprocessor_new(&arena, &program, &options, &diagnostics);
    Tokens tokens = {0};
    finish(&diagnostics, preprocess(preprocessor, size % 2 ? SIDE_HOST : SIDE_DEVICE, &tokens));
    arena_free(&program.arena);
    arena_free(&arena);
    free(path);
}

void fuzz_compiler(const char *folder, const uint8_t *bytes, size_t size)
{
    char *path = write_input(folder, "input.cu", bytes, size);
    Diagnostics diagnostics = {0};
    CompileOptions options = {
        .path = path, .confine_to = folder, .optimise = size % 2, .verify = true};
    Program *program = compile(&options, &diagnostics);
    finish(&diagnostics, program);
    if (program && program->entry != NONE)
        run_briefly(program, size % 4 < 2);
    if (program)
        program_free(program);
    free(path);
}

static void play(Player *player, size_t variation)
{
    static const uint32_t keys[] = {' ', '1', INPUT_ENTER, ' ', INPUT_END, INPUT_LEFT, '+'};
    player_resize(player, 80 + (int)(variation % 3) * 40, 24 + (int)(variation % 3) * 12);
    for (int i = 0; i < COUNT_OF(keys); i++) {
        player_input(player, (Input){keys[i]});
        player_tick(player, LONG_TICK_MS);
        player_frame(player);
    }
}

void fuzz_lesson(const char *folder, const uint8_t *bytes, size_t size)
{
    char *path = write_input(folder, "input.lua", bytes, size);
    Diagnostics diagnostics = {0};
    Lesson *lesson = lesson_load(path, NULL, &diagnostics);
    finish(&diagnostics, lesson);
    if (lesson) {
        int step = (int)(hash_bytes(HASH_SEED, bytes, size) % (uint64_t)lesson->steps.count);
        Player *player = player_new(&(PlayerOptions){.presenting = size % 5 == 0});
        bool is_open = player_open_lesson(player, path, step, &diagnostics);
        finish(&diagnostics, is_open);
        if (is_open)
            play(player, size);
        player_free(player);
    }
    lesson_free(lesson);
    free(path);
}

/* No fuzzer would guess the checksums, behind which most of the reading lies. */
static void sign_lines(Text *out, const char *bytes, size_t size)
{
    for (const char *line = bytes, *end; (end = memchr(line, '\n', size - (size_t)(line - bytes)));
         line = end + 1) {
        const char *space = memchr(line, ' ', (size_t)(end - line));
        const char *fields = space ? space + 1 : line;
        text_format(out, "%08x ", (unsigned)hash_bytes(HASH_SEED, fields, (size_t)(end - fields)));
        text_append_bytes(out, fields, (size_t)(end + 1 - fields));
    }
}

/* Whatever the file held, what is noted next is there when it is read again. */
static void note_and_read_back(const char *folder, const Outline *outline)
{
    Progress *progress = progress_open(folder);
    progress_note(progress, outline,
                  (ProgressNews){.step = 3, .is_solved = true, .is_finished = true});
    bool is_saved = progress_take_problem(progress).kind != PROGRESS_IS_NEWER;
    progress_free(progress);
    progress = progress_open(folder);
    free(progress_work_path(progress, outline, 3, true));
    assert(!is_saved || (progress_take_problem(progress).kind == PROGRESS_IS_FINE &&
                         progress_of(progress, outline->place).is_finished &&
                         progress_is_solved(progress, outline->place, 3)));
    progress_free(progress);
}

void fuzz_progress(const char *folder, const uint8_t *bytes, size_t size)
{
    setenv("XDG_STATE_HOME", folder, 1);
    char *state = string_format("%s/warpstep", folder);
    folder_make(state);
    Text signed_lines = {0};
    text_append(&signed_lines, "warpstep progress 2\n");
    sign_lines(&signed_lines, (const char *)bytes, size);
    Diagnostics diagnostics = {0};
    Lesson *lesson = lesson_load("first-kernel", NULL, &diagnostics);
    finish(&diagnostics, lesson != NULL);
    assert(lesson);
    Outline own = lesson->outline;
    own.place = "/course/hw1.lua";
    own.name = "hw1";
    for (int pass = 0; pass < 2; pass++) {
        free(write_input(state, "progress", pass ? (const uint8_t *)signed_lines.bytes : bytes,
                         pass ? signed_lines.length : size));
        note_and_read_back(folder, &lesson->outline);
        note_and_read_back(folder, &own);
        Arena arena = {0};
        FolderListing names = folder_list(&arena, state, "");
        array_each (name, &names)
            file_remove(arena_format(&arena, "%s/%s", state, *name));
        arena_free(&arena);
    }
    lesson_free(lesson);
    text_free(&signed_lines);
    free(state);
}
