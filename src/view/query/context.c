/* Looks up what a scene refers to. */
#include "view/query/context.h"

#include "view/query/cpu_words.h"

/* The followed warp's launch. Without a warp, it is the latest launch to have started, or else the
 * first to come. */
static const Run *followed_run(const ViewContext *at)
{
    const Run *found = NULL;
    array_each (activity, &at->outcome->activities) {
        if (!activity->run)
            continue;
        if (at->record && activity->run->launch.id == at->record->launch)
            return activity->run;
        if (!found || activity->start <= at->now)
            found = activity->run;
    }
    return found;
}

const ViewContext *context_fill(ViewContext *at, const Scene *scene)
{
    assert(scene->history);
    at->scene = scene;
    at->system = history_system(scene->history);
    at->machine = system_options(at->system)->machine;
    at->spec = &at->machine->gpu;
    at->cpu_words = cpu_words(scene->phrases);
    at->phrases = is_cpu(at->spec) ? &at->cpu_words : scene->phrases;
    at->program = system_options(at->system)->program;
    at->script = system_options(at->system)->script;
    at->trace = history_trace(scene->history);
    at->outcome = history_outcome(scene->history);
    at->now = scene->cycle;
    at->revealed = scene->hide_outcome ? -1 : scene->cycle;
    at->is_over = at->outcome->is_complete && at->now >= at->outcome->last_cycle;
    at->is_race = scene->race.label != NULL;
    at->warp = scene_warp(scene);
    at->record = at->warp == NONE ? NULL : &at->trace->warps.items[at->warp];
    at->lane = CLAMP(scene->lane, 0, at->spec->warp_size - 1);
    at->whole_run = followed_run(at);
    at->launch = at->whole_run ? &at->whole_run->launch : NULL;
    at->run = at->launch ? system_run(at->system, at->launch->id) : NULL;
    return at;
}

const Instruction *instruction_at(const ViewContext *at, int pc)
{
    assert(pc >= 0 && pc < at->program->code.count);
    return &at->program->code.items[pc];
}

int line_at(const ViewContext *at, int pc)
{
    return pc >= 0 && pc < at->program->code.count ? instruction_at(at, pc)->span.line : 0;
}
