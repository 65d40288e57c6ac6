/* Hands arbitrary bytes to the compiler, the lesson loader and the progress file. */
#include "fuzz/targets.h"

#include "base/file.h"
#include "compiler/compiler.h"
#include "lesson/lesson.h"
#include "lesson/machines.h"
#include "lesson/progress.h"

#include <stdio.h>

enum { MAX_INSTRUCTIONS = 100000, MAX_STEPS = 3 };

/* A refusal must say why. */
static void finish(Diagnostics *diagnostics, bool has_succeeded)
{
    Text text = {0};
    diagnostics_render(diagnostics, &text);
    assert(has_succeeded == (diagnostics->error_count == 0));
    assert(!strchr(text_string(&text), '\x1b'));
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
    Machine machine;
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

void fuzz_lesson(const char *folder, const uint8_t *bytes, size_t size)
{
    char *path = write_input(folder, "input.lua", bytes, size);
    Diagnostics diagnostics = {0};
    Lesson *lesson = lesson_load(path, NULL, &diagnostics);
    finish(&diagnostics, lesson);
    for (int i = 0; lesson && i < MINIMUM(lesson->steps.count, MAX_STEPS); i++) {
        int step = (int)((size + (size_t)i) % (size_t)lesson->steps.count);
        Stage *stage = lesson_stage(lesson, step, &(StageOptions){{i}}, &diagnostics);
        finish(&diagnostics, stage);
        stage_free(stage);
    }
    lesson_free(lesson);
    free(path);
}

/* Whatever the file held, what is noted next is there when it is read again. */
void fuzz_progress(const char *folder, const uint8_t *bytes, size_t size)
{
    setenv("XDG_STATE_HOME", folder, 1);
    char *state = string_format("%s/warpstep", folder);
    folder_make(state);
    free(write_input(state, "progress", bytes, size));
    free(write_input(state, "progress.copy", bytes, size / 2));
    free(state);

    Progress *progress = progress_open(NULL);
    bool is_saved =
        progress_note(progress, "fuzz", (LessonProgress){.is_finished = true, .step = 3});
    progress_free(progress);
    progress = progress_open(NULL);
    assert(!is_saved || progress_of(progress, "fuzz").is_finished);
    progress_free(progress);
}
