/* warpstep check: plays lessons and courses without a terminal, in each of their languages, and
 * reports whatever would embarrass their author in front of a class. */
#include "cli/check/check.h"

#include "base/po.h"
#include "cli/check/fit.h"
#include "cli/check/steps.h"
#include "cli/common/print.h"
#include "lesson/lua/machines.h"
#include "platform/data.h"
#include "platform/file.h"
#include "platform/translation.h"

enum { MAX_LISTED_UNTRANSLATED = 5 };

typedef struct {
    const Options *options;
    Diagnostics diagnostics;
    Text output;
    Arena arena;
    Map checked; /* By real path: `*.lua` names a course and its lessons too. */
    int status;
} CheckRun;

/* Returns the path of the file that may have translations, or NULL after an error. */
typedef const char *Check(CheckRun *run, const char *name, const char *language);

/* A file that is there but faulty has a place to point at: that is a failed check. */
static const char *note_unreadable(CheckRun *run)
{
    if (!array_last(&run->diagnostics.list)->path)
        run->status = EXIT_BAD_INPUT;
    return NULL;
}

/* They are appended to the translation, so those that it already holds unfilled are left out. */
static void print_entries(CheckRun *run, const char *path, const char *language,
                          const char *const *texts, int count)
{
    Phrases *phrases = phrases_beside(path, language, &run->diagnostics);
    for (int i = 0; phrases && i < count; i++)
        if (!map_get(&phrases->blanks, texts[i]))
            po_append_entry(texts[i], &run->output);
    phrases_free(phrases);
}

static void report_untranslated(CheckRun *run, const char *path, const char *language,
                                const char *const *texts, int count)
{
    if (run->options->untranslated) {
        print_entries(run, path, language, texts, count);
        return;
    }
    if (count)
        report_error(&run->diagnostics, NO_SPAN,
                     count == 1 ? MESSAGE("'%s' has %d text with no '%s' translation; "
                                          "--untranslated prints the entries to add")
                                : MESSAGE("'%s' has %d texts with no '%s' translation; "
                                          "--untranslated prints the entries to add"),
                     path, count, language);
    for (int i = 0; i < MINIMUM(count, MAX_LISTED_UNTRANSLATED); i++)
        report_note(&run->diagnostics, NO_SPAN, "not translated: %s", texts[i]);
}

static void report_fine(CheckRun *run, const char *id, const char *language, int count,
                        const char *noun)
{
    if (run->diagnostics.error_count || run->options->untranslated)
        return;
    text_append_printable(&run->output, id, 0);
    text_format(&run->output, "%s%s: %d %s%s, all fine\n", language ? " in " : "",
                language ? language : "", count, noun, count == 1 ? "" : "s");
}

/* Only a warning, since a lesson may be handed on without those that it needs. */
static void check_needs(CheckRun *run, const Lesson *lesson)
{
    char *own = path_folder(lesson->path), *bundled = data_path("lessons");
    array_each (id, &lesson->needs) {
        const char *beside = arena_format(&run->arena, "%s/%s.lua", own, *id);
        if (!path_is_inside(beside, own) &&
            !path_is_inside(arena_format(&run->arena, "%s/%s.lua", bundled, *id), bundled))
            report_warning(&run->diagnostics, lesson->span,
                           "'needs' names '%s', which is neither beside this lesson nor bundled",
                           *id);
    }
    free(bundled);
    free(own);
}

static const char *check_lesson(CheckRun *run, const char *name, const char *language)
{
    Diagnostics *diagnostics = &run->diagnostics;
    Lesson *lesson = lesson_load(name, language, diagnostics);
    if (!lesson)
        return note_unreadable(run);
    if (!language)
        check_needs(run, lesson);
    fit_check_lesson(lesson, diagnostics);
    check_steps(lesson, diagnostics);
    report_untranslated(run, lesson->path, language, lesson->untranslated.items,
                        lesson->untranslated.count);
    report_fine(run, lesson->id, language, lesson->steps.count, "step");
    const char *path = arena_string(&run->arena, lesson->path);
    lesson_free(lesson);
    return path;
}

/* Only what course.lua itself says. */
static const char *check_order(CheckRun *run, const char *path, const char *language)
{
    Course *course = course_load(path, language, &run->diagnostics);
    if (!course)
        return note_unreadable(run);
    fit_check_course(course, &run->diagnostics);
    report_untranslated(run, path, language, course->untranslated.items,
                        course->untranslated.count);
    report_fine(run, "course", language, course->lessons.count, "lesson");
    course_free(course);
    return path;
}

static const char *check_machine(CheckRun *run, const char *path, const char *language)
{
    (void)language;
    Machine machine;
    if (machine_load(path, &machine, &run->diagnostics))
        report_fine(run, path_name(path), NULL, 1, "machine");
    return NULL;
}

static void print_results(CheckRun *run)
{
    if (run->diagnostics.error_count)
        run->status = MAXIMUM(run->status, EXIT_FINDINGS);
    print_diagnostics(&run->diagnostics, run->status);
    print_text(&run->output, run->status);
}

static bool is_repeated(CheckRun *run, const char *name)
{
    char *real = path_resolve(name);
    char *key = arena_string(&run->arena, real ? real : name);
    free(real);
    bool was_checked = map_get(&run->checked, key) != NULL;
    map_put(&run->arena, &run->checked, key, key);
    return was_checked;
}

/* Without --lang: in English, and then in each language that there is a file for. */
static void check_file(CheckRun *run, Check *check, const char *name)
{
    if (is_repeated(run, name))
        return;
    const char *chosen = run->options->language;
    const char *path = check(run, name, chosen ? language_choose(chosen, &run->diagnostics) : NULL);
    bool goes_on = path && !chosen && !run->diagnostics.error_count;
    for (int i = 0; goes_on && language_at(i); i++)
        if (translation_exists(path, language_at(i)))
            check(run, name, language_at(i));
    print_results(run);
}

static void check_course(CheckRun *run, const char *name)
{
    Course *course = course_load(name, NULL, &run->diagnostics);
    if (!course) {
        note_unreadable(run);
        print_results(run);
        return;
    }
    /* Entries are appended to one file's translation, so they must be of that file alone. */
    bool has_lessons = !run->options->untranslated || path_is_folder(name);
    for (int i = 0; has_lessons && i < course->lessons.count; i++)
        check_file(run, check_lesson, course->lessons.items[i].path);
    if (course->span.source)
        check_file(run, check_order, course->span.source->path);
    course_free(course);
}

int command_check(const Options *options)
{
    CheckRun run = {.options = options};
    array_each (name, &options->operands) {
        if (name_is_course(*name))
            check_course(&run, *name);
        else
            check_file(&run, path_is_machine(*name) ? check_machine : check_lesson, *name);
    }
    arena_free(&run.arena);
    return run.status;
}
