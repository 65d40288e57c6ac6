/* Writes what the speaker needs to know about the open step. */
#include "player/modes/notes/cue.h"

#include "platform/file.h"
#include "player/modes/lesson/beats.h"

#include <inttypes.h>

static void add_section(Text *cue, const char *format, const char *prose)
{
    if (!prose || !*prose)
        return;
    text_format(cue, format, prose);
    text_append(cue, "\n\n");
}

/* What the next press of the clicker brings, within this step; NULL if it ends the step. */
static const char *coming_text(const LessonSession *session)
{
    const Stage *stage = session->stage;
    if (session->beat < stage->pauses.count)
        return stage->pauses.items[session->beat].text;
    return session->beat < beat_last(session) ? stage->after : NULL;
}

static void describe_step(const LessonSession *session, Text *cue)
{
    const Lesson *lesson = session->lesson;
    const Phrases *phrases = session->shell->phrases;
    text_format(cue, "%d/%d  ", session->step + 1, lesson->steps.count);
    text_append_printable(cue, lesson->steps.items[session->step].title, 0);
    text_append(cue, "\n");
    if (session->stage) {
        add_section(cue, tr(phrases, "**Notes:** %s"), session->stage->notes);
        add_section(cue, tr(phrases, "**The answer:** %s"), session->stage->question.answer_text);
        add_section(cue, tr(phrases, "**Next click:** %s"), coming_text(session));
    }
    if (session->step + 1 < lesson->steps.count)
        add_section(cue, tr(phrases, "**Next step:** %s"),
                    lesson->steps.items[session->step + 1].title);
    else
        text_append(cue, tr(phrases, "This is the last step."));
}

void cue_publish(const LessonSession *session, Text *written)
{
    const PlayerOptions *options = &session->shell->options;
    if (!options->cue_path || !options->presenting)
        return;
    Text cue = {0};
    text_format(&cue, "%" PRId64 "\n", options->start_seconds);
    if (session->shell->mode == MODE_LESSON)
        describe_step(session, &cue);
    else
        text_format(&cue, "%s\n", tr(options->phrases, "No lesson is on the screen."));
    /* A failure costs only the notes, and is not worth disturbing a talk for. */
    if (!string_equal(text_string(&cue), text_string(written)))
        file_replace(options->cue_path, cue.bytes, cue.length);
    text_free(written);
    *written = cue;
}

void cue_withdraw(const PlayerOptions *options, Text *written)
{
    if (written->length > 0)
        file_replace(options->cue_path, "\n", 1);
    text_free(written);
}
