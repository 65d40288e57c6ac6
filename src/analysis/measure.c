/* Gathers a run's launches, and derives the figures that every form of the report shares. */
#include "cli/profile/profile.h"

#include <math.h>

/* Launches whose times differ by less than this share are taken to do the same work. */
#define SAME_TIME 0.1

bool activity_is_measured(const Activity *activity)
{
    return activity->kind == ACTIVITY_LAUNCH && activity->run && activity->end != NEVER &&
           activity->run->end != NEVER;
}

bool activity_is_transfer(const Activity *activity)
{
    return (activity->kind == ACTIVITY_COPY || activity->kind == ACTIVITY_MIGRATION) &&
           activity->end != NEVER;
}

double activity_microseconds(const Profile *profile, const Activity *activity)
{
    return machine_microseconds(profile->machine, activity->end - activity->start);
}

/* From the blocks that were timed to all of them. */
static double scale_of(const Run *run)
{
    return share_of((double)dim3_volume(run->launch.grid), (double)run->timed_blocks);
}

static Counters all_counters(const Profile *profile, const Run *run)
{
    Counters counters = run_counters(run, profile->program);
    counters_scale(&counters, scale_of(run));
    return counters;
}

Measured measure_launch(const Profile *profile, const Activity *activity)
{
    const Run *run = activity->run;
    double microseconds = machine_microseconds(profile->machine, activity->end - activity->moving);
    return (Measured){
        .number = run->launch.id + 1,
        .activity = activity,
        .run = run,
        .counters = all_counters(profile, run),
        .microseconds = microseconds,
        .repeats = 1,
        .total_microseconds = microseconds,
    };
}

static bool repeats(const Measured *first, const Measured *later)
{
    const Launch *a = &first->run->launch, *b = &later->run->launch;
    return a->kernel == b->kernel && a->span.line == b->span.line &&
           a->span.source == b->span.source && !memcmp(&a->grid, &b->grid, sizeof a->grid) &&
           !memcmp(&a->block, &b->block, sizeof a->block) &&
           global_sectors(&first->counters) == global_sectors(&later->counters) &&
           shared_wavefronts(&first->counters) == shared_wavefronts(&later->counters) &&
           fabs(later->microseconds - first->microseconds) <= SAME_TIME * first->microseconds;
}

static void add_launch(Profile *profile, Measured launch)
{
    /* A loop's earlier turns lie close by; looking further would take quadratic time. */
    enum { FURTHEST_REPEAT = 64 };
    int count = profile->launches.count;
    for (int i = count - 1; i >= MAXIMUM(count - FURTHEST_REPEAT, 0); i--) {
        Measured *first = &profile->launches.items[i];
        if (repeats(first, &launch)) {
            first->repeats++;
            first->total_microseconds += launch.microseconds;
            return;
        }
    }
    arena_push(&profile->arena, &profile->launches, launch);
}

void profile_measure(Profile *profile, const System *system)
{
    const SystemOptions *options = system_options(system);
    *profile = (Profile){
        .system = system,
        .machine = options->machine,
        .spec = &options->machine->gpu,
        .program = options->program,
    };
    for (int i = 0; i < system_activity_count(system); i++)
        if (activity_is_measured(system_activity(system, i)))
            add_launch(profile, measure_launch(profile, system_activity(system, i)));
}

static int compare_lines(const void *first, const void *second)
{
    const LineCost *a = first, *b = second;
    return a->source == b->source ? a->line - b->line : strcmp(a->source->path, b->source->path);
}

void sort_lines(LineCosts *lines)
{
    if (lines->count)
        qsort(lines->items, (size_t)lines->count, sizeof(LineCost), compare_lines);
}

typedef struct {
    const Program *program;
    bool by_operation;
    LineCosts lines;
} Gathering;

static const char *access_text(const Program *program, const Instruction *instruction)
{
    return instruction->site == NONE ? "" : program->sites.items[instruction->site].text;
}

static bool belongs_to(const Gathering *gathering, const LineCost *line,
                       const Instruction *instruction)
{
    if (line->line != instruction->span.line || line->source != instruction->span.source)
        return false;
    return !gathering->by_operation ||
           (line->instruction->op == instruction->op &&
            string_equal(access_text(gathering->program, line->instruction),
                         access_text(gathering->program, instruction)));
}

static void add_to_line(void *context, const Instruction *instruction, const Counters *counters)
{
    Gathering *gathering = context;
    LineCosts *lines = &gathering->lines;
    Span span = instruction->span;
    if (!span.source)
        return;
    int place = lines->count - 1;
    while (place >= 0 && !belongs_to(gathering, &lines->items[place], instruction))
        place--;
    if (place < 0)
        array_push(lines, (LineCost){span.source, span.line, *counters, instruction});
    else
        counters_add(&lines->items[place].counters, counters);
}

static LineCosts gather(const Profile *profile, const Run *run, bool by_operation)
{
    Gathering gathering = {profile->program, by_operation};
    run_each_instruction(run, profile->program, add_to_line, &gathering);
    array_each (line, &gathering.lines)
        counters_scale(&line->counters, scale_of(run));
    return gathering.lines;
}

LineCosts measure_lines(const Profile *profile, const Run *run)
{
    LineCosts lines = gather(profile, run, false);
    sort_lines(&lines);
    return lines;
}

LineCosts measure_operations(const Profile *profile, const Run *run)
{
    return gather(profile, run, true);
}

double line_share(const Measured *launch, const LineCost *line)
{
    const Counters *own = &line->counters, *all = &launch->counters;
    return share_of((double)(counters_warp_cycles(own) - own->stalls[STALL_FETCH]),
                    (double)(counters_warp_cycles(all) - all->stalls[STALL_FETCH]));
}

double share_of(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}

double theoretical_occupancy(const Profile *profile, const Run *run)
{
    return share_of(run->occupancy.warps_per_sm, profile->spec->max_warps_per_sm);
}

double achieved_occupancy(const Profile *profile, const Run *run)
{
    return share_of((double)run->warp_cycles * scale_of(run),
                    (double)run->cycles * run->sms_used * profile->spec->max_warps_per_sm);
}

double waves_of(const Profile *profile, const Run *run)
{
    return share_of((double)dim3_volume(run->launch.grid),
                    run->occupancy.blocks_per_sm * profile->spec->sms);
}

double dram_bytes(const Counters *counters)
{
    return (double)(counters->dram_read_bytes + counters->dram_write_bytes);
}

double peak_flops(const GpuSpec *spec)
{
    return 2.0 * spec->units[UNIT_FP32].lanes * spec->sms;
}

int64_t global_sectors(const Counters *counters)
{
    return counters->global_load_sectors + counters->global_store_sectors;
}

int64_t ideal_global_sectors(const Counters *counters)
{
    return counters->global_load_ideal_sectors + counters->global_store_ideal_sectors;
}

int64_t shared_wavefronts(const Counters *counters)
{
    return counters->shared_load_wavefronts + counters->shared_store_wavefronts;
}

int64_t ideal_shared_wavefronts(const Counters *counters)
{
    return shared_wavefronts(counters) - counters->shared_bank_conflicts;
}

int64_t shared_requests(const Counters *counters)
{
    return counters->shared_load_requests + counters->shared_store_requests;
}

double active_lanes(const Counters *counters)
{
    return share_of((double)counters->lane_instructions, (double)counters->instructions);
}

const char *direction_key(Direction direction)
{
    static const char *const keys[] = {"to_device", "to_host", "on_device", "peer"};
    return keys[direction];
}
