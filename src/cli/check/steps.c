/* Stages each step again and again, as a student who turns every knob would. */
#include "cli/check/steps.h"

#include "cli/check/fit.h"
#include "platform/translation.h"

enum {
    /* Four knobs multiply quickly; past this many settings, each knob is turned on its own. */
    MAX_SETTINGS = 256,
    /* A solution must not depend on its luck with random inputs. */
    CHALLENGE_SEEDS = 2,
};

/* The lesson on the smallest screen. */
typedef struct {
    Player *player;
    bool is_open;
} Preview;

typedef struct {
    Lesson *lesson;
    int step;
    StageOptions options;
    Diagnostics *diagnostics;
    Preview *preview;
    bool is_first;
    /* A pause may be left out at some settings, but not at all. One that was seen is NO_SPAN. */
    ARRAY(Span) unseen_pauses;
} KnobSetting;

static const Step *step_of(const KnobSetting *setting)
{
    return &setting->lesson->steps.items[setting->step];
}

/* Says which step and which values the errors before it are about. */
static void note_setting(const KnobSetting *setting)
{
    Text knobs = {0};
    const Step *step = step_of(setting);
    for (int i = 0; i < step->knobs.count; i++) {
        const Knob *knob = &step->knobs.items[i];
        text_format(&knobs, "%s%s = %s", i ? ", " : "", knob->name,
                    knob->values.items[setting->options.knobs[i]]);
    }
    report_note(setting->diagnostics, NO_SPAN,
                knobs.length > 0 ? MESSAGE("in step %d of '%s' (%s) with %s")
                                 : MESSAGE("in step %d of '%s' (%s)"),
                setting->step + 1, setting->lesson->id, step->title, text_string(&knobs));
    text_free(&knobs);
}

static void check_challenge(const KnobSetting *setting, const Challenge *challenge)
{
    Span span = step_of(setting)->span;
    if (!setting->options.use_solution) {
        if (challenge->is_solved)
            report_error(setting->diagnostics, span, "the starter already meets every goal");
        return;
    }
    const Goal *goal = challenge->goals.items;
    if (challenge->is_solved)
        return;
    while (goal->is_met)
        goal++;
    if (goal->feedback)
        report_error(setting->diagnostics, span, "the solution fails the goal '%s'. %s", goal->text,
                     goal->feedback);
    else
        report_error(setting->diagnostics, span, "the solution fails the goal '%s'", goal->text);
}

static void note_pauses(KnobSetting *setting, const Stage *stage)
{
    for (int i = setting->unseen_pauses.count; i < stage->written_pauses.count; i++)
        array_push(&setting->unseen_pauses, stage->written_pauses.items[i]);
    array_each (pause, &stage->pauses)
        setting->unseen_pauses.items[pause->number] = NO_SPAN;
}

/* The player is given no step that failed here: an endless one would take its time again. */
static void check_opening(const KnobSetting *setting, const Stage *stage)
{
    Preview *preview = setting->preview;
    Diagnostics already_reported = {0};
    if (preview->is_open)
        player_go_to_step(preview->player, setting->step);
    else
        preview->is_open = player_open_lesson(preview->player, setting->lesson->path, setting->step,
                                              &already_reported);
    diagnostics_free(&already_reported);
    if (!preview->is_open)
        return;
    fit_check_opening(preview->player, setting->lesson, setting->step, stage, setting->diagnostics);
    fit_check_callouts(preview->player, stage, step_of(setting)->span, setting->diagnostics);
}

static void check_stage(KnobSetting *setting, const Stage *stage)
{
    note_pauses(setting, stage);
    array_each (claim, &stage->broken_claims)
        report_error(setting->diagnostics, claim->span, "this claim does not hold: %s",
                     claim->text);
    if (step_of(setting)->kind == STEP_CHALLENGE)
        check_challenge(setting, &stage->challenge);
    fit_check_stage(stage, step_of(setting)->span, setting->diagnostics);
    if (setting->is_first)
        check_opening(setting, stage);
    setting->is_first = false;
}

/* A slip in code that several steps share would be told for each. */
static bool repeats_earlier(const Diagnostics *diagnostics, int index)
{
    const Diagnostic *news = &diagnostics->list.items[index];
    for (const Diagnostic *old = diagnostics->list.items; old < news; old++)
        if (old->line == news->line && message_equal(old->message, news->message))
            return true;
    return false;
}

static bool check_setting(KnobSetting *setting)
{
    Diagnostics *diagnostics = setting->diagnostics;
    int errors = diagnostics->error_count, told = diagnostics->list.count;
    Stage *stage = lesson_stage(setting->lesson, setting->step, &setting->options, diagnostics);
    bool is_repeat = diagnostics->list.count > told;
    for (int i = told; i < diagnostics->list.count; i++)
        is_repeat = is_repeat && repeats_earlier(diagnostics, i);
    if (is_repeat)
        diagnostics->list.count = told;
    if (stage)
        check_stage(setting, stage);
    if (diagnostics->error_count > errors && diagnostics->list.count > told)
        note_setting(setting);
    stage_free(stage);
    return diagnostics->error_count == errors;
}

static bool has_few_settings(const Step *step)
{
    int64_t count = 1;
    array_each (knob, &step->knobs)
        count = MINIMUM(count * knob->values.count, MAX_SETTINGS + 1);
    return count <= MAX_SETTINGS;
}

/* Counts through the settings like an odometer. False after the last. */
static bool next_setting(const Step *step, int knobs[MAX_KNOBS])
{
    int first = 0;
    for (int i = 0; i < step->knobs.count && !has_few_settings(step); i++)
        first = knobs[i] ? i : first;
    for (int i = first; i < step->knobs.count; i++) {
        if (++knobs[i] < step->knobs.items[i].values.count)
            return true;
        knobs[i] = 0;
    }
    return false;
}

/* Stops at a step's first faulty setting, since the others would mostly repeat it. */
static void check_step(Lesson *lesson, int step, Preview *preview, Diagnostics *diagnostics)
{
    KnobSetting setting = {.lesson = lesson,
                           .step = step,
                           .diagnostics = diagnostics,
                           .preview = preview,
                           .is_first = true};
    bool is_fine = check_setting(&setting);
    while (is_fine && next_setting(step_of(&setting), setting.options.knobs))
        is_fine = check_setting(&setting);

    array_each (span, &setting.unseen_pauses)
        if (is_fine && span->source)
            report_warning(diagnostics, *span,
                           "this pause is never shown, since its event does not happen");
    array_free(&setting.unseen_pauses);

    setting.options.use_solution = true;
    int seeds = step_of(&setting)->kind == STEP_CHALLENGE ? CHALLENGE_SEEDS : 0;
    for (; is_fine && setting.options.seed < seeds; setting.options.seed++)
        is_fine = check_setting(&setting);
}

void check_steps(Lesson *lesson, Diagnostics *diagnostics)
{
    Phrases *phrases = phrases_of_interface(lesson->language, diagnostics);
    Preview preview = {
        .player = player_new(&(PlayerOptions){.language = lesson->language, .phrases = phrases})};
    for (int step = 0; step < lesson->steps.count; step++)
        check_step(lesson, step, &preview, diagnostics);
    player_free(preview.player);
    phrases_free(phrases);
}
