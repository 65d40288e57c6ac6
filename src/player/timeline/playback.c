/* Plans the frames of a stretch, and moves through them as time passes. */
#include "player/timeline/playback.h"

#include <math.h>

enum {
    CYCLE_MS = 250,            /* Slow enough to follow a picture that is new. */
    SMOOTH_MS = 33,            /* Frames any closer are not seen. */
    LONGEST_STRETCH_MS = 7000, /* Past this, watching turns into waiting. */
    SHORTEST_EVEN_MS = 1500,
    MOST_FRAMES = LONGEST_STRETCH_MS / SMOOTH_MS,
    SKIP_FRAMES = 4, /* A longer wait takes this many frames, so that the skip can be seen. */
};

void playback_free(Playback *playback)
{
    array_free(&playback->plan);
}

void playback_move(Playback *playback, Cycle time)
{
    playback->time = CLAMP(time, 0, playback->length);
    playback->is_playing = false;
}

static void plan_evenly(Playback *playback, Cycle from, Cycle to, int frames, Cycle wait)
{
    for (int frame = 1; frame <= frames; frame++) {
        Cycle step = (Cycle)((double)(to - from) * frame / frames);
        array_push(&playback->plan, (PlannedFrame){frame < frames ? from + step : to, wait});
    }
}

/* Returns false if the plan is full before it reaches the stop. */
static bool plan_changes(Playback *playback, Changes changes)
{
    Cycle time = playback->time;
    while (time < playback->stop && playback->plan.count < MOST_FRAMES) {
        Cycle next = changes.next(changes.context, time);
        next = CLAMP(next, time + 1, playback->stop);
        Cycle wait = next - time - 1;
        if (wait > SKIP_FRAMES) {
            plan_evenly(playback, time, next - 1, SKIP_FRAMES, wait);
            time = next - 1;
        }
        plan_evenly(playback, time, next, (int)(next - time), 0);
        time = next;
    }
    return time == playback->stop;
}

/* A stretch gets its share of the whole run's time. */
static double even_stretch_ms(const Playback *playback)
{
    double cycles = (double)(playback->stop - playback->time);
    double share = LONGEST_STRETCH_MS * cycles / (double)playback->length;
    return fmin(cycles * CYCLE_MS, fmax(share, SHORTEST_EVEN_MS));
}

void playback_play(Playback *playback, Cycle stop, Pace pace, Changes changes)
{
    playback->stop = MINIMUM(stop, playback->length);
    playback->is_playing = playback->stop > playback->time;
    playback->plan.count = playback->next_frame = playback->waited_ms = 0;
    if (!playback->is_playing)
        return;

    double factor = ldexp(1, playback->speed);
    double cycles = (double)(playback->stop - playback->time);
    double total_ms;
    if (pace != PACE_EVEN && (plan_changes(playback, changes) || pace == PACE_FOLLOW)) {
        total_ms = playback->plan.count * CYCLE_MS;
        total_ms = (pace == PACE_STORY ? fmin(total_ms, LONGEST_STRETCH_MS) : total_ms) / factor;
        cycles = playback->plan.count;
    } else {
        total_ms = (pace == PACE_EVEN ? even_stretch_ms(playback) : LONGEST_STRETCH_MS) / factor;
        playback->plan.count = 0;
        int frames = (int)fmin(cycles, ceil(total_ms / SMOOTH_MS));
        plan_evenly(playback, playback->time, playback->stop, frames, 0);
    }
    playback->frame_ms = MAXIMUM(1, (int)(total_ms / playback->plan.count));
    playback->cycles_per_second = 1000 * cycles / total_ms;
    /* A little over the usual pace is not worth telling. */
    playback->is_hurried = playback->cycles_per_second > 1.25 * factor * 1000 / CYCLE_MS;
}

bool playback_tick(Playback *playback, int elapsed_ms)
{
    if (!playback->is_playing)
        return false;
    assert(playback->next_frame < playback->plan.count);
    playback->waited_ms += elapsed_ms;
    while (playback->waited_ms >= playback->frame_ms && playback->is_playing) {
        playback->waited_ms -= playback->frame_ms;
        playback->time = playback->plan.items[playback->next_frame++].time;
        playback->is_playing = playback->next_frame < playback->plan.count;
    }
    return !playback->is_playing;
}

int playback_wait_ms(const Playback *playback)
{
    return MAXIMUM(playback->frame_ms - playback->waited_ms, SMOOTH_MS / 2);
}

Cycle playback_skipping(const Playback *playback)
{
    bool has_begun = playback->is_playing && playback->next_frame > 0;
    return has_begun ? playback->plan.items[playback->next_frame - 1].wait : 0;
}
