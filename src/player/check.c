/* A race leaves no trace in the pictures, and few students think of asking for the sanitizer. So it
 * runs unasked and untimed, in slices while the player is idle, and only says that there is a bug
 * to look at. It is not the run on the screen, since that needs unoptimised code. */
#include "player/state.h"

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

void check_start(Player *player)
{
    Tour *tour = &player->tour;
    const Heap *heap = system_heap(history_system(tour->history));
    bool is_small = heap_size(heap) >> 20 < MOST_HEAP_MIB &&
                    heap_snapshot_bytes(heap) >> 20 < MOST_SNAPSHOT_MIB;
    if (is_small && !reaches_outside(tour->build.system.program))
        tour->check.slices_left = MOST_SLICES;
}

void check_stop(Player *player)
{
    Check *check = &player->tour.check;
    if (check->system) {
        system_free(check->system);
        player->tour.builder.release(&check->build);
    }
    *check = (Check){0};
}

bool check_is_due(const Player *player)
{
    return player->tour.check.slices_left > 0 && !player_is_moving(player);
}

static bool build(Tour *tour)
{
    Check *check = &tour->check;
    Diagnostics diagnostics = {0};
    if (tour->builder.build(tour->builder.context, (BuildOptions){.sanitize = true}, &check->build,
                            &diagnostics)) {
        check->build.system.timed = check->build.system.may_use_files = false;
        check->build.system.max_memory_bytes = MOST_GROWTH * MOST_HEAP_MIB << 20;
        check->system = system_new(&check->build.system);
    }
    diagnostics_free(&diagnostics);
    return check->system != NULL;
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

bool check_on(Player *player)
{
    Check *check = &player->tour.check;
    if (!check->system) {
        if (!build(&player->tour))
            check_stop(player);
        return false;
    }
    bool has_ended = system_advance(check->system, NEVER, SLICE_EFFORT, NULL);
    const Finding *bug = first_bug(check->system);
    if (!bug && !has_ended && --check->slices_left > 0)
        return false;
    const char *kind = bug ? finding_kind_name(bug->kind) : NULL;
    check_stop(player);
    check->kind = kind;
    return kind != NULL;
}
