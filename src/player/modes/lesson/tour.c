/* Stages the untried values in turn, and drops those that would only repeat what has been read. */
#include "player/modes/lesson/tour.h"

#include "player/modes/lesson/beats.h"
#include "player/modes/lesson/knobs.h"
#include "player/modes/lesson/staging.h"
#include "player/modes/lesson/steps.h"

static Wording wording_of_beat(const Stage *stage, int beat)
{
    return beat == 0                     ? stage->text_wording
           : beat <= stage->pauses.count ? stage->pauses.items[beat - 1].wording
                                         : stage->after_wording;
}

/* Settings and wordings share the list, since both are only ever looked up. */
static uint64_t hash_of_setting(const StageOptions *options)
{
    return hash_bytes(HASH_SEED, options->knobs, sizeof options->knobs);
}

static bool has_met(const KnobTour *tour, uint64_t hash)
{
    array_each (met, &tour->met)
        if (*met == hash)
            return true;
    return false;
}

static void meet(KnobTour *tour, uint64_t hash)
{
    if (!has_met(tour, hash))
        array_push(&tour->met, hash);
}

void tour_note_beat(LessonSession *session)
{
    if (!session->stage)
        return;
    meet(&session->tour, hash_of_setting(&session->options));
    meet(&session->tour, wording_of_beat(session->stage, session->beat).hash);
}

static bool invites_turning(const Stage *stage)
{
    for (int beat = 0; beat <= stage->pauses.count + 1; beat++)
        if (wording_of_beat(stage, beat).asks_to_turn)
            return true;
    return false;
}

/* Returns the knob that differs from its first value there, or NONE if none is left. */
static int next_setting(const LessonSession *session, StageOptions *options)
{
    const Step *step = session_step(session);
    for (int knob = 0; knob < step->knobs.count; knob++) {
        for (int value = 1; value < step->knobs.items[knob].values.count; value++) {
            *options = (StageOptions){0};
            options->knobs[knob] = value;
            if (!has_met(&session->tour, hash_of_setting(options)))
                return knob;
        }
    }
    return NONE;
}

bool tour_may_go_on(const LessonSession *session)
{
    const Stage *stage = session->stage;
    /* A student who has changed the code is exploring, and the words are not about that code. */
    if (!stage || session->options.edited_code || session->options.flip_optimiser ||
        session_challenge(session))
        return false;
    return (stage->has_varying_words || invites_turning(stage)) &&
           next_setting(session, &(StageOptions){0}) != NONE;
}

static int first_new_beat(const KnobTour *tour, const Stage *stage)
{
    for (int beat = 0; beat <= stage->pauses.count + 1; beat++) {
        uint64_t hash = wording_of_beat(stage, beat).hash;
        if (hash != 0 && !has_met(tour, hash))
            return beat;
    }
    return NONE;
}

static void take_candidate(LessonSession *session, Stage *stage)
{
    if (!stage)
        return;
    KnobTour *tour = &session->tour;
    int beat = first_new_beat(tour, stage);
    if (beat == NONE && !invites_turning(session->stage)) {
        meet(tour, hash_of_setting(&session->pending.options));
        stage_free(stage);
        tour_go_on(session);
        return;
    }
    TourStop stop = {.before = session->options, .met_before = tour->met.count};
    session->knob = next_setting(session, &(StageOptions){0});
    knob_take_stage(session, stage);
    beat_go_to(session, beat == NONE ? beat_last(session) : beat);
    stop.first_beat = session->beat;
    stop.setting = hash_of_setting(&session->options);
    array_push(&tour->stops, stop);
}

void tour_go_on(LessonSession *session)
{
    StageOptions options;
    if (tour_may_go_on(session) && next_setting(session, &options) != NONE)
        staging_redo(session, options, take_candidate);
    else
        step_go_to(session, session->step + 1);
}

static void take_earlier(LessonSession *session, Stage *stage)
{
    if (!stage)
        return;
    KnobTour *tour = &session->tour;
    /* What was read here is forgotten, so that Space leads here again. */
    tour->met.count = tour->stops.items[--tour->stops.count].met_before;
    knob_take_stage(session, stage);
    beat_go_to(session, beat_last(session));
}

bool tour_go_back(LessonSession *session)
{
    const KnobTour *tour = &session->tour;
    const TourStop *stop = tour->stops.count > 0 ? array_last(&tour->stops) : NULL;
    if (!stop || session->beat > stop->first_beat || session->options.edited_code ||
        stop->setting != hash_of_setting(&session->options))
        return false;
    staging_redo(session, stop->before, take_earlier);
    return true;
}
