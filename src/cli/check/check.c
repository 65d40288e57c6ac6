/* warpstep check: plays lessons and courses without a terminal, in each of their languages, and
 * reports whatever would embarrass their author in front of a class. */
#include "base/po.h"
#include "cli/check/fit.h"
#include "cli/check/steps.h"
#include "cli/commands.h"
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
} Checker;

/* Returns the path of the file that may have translations, or NULL after an error. */
typedef const char *Check(Checker *checker, const char *name, const char *language);

/* A file that is there but faulty has a place to point at: that is a failed check. */
static const char *note_unreadable(Checker *checker)
{
    if (!array_last(&checker->diagnostics.list)->path)
        checker->status = EXIT_BAD_INPUT;
    return NULL;
}

/* They are appended to the translation, so those that it already holds unfilled are left out. */
static void print_entries(Checker *checker, const char *path, const char *language,
                          const char *const *texts, int count)
{
    Phrases *phrases = phrases_beside(path, language, &checker->diagnostics);
    for (int i = 0; phrases && i < count; i++)
        if (!map_get(&phrases->blanks, texts[i]))
            po_append_entry(texts[i], &checker->output);
    phrases_free(phrases);
}

static void report_untranslated(Checker *checker, const char *path, const char *language,
                                const char *const *texts, int count)
{
    if (checker->options->untranslated) {
        print_entries(checker, path, language, texts, count);
        return;
    }
    if (count)
        report_error(
            &checker->diagnostics, NO_SPAN,
            "'%s' has %d text%s with no '%s' translation; --untranslated prints the entries to add",
            path, count, count == 1 ? "" : "s", language);
    for (int i = 0; i < MINIMUM(count, MAX_LISTED_UNTRANSLATED); i++)
        report_note(&checker->diagnostics, NO_SPAN, "not translated: %s", texts[i]);
}

static void report_fine(Checker *checker, const char *id, const char *language, int count,
                        const char *noun)
{
    if (checker->diagnostics.error_count || checker->options->untranslated)
        return;
    text_append_printable(&checker->output, id, 0);
    text_format(&checker->output, "%s%s: %d %s%s, all fine\n", language ? " in " : "",
                language ? language : "", count, noun, count == 1 ? "" : "s");
}

/* Only a warning, since a lesson may be handed on without those that it needs. */
static void check_needs(Checker *checker, const Lesson *lesson)
{
    char *own = path_folder(lesson->path), *bundled = data_path("lessons");
    array_each (id, &lesson->needs) {
        const char *beside = arena_format(&checker->arena, "%s/%s.lua", own, *id);
        if (!path_is_inside(beside, own) &&
            !path_is_inside(arena_format(&checker->arena, "%s/%s.lua", bundled, *id), bundled))
            report_warning(&checker->diagnostics, lesson->span,
                           "'needs' names '%s', which is neither beside this lesson nor bundled",
                           *id);
    }
    free(bundled);
    free(own);
}

static const char *check_lesson(Checker *checker, const char *name, const char *language)
{
    Diagnostics *diagnostics = &checker->diagnostics;
    Lesson *lesson = lesson_load(name, language, diagnostics);
    if (!lesson)
        return note_unreadable(checker);
    if (!language)
        check_needs(checker, lesson);
    fit_check_lesson(lesson, diagnostics);
    check_steps(lesson, diagnostics);
    report_untranslated(checker, lesson->path, language, lesson->untranslated.items,
                        lesson->untranslated.count);
    report_fine(checker, lesson->id, language, lesson->steps.count, "step");
    const char *path = arena_string(&checker->arena, lesson->path);
    lesson_free(lesson);
    return path;
}

/* Only what course.lua itself says. */
static const char *check_order(Checker *checker, const char *path, const char *language)
{
    Course *course = course_load(path, language, &checker->diagnostics);
    if (!course)
        return note_unreadable(checker);
    fit_check_course(course, &checker->diagnostics);
    report_untranslated(checker, path, language, course->untranslated.items,
                        course->untranslated.count);
    report_fine(checker, "course", language, course->lessons.count, "lesson");
    course_free(course);
    return path;
}

static const char *check_machine(Checker *checker, const char *path, const char *language)
{
    (void)language;
    Machine machine;
    if (machine_load(path, &machine, &checker->diagnostics))
        report_fine(checker, path_name(path), NULL, 1, "machine");
    return NULL;
}

static void print_results(Checker *checker)
{
    if (checker->diagnostics.error_count)
        checker->status = MAXIMUM(checker->status, EXIT_FINDINGS);
    print_diagnostics(&checker->diagnostics, checker->status);
    print_text(&checker->output, checker->status);
}

static bool is_repeated(Checker *checker, const char *name)
{
    char *real = realpath(name, NULL);
    char *key = arena_string(&checker->arena, real ? real : name);
    free(real);
    bool was_checked = map_get(&checker->checked, key) != NULL;
    map_put(&checker->arena, &checker->checked, key, key);
    return was_checked;
}

/* Without --lang: in English, and then in each language that there is a file for. */
static void check_file(Checker *checker, Check *check, const char *name)
{
    if (is_repeated(checker, name))
        return;
    const char *chosen = checker->options->language;
    const char *path =
        check(checker, name, chosen ? language_choose(chosen, &checker->diagnostics) : NULL);
    bool goes_on = path && !chosen && !checker->diagnostics.error_count;
    for (int i = 0; goes_on && language_at(i); i++)
        if (translation_exists(path, language_at(i)))
            check(checker, name, language_at(i));
    print_results(checker);
}

static void check_course(Checker *checker, const char *name)
{
    Course *course = course_load(name, NULL, &checker->diagnostics);
    if (!course) {
        note_unreadable(checker);
        print_results(checker);
        return;
    }
    /* Entries are appended to one file's translation, so they must be of that file alone. */
    bool has_lessons = !checker->options->untranslated || path_is_folder(name);
    for (int i = 0; has_lessons && i < course->lessons.count; i++)
        check_file(checker, check_lesson, course->lessons.items[i].path);
    if (course->span.source)
        check_file(checker, check_order, course->span.source->path);
    course_free(course);
}

int command_check(const Options *options)
{
    Checker checker = {options};
    array_each (name, &options->operands) {
        if (name_is_course(*name))
            check_course(&checker, *name);
        else
            check_file(&checker, path_is_machine(*name) ? check_machine : check_lesson, *name);
    }
    arena_free(&checker.arena);
    return checker.status;
}
