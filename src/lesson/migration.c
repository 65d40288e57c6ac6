/* Format 1 knew a lesson by its file's name and a step by its number, so what it kept may be
 * another lesson's. The kernels that an answer defines are the evidence. Answers keep their files'
 * names. */
#include "lesson/migration.h"

#include "lesson/lesson.h"
#include "lesson/matching.h"
#include "lesson/recognition.h"
#include "platform/data.h"
#include "platform/file.h"
#include "platform/text_file.h"

/* A line for each step that the bundled lessons had then: LESSON, KERNELS and TITLE. */
#define BUNDLED_STEPS "assets/format-1-steps.tsv"

enum { STARRED_STEPS = 64 };

typedef struct {
    int number; /* Of the step, then. */
    const char *file, *path, *kernels;
} Answer;

typedef struct {
    Arena arena;
    Ledger *ledger;
    const Outline *outline;
    Outline then; /* As far as we know: only for a bundled lesson is it not today's. */
    ARRAY(Answer) answers;
    ARRAY(OldRecord *) own;
} Migration;

static Outline bundled_outline_then(Arena *arena, const char *name)
{
    Outline then = {.place = name, .name = name, .title = ""};
    char *path = data_path(BUNDLED_STEPS);
    const char *start = arena_format(arena, "\n%s\t", name);
    Text text = {0};
    text_file_read(path, TEXT_UTF8_ONLY, &text);
    for (const char *at = text_string(&text); (at = strstr(at, start));) {
        at += strlen(start);
        const char *kernels = arena_substring(arena, at, strcspn(at, "\t"));
        at += strlen(kernels) + (at[strlen(kernels)] == '\t');
        arena_push(arena, &then.steps,
                   (StepClues){.is_challenge = *kernels,
                               .id = "",
                               .title = arena_substring(arena, at, strcspn(at, "\n")),
                               .kernels = kernels});
    }
    outline_number_twins(arena, &then);
    text_free(&text);
    free(path);
    return then;
}

static void list_answers(Migration *migration, const char *work_folder)
{
    Arena *arena = &migration->arena;
    const char *start = arena_format(arena, "%s-", migration->outline->name);
    FolderListing files = folder_list(arena, work_folder, ".cu");
    array_each (file, &files) {
        long number =
            string_starts_with(*file, start) ? strtol(*file + strlen(start), NULL, 10) : 0;
        if (number < 1 || number > INT16_MAX ||
            !string_equal(*file, arena_format(arena, "%s%ld.cu", start, number)))
            continue;
        const char *path = arena_format(arena, "%s/%s", work_folder, *file);
        Text code = {0};
        if (path_is_file(path))
            text_file_read(path, TEXT_ANY_BYTES, &code);
        arena_push(arena, &migration->answers,
                   (Answer){.number = (int)number - 1,
                            .file = *file,
                            .path = path,
                            .kernels = kernel_names(arena, text_string(&code))});
        text_free(&code);
    }
}

static const Answer *answer_at(const Migration *migration, int number)
{
    array_each (answer, &migration->answers)
        if (answer->number == number)
            return answer;
    return NULL;
}

static bool has_star(const OldRecord *old, int number)
{
    return number < STARRED_STEPS && old->solved >> number & 1;
}

static bool is_challenge(const Migration *migration, int number)
{
    const Outline *then = &migration->then;
    return number < then->steps.count && then->steps.items[number].is_challenge;
}

/* Whether it defines one of the starter's kernels. */
static bool suits(Migration *migration, const Answer *answer, int number)
{
    if (!is_challenge(migration, number))
        return false;
    const char *defined = arena_format(&migration->arena, " %s", answer->kernels);
    const char *wanted = migration->then.steps.items[number].kernels;
    for (int length; *wanted; wanted += length + (wanted[length] == ' ')) {
        length = (int)strcspn(wanted, " ");
        if (strstr(defined, arena_format(&migration->arena, " %.*s ", length, wanted)))
            return true;
    }
    return false;
}

/* The challenge that an answer is for: the one at its number, or else the only one that it suits,
 * since the lesson may have been reordered. NONE if there is none. */
static int challenge_of(Migration *migration, const Answer *answer)
{
    int number = answer->number, found = NONE, count = 0;
    if (suits(migration, answer, number) ||
        (is_challenge(migration, number) &&
         (!*answer->kernels || !*migration->then.steps.items[number].kernels)))
        return number;
    if (place_is_bundled(migration->outline->place))
        return NONE;
    for (int i = 0; i < migration->then.steps.count; i++) {
        if (suits(migration, answer, i)) {
            found = i;
            count++;
        }
    }
    return count == 1 ? found : NONE;
}

/* NONE unless the lesson has just one. */
static int only_challenge(const Migration *migration)
{
    int found = NONE, count = 0;
    for (int i = 0; i < migration->then.steps.count; i++) {
        found = is_challenge(migration, i) ? i : found;
        count += is_challenge(migration, i);
    }
    return count == 1 ? found : NONE;
}

/* A star follows its answer. In a course's own file it is this lesson's even if the answer is not,
 * for another course may have written over that. */
static int starred_challenge(Migration *migration, const OldRecord *old, int number)
{
    const Answer *answer = answer_at(migration, number);
    if (!answer)
        return is_challenge(migration, number) ? number : only_challenge(migration);
    int challenge = challenge_of(migration, answer);
    return challenge == NONE && old->course && is_challenge(migration, number) ? number : challenge;
}

/* All lessons that were opened alone shared one file with the bundled ones. */
static bool may_be_own(Migration *migration, const OldRecord *old)
{
    if (place_is_bundled(migration->outline->place))
        return true;
    if (bundled_outline_then(&migration->arena, old->name).steps.count > 0)
        return false;
    for (int number = 0; number < STARRED_STEPS; number++)
        if (has_star(old, number) && starred_challenge(migration, old, number) == NONE)
            return false;
    return old->step < migration->then.steps.count;
}

static uint32_t course_hash(const char *folder)
{
    char *real = folder ? path_resolve(folder) : NULL;
    uint32_t hash = real ? ledger_checksum(real) : 0;
    free(real);
    return hash;
}

static void list_own_records(Migration *migration, const char *course_folder, bool is_first_visit)
{
    const Outline *outline = migration->outline;
    char *folder = place_is_bundled(outline->place) ? NULL : path_folder(outline->place);
    uint32_t beside = course_hash(folder), through = course_hash(course_folder);
    free(folder);
    array_each (old, &migration->ledger->old)
        if (!old->is_taken && string_equal(old->name, outline->name) &&
            (old->course ? old->course == beside || old->course == through
                         : is_first_visit && may_be_own(migration, old)))
            arena_push(&migration->arena, &migration->own, old);
}

static bool is_own(const Migration *migration, const OldRecord *old)
{
    array_each (own, &migration->own)
        if (*own == old)
            return true;
    return false;
}

static bool solves(const Outline *outline, int step, const Answer *answer)
{
    Diagnostics ignored = {0};
    Lesson *lesson = lesson_load(outline->place, NULL, &ignored);
    Stage *stage =
        lesson && step < lesson->steps.count
            ? lesson_stage(lesson, step, &(StageOptions){.edited_code = answer->path}, &ignored)
            : NULL;
    bool is_solved = stage && stage->challenge.is_solved;
    if (stage)
        stage_free(stage);
    lesson_free(lesson);
    diagnostics_free(&ignored);
    return is_solved;
}

/* Gives a step of today's lesson, or NONE. Where another lesson of this name may have written the
 * file, only passing the challenge proves that it is ours. */
static int step_of_answer(Migration *migration, const Answer *answer, const int *step_now)
{
    bool is_starred = false, is_contested = false;
    array_each (old, &migration->ledger->old) {
        if (is_own(migration, old))
            is_starred |= has_star(old, answer->number);
        else if (string_equal(old->name, migration->outline->name))
            is_contested |= has_star(old, answer->number) || migration->own.count == 0;
    }
    int number = answer->number;
    if (number < migration->then.steps.count && !is_challenge(migration, number) && !is_starred)
        return is_contested ? NONE : step_now[number];
    number = challenge_of(migration, answer);
    int step = number == NONE ? NONE : step_now[number];
    return step == NONE || !is_contested || solves(migration->outline, step, answer) ? step : NONE;
}

static void take_record(Migration *migration, OldRecord *old, LessonRecord *record,
                        const int *step_now)
{
    old->is_taken = true;
    record->is_finished |= old->is_finished;
    if (MAXIMUM(old->order, 1) > record->order) {
        int step = old->step < migration->then.steps.count ? step_now[old->step] : NONE;
        record->order = MAXIMUM(old->order, 1);
        record->step = step == NONE || old->step == 0 ? old->step : step;
    }
    for (int number = 0; number < STARRED_STEPS; number++) {
        int challenge = has_star(old, number) ? starred_challenge(migration, old, number) : NONE;
        if (challenge != NONE && step_now[challenge] != NONE)
            step_record_at(record, step_now[challenge])->is_solved = true;
    }
}

/* For each step of then, its number today, or NONE. */
static const int *follow_steps(Migration *migration)
{
    int *step_now = arena_array(&migration->arena, int, migration->then.steps.count);
    int *match = match_steps(migration->outline, &migration->then);
    memcpy(step_now, match, sizeof *match * (size_t)migration->then.steps.count);
    free(match);
    return step_now;
}

static LessonRecord *hand_over(Migration *migration, LessonRecord *record, bool is_first_visit)
{
    Ledger *ledger = migration->ledger;
    const int *step_now = follow_steps(migration);
    array_each (old, &migration->own) {
        record = record ? record : add_lesson_record(ledger, migration->outline);
        take_record(migration, *old, record, step_now);
    }
    /* At a later visit the steps' numbers may have changed, and a file's number proves nothing. */
    if (!is_first_visit && migration->own.count == 0)
        return record;
    array_each (answer, &migration->answers) {
        int step = ledger_owns_file(ledger, answer->file)
                       ? NONE
                       : step_of_answer(migration, answer, step_now);
        if (step == NONE)
            continue;
        record = record ? record : add_lesson_record(ledger, migration->outline);
        StepRecord *owner = step_record_at(record, step);
        /* One that has this step's own number is the better of two. */
        bool has_number =
            answer->number < migration->then.steps.count && step_now[answer->number] == step;
        if (!*owner->file || (is_first_visit && has_number))
            owner->file = arena_string(&ledger->arena, answer->file);
    }
    return record;
}

static bool has_old_record(const Ledger *ledger, const char *name)
{
    array_each (old, &ledger->old)
        if (!old->is_taken && string_equal(old->name, name))
            return true;
    return false;
}

LessonRecord *migrate_lesson(Ledger *ledger, LessonRecord *record, const Outline *outline,
                             const char *course_folder, const char *work_folder)
{
    bool is_waiting = has_old_record(ledger, outline->name);
    if (record && !is_waiting)
        return record;
    Migration migration = {.ledger = ledger, .outline = outline, .then = *outline};
    list_answers(&migration, work_folder);
    if ((is_waiting || migration.answers.count > 0) && place_is_bundled(outline->place))
        migration.then = bundled_outline_then(&migration.arena, outline->place);
    if ((is_waiting || migration.answers.count > 0) && migration.then.steps.count > 0) {
        list_own_records(&migration, course_folder, !record);
        record = hand_over(&migration, record, !record);
    }
    arena_free(&migration.arena);
    return record;
}
