/* An attempt must repeat the one before it as far as that has been seen from outside. So a schedule
 * changes only for a launch whose results the host has not had yet, and for earlier ones that were
 * screened and gave no suspicion. */
#include "system/streams/schedule.h"

#include "gpu/execute/screen.h"
#include "system/streams/order.h"
#include "system/streams/races.h"

#include <limits.h>

/* How much work a small program does, in warp instructions. Timing runs at a few million a second:
 * a correct program must not notice it, and a racy one can spare a second. */
enum { SMALL_WORK = 400000, SMALL_RACY_WORK = 2000000 };
/* A launch counts for much, so that a loop of thousands does not pay to time its first ones. */
enum { WORK_PER_LAUNCH = 4000, HOST_PER_WORK = 32, LEAST_WORK_PER_WARP = 4 };

enum { NEXT_LAUNCH = INT_MAX };

typedef struct Suspect {
    const Function *kernel;
    int launch; /* The first that is interleaved, or NEXT_LAUNCH. */
} Suspect;

struct Schedule {
    Screen *screen;
    int64_t timed_work;   /* Launches are timed until the run has done this much, */
    int timed_launches;   /* and only those before this one. */
    int unordered_launch; /* The first that was left to the fast driver despite a suspicion. */
    ARRAY(Suspect) suspects;
};

Schedule *schedule_new(void)
{
    return allocate(sizeof(Schedule));
}

void schedule_free(Schedule *schedule)
{
    if (!schedule)
        return;
    screen_free(schedule->screen);
    array_free(&schedule->suspects);
    free(schedule);
}

void schedule_attach(Schedule *schedule, Streams *streams)
{
    screen_free(schedule->screen);
    schedule->screen = screen_new();
    schedule->unordered_launch = INT_MAX;
    streams->schedule = schedule;
}

bool schedule_times_launches(const Streams *streams)
{
    return streams->schedule && streams->schedule->timed_work;
}

static int64_t work_done(const Streams *streams)
{
    const Hardware *hardware = streams->hardware;
    int64_t host = hardware->work.host_instructions;
    return hardware_instructions(hardware) - host + host / HOST_PER_WORK +
           ((int64_t)streams->latest_launch->id + 1) * WORK_PER_LAUNCH;
}

static bool could_fit(const Streams *streams, const Launch *launch, int64_t work)
{
    uint64_t block_warps = DIVIDE_UP(dim3_volume(launch->block), streams->machine->gpu.warp_size);
    double warps = (double)dim3_volume(launch->grid) * (double)block_warps;
    return (double)work_done(streams) + warps * LEAST_WORK_PER_WARP <= (double)work;
}

static bool has_found_race(const Streams *streams)
{
    return streams->race_detector && sanitizer_first_race(streams->race_detector);
}

static int64_t timed_work(const Streams *streams)
{
    return has_found_race(streams) ? SMALL_RACY_WORK : streams->schedule->timed_work;
}

/* The oldest launch that is running and watched, or NULL. */
static const Launch *watched_launch(const Streams *streams)
{
    const Launch *oldest = NULL;
    array_each (operation, &streams->front) {
        const Run *run = (*operation)->activity.run;
        if (run && run->launch.is_watched && (!oldest || run->launch.id < oldest->id))
            oldest = &run->launch;
    }
    return oldest;
}

/* An observer slows every launch of its GPU, so it stays only while one needs it. */
static void place_detector(Streams *streams)
{
    Hardware *hardware = streams->hardware;
    bool is_needed = watched_launch(streams);
    if (is_needed && !streams->race_detector)
        streams->race_detector =
            sanitizer_new(streams->heap, hardware->options->program, hardware->memory);
    for (int i = 0; i < streams->machine->gpu_count; i++)
        sanitizer_watch_races(is_needed ? streams->race_detector : NULL,
                              hardware->devices[i].executor);
}

static Suspect *find_suspect(Schedule *schedule, const Function *kernel)
{
    array_each (suspect, &schedule->suspects)
        if (suspect->kernel == kernel)
            return suspect;
    return NULL;
}

/* The host or another stream may use the launch's memory while it runs. */
static bool has_company(const Streams *streams)
{
    return (streams->front.count > 1 || host_due(streams) != NEVER) && streams_can_race(streams);
}

static void schedule_untimed(Streams *streams, Launch *launch)
{
    Schedule *schedule = streams->schedule;
    Suspect *suspect = find_suspect(schedule, launch->kernel);
    if (suspect && suspect->launch == NEXT_LAUNCH)
        suspect->launch = launch->id;
    if (!suspect || launch->id < suspect->launch) {
        launch->screen = schedule->screen;
        if (has_company(streams))
            screen_suspect(schedule->screen, SUSPECT_ORDER, launch);
        return;
    }
    schedule->unordered_launch = MINIMUM(schedule->unordered_launch, launch->id);
    /* A kernel that the detector has cleared is trusted from then on. */
    launch->is_watched = launch->id == suspect->launch && !has_found_race(streams);
    launch->is_interleaved = launch->is_watched || has_found_race(streams);
}

bool schedule_launch(Streams *streams, Launch *launch)
{
    Schedule *schedule = streams->schedule;
    if (!schedule)
        return false;
    streams->latest_launch = launch;
    if (launch->id < schedule->timed_launches && !could_fit(streams, launch, timed_work(streams)))
        schedule->timed_launches = launch->id;
    bool is_timed = launch->id < schedule->timed_launches;
    if (is_timed)
        launch->is_watched = true;
    else
        schedule_untimed(streams, launch);
    place_detector(streams);
    return is_timed;
}

/* Whether the program is small enough for the timed driver, and can still be given to it. */
static bool can_time(const Streams *streams, const Launch *launch, int64_t work, ReplayLimit limit)
{
    const Schedule *schedule = streams->schedule;
    if (limit == REPLAY_NEVER || work <= schedule->timed_work || work_done(streams) > work)
        return false;
    return limit == REPLAY_FREELY || launch->id <= schedule->unordered_launch;
}

static bool has_ended(const Streams *streams, const Launch *launch)
{
    return streams->runs.items[launch->id]->end <= this_cycle(streams->hardware) ||
           streams->hardware->fault.kind != FAULT_NONE;
}

static bool follow_suspicion(Streams *streams, Suspicion *suspicion, ReplayLimit limit)
{
    Schedule *schedule = streams->schedule;
    const Launch *launch = suspicion->launch;
    bool is_race = suspicion->kind == SUSPECT_RACE;
    int64_t work = is_race ? SMALL_RACY_WORK : SMALL_WORK;
    if (can_time(streams, launch, work, limit)) {
        /* Only its end tells how large a launch is, but with company it may be seen before that. */
        bool is_seen = has_company(streams) && could_fit(streams, launch, work);
        if (!is_seen && !has_ended(streams, launch))
            return false;
        schedule->timed_work = work;
        schedule->timed_launches = INT_MAX;
        schedule->suspects.count = 0;
        return true;
    }
    schedule->unordered_launch = MINIMUM(schedule->unordered_launch, launch->id);
    *suspicion = (Suspicion){.kind = SUSPECT_NOTHING};
    if (!is_race || find_suspect(schedule, launch->kernel))
        return false;
    array_push(&schedule->suspects,
               (Suspect){.kernel = launch->kernel,
                         .launch = limit == REPLAY_NEVER ? NEXT_LAUNCH : launch->id});
    return limit != REPLAY_NEVER;
}

/* A timed launch cannot be handed to the fast driver halfway, so one that proves long starts again.
 */
static bool gives_up_timing(Streams *streams, ReplayLimit limit)
{
    Schedule *schedule = streams->schedule;
    const Launch *launch = watched_launch(streams);
    if (!launch || launch->id >= schedule->timed_launches || limit == REPLAY_NEVER ||
        work_done(streams) <= timed_work(streams) * 3 / 2)
        return false;
    schedule->timed_launches = launch->id;
    return true;
}

bool schedule_review(Streams *streams, ReplayLimit limit)
{
    Schedule *schedule = streams->schedule;
    const Launch *latest = streams->latest_launch;
    /* The program is about to see an estimate, where `profile` would give it the true time. */
    if (streams->hardware->has_told_time && streams->hardware->work.fast_instructions > 0)
        screen_suspect(schedule->screen, SUSPECT_ORDER, latest);
    streams->hardware->has_told_time = false;
    Suspicion *suspicion = screen_suspicion(schedule->screen);
    return (suspicion->kind != SUSPECT_NOTHING && follow_suspicion(streams, suspicion, limit)) ||
           (schedule->timed_work && gives_up_timing(streams, limit));
}
