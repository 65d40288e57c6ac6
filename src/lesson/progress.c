/* Every change recognises its lesson anew under the lock, since another running copy of warpstep
 * may have seen a different version of it. docs/progress.md describes the whole. */
#include "lesson/progress.h"

#include "lesson/migration.h"
#include "lesson/progress_file.h"
#include "lesson/recognition.h"

struct Progress {
    ProgressFile file;
    const char *work_folder;
};

Progress *progress_open(const char *work_folder)
{
    Progress *progress = allocate(sizeof *progress);
    progress_file_open(&progress->file);
    progress->work_folder = arena_string(&progress->file.ledger.arena, work_folder);
    return progress;
}

void progress_free(Progress *progress)
{
    progress_file_close(&progress->file);
    free(progress);
}

/* NULL if nothing is known of the lesson. */
static LessonRecord *find_record(Progress *progress, const Outline *outline,
                                 const char *course_folder)
{
    Ledger *ledger = &progress->file.ledger;
    return migrate_lesson(ledger, recognise_lesson(ledger, outline), outline, course_folder,
                          progress->work_folder);
}

static LessonRecord *find_or_add_record(Progress *progress, const Outline *outline)
{
    LessonRecord *record = find_record(progress, outline, NULL);
    return record ? record : add_lesson_record(&progress->file.ledger, outline);
}

/* Lessons under a new name go first. Each takes its record away from its old name, before another
 * lesson that has that name and some of its steps can lay claim to it. */
static int next_to_meet(const Ledger *ledger, const Course *course, const bool *is_met)
{
    int first = NONE;
    for (int i = 0; i < course->lessons.count; i++) {
        if (!is_met[i] && !ledger_lesson_at(ledger, course->lessons.items[i].outline.place))
            return i;
        first = first == NONE && !is_met[i] ? i : first;
    }
    return first;
}

void progress_meet(Progress *progress, const Course *course)
{
    bool *is_met = allocate(sizeof *is_met * (size_t)(course->lessons.count + 1));
    progress_file_begin(&progress->file);
    for (int i; (i = next_to_meet(&progress->file.ledger, course, is_met)) != NONE;) {
        find_record(progress, &course->lessons.items[i].outline, course->folder);
        is_met[i] = true;
    }
    progress_file_end(&progress->file);
    free(is_met);
}

void progress_note(Progress *progress, const Outline *outline, ProgressNews news)
{
    assert(news.step >= 0 && news.step < outline->steps.count);
    progress_file_begin(&progress->file);
    LessonRecord *record = find_or_add_record(progress, outline);
    record->order = ledger_last_order(&progress->file.ledger) + 1;
    record->is_finished |= news.is_finished;
    record->step = news.is_finished ? 0 : news.step;
    step_record_at(record, news.step)->is_solved |= news.is_solved;
    progress_file_end(&progress->file);
}

/* The caller frees it. */
static char *unowned_file_name(const Ledger *ledger, const Outline *outline, int step)
{
    char *name = outline_work_name(outline, step), *file = string_format("%s.cu", name);
    for (int number = 2; ledger_owns_file(ledger, file); number++) {
        free(file);
        file = string_format("%s-%d.cu", name, number);
    }
    free(name);
    return file;
}

char *progress_work_path(Progress *progress, const Outline *outline, int step, bool will_write)
{
    Ledger *ledger = &progress->file.ledger;
    progress_file_begin(&progress->file);
    StepRecord *record = step_record_at(find_or_add_record(progress, outline), step);
    char *file =
        *record->file ? string_copy(record->file) : unowned_file_name(ledger, outline, step);
    char *path = string_format("%s/%s", progress->work_folder, file);
    if (!*record->file && (will_write || path_is_file(path)))
        record->file = arena_string(&ledger->arena, file);
    free(file);
    progress_file_end(&progress->file);
    return path;
}

LessonProgress progress_of(const Progress *progress, const char *place)
{
    const LessonRecord *record = ledger_lesson_at(&progress->file.ledger, place);
    if (!record)
        return (LessonProgress){0};
    LessonProgress state = {.is_started = record->order > 0,
                            .is_finished = record->is_finished,
                            .step = record->step,
                            .order = record->order};
    array_each (step, &record->steps)
        state.solved += step->is_solved && step->number != NONE;
    return state;
}

bool progress_is_solved(const Progress *progress, const char *place, int step)
{
    const LessonRecord *lesson = ledger_lesson_at(&progress->file.ledger, place);
    const StepRecord *record = lesson ? step_record_at(lesson, step) : NULL;
    return record && record->is_solved;
}

ProgressProblem progress_take_problem(Progress *progress)
{
    if (progress->file.problems.count == 0)
        return (ProgressProblem){.kind = PROGRESS_IS_FINE};
    ProgressProblem problem = progress->file.problems.items[0];
    array_remove(&progress->file.problems, 0);
    return problem;
}
