/* From a job to a stage on the screen. */
#include "player/modes/lesson/staging.h"

#include "player/modes/lesson/beats.h"
#include "player/timeline/selection.h"

/* About a fifth of a second: a wait that needs no explaining. */
enum { QUIET_SLICES = 8 };

bool staging_is_busy(const LessonSession *session)
{
    return session->pending.job != NULL;
}

static void end_job(LessonSession *session)
{
    PendingStage *pending = &session->pending;
    Stage *stage = stage_job_end(pending->job);
    pending->job = NULL;
    if (stage)
        diagnostics_free(&pending->diagnostics);
    else
        show_error(session->shell, &pending->diagnostics);
    pending->sequel(session, stage);
}

void staging_begin(LessonSession *session, Lesson *lesson, int step, StageOptions options,
                   StagingSequel *sequel)
{
    assert(!staging_is_busy(session));
    PendingStage *pending = &session->pending;
    *pending = (PendingStage){.lesson = lesson, .step = step, .options = options, .sequel = sequel};
    pending->job = stage_job_begin(lesson, step, &options, &pending->diagnostics);
}

void staging_redo(LessonSession *session, StageOptions options, StagingSequel *sequel)
{
    staging_begin(session, session->lesson, session->step, options, sequel);
}

void staging_work(LessonSession *session)
{
    assert(staging_is_busy(session));
    session->pending.slices++;
    if (stage_job_work(session->pending.job))
        end_job(session);
}

void staging_hurry(LessonSession *session)
{
    while (staging_is_busy(session) && session->pending.slices < QUIET_SLICES)
        staging_work(session);
}

void staging_cancel(LessonSession *session)
{
    assert(staging_is_busy(session));
    end_job(session);
}

void staging_drop(LessonSession *session)
{
    while (staging_is_busy(session))
        staging_cancel(session);
    timeline_clear(&session->viewer.timeline); /* Its tracks borrow the stage's histories. */
    stage_free(session->stage);
    session->stage = NULL;
}

static bool points_at_code(const Stage *stage)
{
    array_each (pause, &stage->pauses)
        if (pause->highlights.lines.count > 0)
            return true;
    return stage->line > 0 || stage->highlights.lines.count > 0;
}

/* A talk shows what the author chose, and the code under discussion, and no more. */
static void show_pictures(LessonSession *session)
{
    const Stage *stage = session->stage;
    PaneSet *panes = &session->viewer.panes;
    bool presenting = session->shell->options.presenting;
    panes_clear(panes);
    panes_add_from_stage(panes, &goals_pane, stage, RANK_MAIN);
    panes_add_from_stage(panes, &figure_pane, stage, RANK_WANTED);
    panes_add_from_stage(panes, &drawing_pane, stage, RANK_WANTED);
    if (stage->racer_count == 0)
        return;
    panes_add_from_stage(panes, &difference_pane, stage, RANK_WANTED);
    array_each (view, &stage->views)
        panes_add_view(panes, *view,
                       *view == stage->main_view             ? RANK_MAIN
                       : presenting && *view != &source_view ? RANK_EXTRA
                                                             : RANK_WANTED);
    /* The calls come last, so that they take no rows that a picture needs. A race has its own. */
    if (stage->racer_count == 1 && panes_step_by_event(panes))
        panes_add_view(panes, &calls_view, session_challenge(session) ? RANK_FILLER : RANK_WANTED);
    array_each (view, &stage->more_views)
        if (!presenting && !(stage->difference && *view == &source_view))
            panes_add_view(panes, *view, RANK_EXTRA);
    /* The lanes have the code beside them already, and a race has it above. */
    if (panes_step_by_event(panes) || panes_find(panes, &lanes_view) != NONE || stage->difference)
        return;
    if (presenting && points_at_code(stage))
        panes_add_view(panes, &source_view, RANK_WANTED);
    else if (!presenting || stage->question.ask)
        panes_add_view(panes, &source_view, RANK_FILLER);
}

/* The student's choice of views outlives a turn of a knob, if the new stage can fill them all. */
static bool pictures_still_suit(const LessonSession *session)
{
    array_each (content, &session->viewer.panes)
        if (!content->ops->is_in(session->stage))
            return false;
    return session->stage->racer_count > 0;
}

static void adopt_stage(LessonSession *session, Stage *stage)
{
    staging_drop(session);
    session->stage = stage;
    session->options = session->pending.options;
    /* The explanation would give the solution away. */
    if (session_challenge(session) && !stage->challenge.is_solved)
        stage->after = NULL;
    for (int i = 0; i < stage->racer_count; i++) {
        const Racer *racer = &stage->racers[i];
        timeline_add_track(&session->viewer.timeline, racer,
                           history_outcome(racer->history)->last_cycle);
    }
    clear_error(session->shell);
    session_watch_files(session);
}

static void start_afresh(LessonSession *session)
{
    const Stage *stage = session->stage;
    show_pictures(session);
    session->viewer.timeline.selection =
        (Selection){.lane = stage->lane, .line = stage->line, .activity = NONE};
    session->viewer.show_instructions = stage->show_instructions;
}

/* A solved challenge opens at its explanation, and a failed one at the cycle that shows why. At the
 * end of a run that is the picture of a wrong result, which the code must not crowd out. */
static void show_challenge_outcome(LessonSession *session)
{
    const Challenge *challenge = session_challenge(session);
    Timeline *timeline = &session->viewer.timeline;
    session->briefing = NEVER;
    session->viewer.panes.has_chosen_main = false;
    if (!challenge)
        return;
    beat_go_to(session, challenge->is_solved ? beat_last(session) : 0);
    if (challenge->is_solved) {
        session_note_progress(session, false);
        return;
    }
    if (challenge->failing_cycle != NEVER && timeline->track_count > 0) {
        timeline_go_to(timeline, challenge->failing_cycle - timeline->tracks[0].first);
        beat_follow_time(session);
    }
    if (timeline->playback.time < timeline->playback.length)
        session->briefing = timeline->playback.time;
}

bool staging_take(LessonSession *session, Stage *stage)
{
    if (!stage)
        return false;
    Timeline *timeline = &session->viewer.timeline;
    bool is_first = !session->stage, was_ending = beat_is_ending(session);
    adopt_stage(session, stage);
    if (is_first)
        start_afresh(session);
    else if (!pictures_still_suit(session))
        show_pictures(session);
    select_sm(timeline, timeline->selection.sm); /* A new history traces the first. */
    beat_go_to(session, was_ending ? beat_last(session) : session->beat);
    show_challenge_outcome(session);
    return true;
}

void staging_just_take(LessonSession *session, Stage *stage)
{
    staging_take(session, stage);
}

void staging_take_anew(LessonSession *session, Stage *stage)
{
    adopt_stage(session, stage);
    start_afresh(session);
    beat_go_to(session, session_is_asking(session) ? 0 : session->beat);
    show_challenge_outcome(session);
}
