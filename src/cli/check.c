/* warpstep check: plays every step of a lesson at every setting of its knobs, without a terminal,
 * and reports whatever would embarrass its author in front of a class. */
#include "base/file.h"
#include "cli/commands.h"
#include "lesson/course.h"
#include "lesson/lesson.h"
#include "lesson/translation.h"
#include "player/player.h"

enum {
    /* Four knobs multiply quickly; past this many settings, each knob is turned on its own. */
    MAX_SETTINGS = 256,
    /* A solution must not depend on its luck with random inputs. */
    CHALLENGE_SEEDS = 2,
    MAX_LISTED_UNTRANSLATED = 5,
};

typedef struct {
    const Options *options;
    Diagnostics diagnostics;
    Text output;
    bool is_unreadable;
} Checker;

typedef struct {
    Lesson *lesson;
    int step;
    StageOptions options;
    Diagnostics *diagnostics;
    /* A pause may be left out at some settings, but not at all. Those that have stopped are empty.
     */
    ARRAY(Span) unseen_pauses;
} Setting;

static const Step *step_of(const Setting *setting)
{
    return &setting->lesson->steps.items[setting->step];
}

/* "step 3 with stride = 4", for the end of a message. */
static void note_setting(const Setting *setting)
{
    Text knobs = {0};
    const Step *step = step_of(setting);
    for (int i = 0; i < step->knobs.count; i++) {
        const Knob *knob = &step->knobs.items[i];
        text_format(&knobs, "%s %s = %s", i ? "," : " with", knob->name,
                    knob->values.items[setting->options.knobs[i]]);
    }
    report_note(setting->diagnostics, NO_SPAN, "in step %d of '%s' (%s)%s", setting->step + 1,
                setting->lesson->id, step->title, text_string(&knobs));
    text_free(&knobs);
}

static void check_challenge(const Setting *setting, const Challenge *challenge)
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
    report_error(setting->diagnostics, span, "the solution fails the goal '%s'%s%s", goal->text,
                 goal->feedback ? ": " : "", goal->feedback ? goal->feedback : "");
}

static void note_pauses(Setting *setting, const Stage *stage)
{
    for (int i = setting->unseen_pauses.count; i < stage->written_pauses.count; i++)
        array_push(&setting->unseen_pauses, stage->written_pauses.items[i]);
    array_each (pause, &stage->pauses)
        setting->unseen_pauses.items[pause->number] = NO_SPAN;
}

static void check_stage(Setting *setting, const Stage *stage)
{
    note_pauses(setting, stage);
    array_each (claim, &stage->broken_claims)
        report_error(setting->diagnostics, claim->span, "this claim does not hold: %s",
                     claim->text);
    if (step_of(setting)->kind == STEP_CHALLENGE)
        check_challenge(setting, &stage->challenge);
    const char *overflow = stage_overflow(stage);
    if (overflow)
        report_error(setting->diagnostics, step_of(setting)->span, "at 80x24, %s", overflow);
}

static bool check_setting(Setting *setting)
{
    int errors = setting->diagnostics->error_count;
    Stage *stage =
        lesson_stage(setting->lesson, setting->step, &setting->options, setting->diagnostics);
    if (stage)
        check_stage(setting, stage);
    stage_free(stage);
    if (setting->diagnostics->error_count > errors)
        note_setting(setting);
    return setting->diagnostics->error_count == errors;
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
static void check_step(Lesson *lesson, int step, Diagnostics *diagnostics)
{
    Setting setting = {lesson, step, .diagnostics = diagnostics};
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

static void report_untranslated(Checker *checker, const Lesson *lesson)
{
    if (checker->options->untranslated) {
        array_each (english, &lesson->untranslated)
            translation_append_entry(*english, &checker->output);
        return;
    }
    int count = lesson->untranslated.count;
    if (count)
        report_error(&checker->diagnostics, NO_SPAN,
                     "%s has %d text%s with no '%s' translation; --untranslated prints them all",
                     lesson->path, count, count == 1 ? "" : "s", lesson->language);
    for (int i = 0; i < MINIMUM(count, MAX_LISTED_UNTRANSLATED); i++)
        report_note(&checker->diagnostics, NO_SPAN, "not translated: %s",
                    lesson->untranslated.items[i]);
}

/* Returns the lesson's path, which the caller frees; NULL if it did not load. */
static char *check_in_language(Checker *checker, const char *name, const char *language)
{
    int errors = checker->diagnostics.error_count;
    Lesson *lesson = lesson_load(name, language, &checker->diagnostics);
    if (!lesson) {
        /* A file that exists but is faulty has a place to point at: that is a failed check. */
        checker->is_unreadable |= !array_last(&checker->diagnostics.list)->path;
        return NULL;
    }
    for (int step = 0; step < lesson->steps.count; step++)
        check_step(lesson, step, &checker->diagnostics);
    report_untranslated(checker, lesson);
    if (checker->diagnostics.error_count == errors && !checker->options->untranslated)
        text_format(&checker->output, "%s%s%s: %d step%s, all fine\n", lesson->id,
                    language ? " in " : "", language ? language : "", lesson->steps.count,
                    lesson->steps.count == 1 ? "" : "s");
    char *path = string_copy(lesson->path);
    lesson_free(lesson);
    return path;
}

/* Without --lang: in English, and then in each language that the lesson has a file for. */
static void check_lesson(Checker *checker, const char *name)
{
    const char *chosen = checker->options->language;
    int errors = checker->diagnostics.error_count;
    char *path = check_in_language(checker, name,
                                   chosen ? language_choose(chosen, &checker->diagnostics) : NULL);
    bool goes_on = path && !chosen && checker->diagnostics.error_count == errors;
    for (int i = 0; goes_on && language_at(i); i++)
        if (translation_exists(path, language_at(i)))
            free(check_in_language(checker, name, language_at(i)));
    free(path);
}

static void check_course(Checker *checker, const char *folder)
{
    Course *course = course_load(folder, NULL, &checker->diagnostics);
    for (int i = 0; course && i < course->lessons.count; i++)
        check_lesson(checker, course->lessons.items[i].path);
    course_free(course);
}

int command_check(const Options *options)
{
    Checker checker = {options};
    if (options->language)
        language_choose(options->language, &checker.diagnostics);
    if (checker.diagnostics.error_count)
        return print_diagnostics(&checker.diagnostics, EXIT_BAD_INPUT);

    int status = EXIT_FINE;
    array_each (name, &options->operands) {
        if (path_is_folder(*name))
            check_course(&checker, *name);
        else
            check_lesson(&checker, *name);
        if (checker.diagnostics.error_count)
            status = MAXIMUM(status, checker.is_unreadable ? EXIT_BAD_INPUT : EXIT_FINDINGS);
        status = print_text(&checker.output, print_diagnostics(&checker.diagnostics, status));
    }
    return status;
}
