/* A second, hidden run of the program, within limits that keep it from being noticed. */
#include "player/modes/program/background_sanitizer.h"

#include "sanitizer/sanitizer.h"

enum {
    SLICE_EFFORT = 2000, /* Some milliseconds, so that no key has to wait. */
    MOST_SLICES = 10000, /* Some seconds; after that the processor is left alone. */
    MOST_HEAP_MIB = 64,  /* The sanitizer needs several times a program's memory. */
    MOST_GROWTH = 4,
    MOST_SNAPSHOT_MIB = 128, /* A longer history leaves no room beside it. */
};

/* Running it again unasked must change nothing outside, and without its files and its environment
 * it is another run. */
static bool reaches_outside(const Program *program)
{
    array_each (service, &program->services)
        if (string_equal(*service, "fopen") || string_equal(*service, "getenv"))
            return true;
    return false;
}

void background_start(BackgroundSanitizer *background, const ProgramBuilder *builder,
                      const System *shown)
{
    assert(!background->system);
    const Heap *heap = system_heap(shown);
    bool is_small = heap_size(heap) >> 20 < MOST_HEAP_MIB &&
                    heap_snapshot_bytes(heap) >> 20 < MOST_SNAPSHOT_MIB;
    if (is_small && !reaches_outside(system_options(shown)->program))
        *background = (BackgroundSanitizer){.builder = builder, .slices_left = MOST_SLICES};
}

void background_stop(BackgroundSanitizer *background)
{
    if (background->system) {
        system_free(background->system);
        background->builder->release(&background->build);
    }
    *background = (BackgroundSanitizer){0};
}

/* Compiling is a slice of its own. */
static bool build(BackgroundSanitizer *background)
{
    const ProgramBuilder *builder = background->builder;
    SystemOptions *options = &background->build.system;
    Diagnostics ignored = {0};
    if (builder->build(builder->context, (BuildOptions){.sanitize = true}, &background->build,
                       &ignored)) {
        options->timed = options->may_use_files = false;
        options->max_memory_bytes = MOST_GROWTH * MOST_HEAP_MIB << 20;
        background->system = system_new(options);
    }
    diagnostics_free(&ignored);
    return background->system != NULL;
}

static const Finding *first_bug(const System *system)
{
    const Sanitizer *sanitizer = system_sanitizer(system);
    for (int i = 0; i < sanitizer_finding_count(sanitizer); i++) {
        const Finding *finding = sanitizer_finding(sanitizer, i);
        if (!finding->is_note && finding->kind != FINDING_LIMIT)
            return finding;
    }
    return NULL;
}

bool background_work(BackgroundSanitizer *background)
{
    assert(background->slices_left > 0);
    if (!background->system) {
        if (!build(background))
            background_stop(background);
        return false;
    }
    bool has_ended = system_advance(background->system, NEVER, SLICE_EFFORT, NULL);
    const Finding *bug = first_bug(background->system);
    if (!bug && !has_ended && --background->slices_left > 0)
        return false;
    const char *kind = bug ? finding_kind_name(bug->kind) : NULL;
    background_stop(background);
    background->kind = kind;
    return kind != NULL;
}
