/* Beats and their times. */
#include "player/modes/lesson/beats.h"

Cycle beat_time(const LessonSession *session, int beat)
{
    const Timeline *timeline = &session->viewer.timeline;
    if (beat == 0 || timeline->track_count == 0)
        return 0;
    const Stage *stage = session->stage;
    if (beat > stage->pauses.count)
        return timeline->playback.length;
    Cycle time = stage->pauses.items[beat - 1].cycle - timeline->tracks[0].first;
    return CLAMP(time, 0, timeline->playback.length);
}

/* The end is a beat of its own only if it has something new to say or to show. */
int beat_last(const LessonSession *session)
{
    const Stage *stage = session->stage;
    if (!stage)
        return 0;
    bool has_end =
        stage->after || stage->question.ask ||
        beat_time(session, stage->pauses.count) < session->viewer.timeline.playback.length;
    return stage->pauses.count + has_end;
}

bool beat_is_ending(const LessonSession *session)
{
    return session->beat > 0 && session->beat == beat_last(session);
}

void beat_go_to(LessonSession *session, int beat)
{
    session->beat = CLAMP(beat, 0, beat_last(session));
    timeline_go_to(&session->viewer.timeline, beat_time(session, session->beat));
}

/* Several beats may share one time; arriving there gives the first of them. */
void beat_follow_time(LessonSession *session)
{
    Cycle time = session->viewer.timeline.playback.time;
    int *beat = &session->beat;
    while (*beat > 0 && beat_time(session, *beat) > time)
        --*beat;
    while (*beat < beat_last(session) && beat_time(session, *beat) < time &&
           beat_time(session, *beat + 1) <= time)
        ++*beat;
}
