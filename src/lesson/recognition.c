/* A lesson is known by its steps. Its place only decides how many of them must agree, and which of
 * two copies keeps the record. */
#include "lesson/recognition.h"

#include "lesson/lesson.h"
#include "lesson/matching.h"
#include "platform/file.h"

typedef struct {
    int steps, challenges; /* That match. */
    bool has_most_steps;   /* More than half of the shorter version's. */
    bool has_all_steps;
    bool both_have_challenges;
} Overlap;

/* The steps stand as in the record, with those that have left the lesson. */
static Outline outline_of_record(Arena *arena, const LessonRecord *record)
{
    Outline outline = {.place = record->place, .name = "", .title = record->title};
    array_each (step, &record->steps)
        arena_push(arena, &outline.steps, step->clues);
    return outline;
}

static bool has_challenges(const Outline *outline)
{
    array_each (step, &outline->steps)
        if (step->is_challenge)
            return true;
    return false;
}

/* Ids such as "q1" are unique only within one lesson, so they say nothing of a lesson elsewhere. */
static Overlap overlap_of(const LessonRecord *record, const Outline *now, bool trusts_ids)
{
    Arena arena = {0};
    Outline before = outline_of_record(&arena, record);
    for (int i = 0; !trusts_ids && i < before.steps.count; i++)
        before.steps.items[i].id = "";
    int *match = match_steps(&before, now), present = 0;
    Overlap overlap = {.both_have_challenges = has_challenges(&before) && has_challenges(now)};
    for (int i = 0; i < now->steps.count; i++) {
        overlap.steps += match[i] != NONE;
        overlap.challenges += match[i] != NONE && now->steps.items[i].is_challenge;
    }
    array_each (step, &record->steps)
        present += step->number != NONE;
    overlap.has_most_steps = 2 * overlap.steps > MINIMUM(present, now->steps.count);
    overlap.has_all_steps = overlap.steps >= MAXIMUM(present, now->steps.count);
    free(match);
    arena_free(&arena);
    return overlap;
}

/* These two give how well a lesson fits a record, and 0 if it is another lesson. */
static int fit_in_place(const LessonRecord *record, const Outline *outline)
{
    Overlap overlap = overlap_of(record, outline, true);
    bool has_title = titles_are_alike(record->title, outline->title);
    bool fits = overlap.both_have_challenges
                    ? overlap.challenges > 0
                    : overlap.has_most_steps || (has_title && overlap.steps > 0);
    return fits ? overlap.steps + overlap.challenges + has_title : 0;
}

static int fit_elsewhere(const LessonRecord *record, const Outline *outline)
{
    Overlap overlap = overlap_of(record, outline, false);
    bool has_title = titles_are_alike(record->title, outline->title);
    bool has_name = string_equal(path_name(record->place), path_name(outline->place));
    bool fits = overlap.both_have_challenges && overlap.challenges == 0 ? false
                : overlap.has_most_steps ? has_title || has_name || overlap.has_all_steps
                                         : has_title && has_name && overlap.challenges > 0;
    return fits ? overlap.steps + overlap.challenges + has_title : 0;
}

static bool leads_to(const char *path, const char *place)
{
    char *real = path_resolve(path);
    bool leads = real && string_equal(real, place);
    free(real);
    return leads;
}

/* Whether the file at `path` still is the record's lesson. One that does not load may be. */
static bool is_held_at(const char *path, const LessonRecord *record, const Outline *claimant)
{
    if (!path_is_file(path) || leads_to(path, claimant->place))
        return false;
    Diagnostics ignored = {0};
    Lesson *rival = lesson_load(path, NULL, &ignored);
    bool is_held = !rival || fit_in_place(record, &rival->outline) > 0;
    /* After files were renumbered, a lesson that only shares some steps may have the old name. */
    if (rival && is_held && titles_are_alike(record->title, claimant->title) &&
        !titles_are_alike(record->title, rival->outline.title))
        is_held = overlap_of(record, &rival->outline, true).steps >=
                  overlap_of(record, claimant, true).steps;
    lesson_free(rival);
    diagnostics_free(&ignored);
    return is_held;
}

/* A copy gets nothing while the original is where it was, or has moved with it to the new folder.
 */
static bool is_free_to_move(const LessonRecord *record, const Outline *outline)
{
    char *folder = path_folder(outline->place);
    char *neighbour = string_format("%s/%s", folder, path_name(record->place));
    bool is_free = record->is_displaced || (!is_held_at(record->place, record, outline) &&
                                            !is_held_at(neighbour, record, outline));
    free(neighbour);
    free(folder);
    return is_free;
}

/* How many names two paths share at their ends. */
static int common_ending(const char *a, const char *b)
{
    int count = 0;
    for (size_t i = strlen(a), j = strlen(b); i > 0 && j > 0 && a[--i] == b[--j];)
        count += a[i] == '/';
    return count;
}

static bool has_work(const LessonRecord *record)
{
    array_each (step, &record->steps)
        if (step_record_has_work(step))
            return true;
    return record->is_finished;
}

/* The best record from another place that beats `least_fit`; NULL if two are equally good. */
static LessonRecord *find_moved(const Ledger *ledger, const Outline *outline, int least_fit,
                                bool needs_work)
{
    enum { MAX_ENDING = 64 };
    LessonRecord *best = NULL;
    int best_rank = 0;
    array_each (each, &ledger->lessons) {
        LessonRecord *record = *each;
        if (place_is_bundled(record->place) || string_equal(record->place, outline->place) ||
            (needs_work && !has_work(record)))
            continue;
        int fit = fit_elsewhere(record, outline);
        int ending = MINIMUM(common_ending(record->place, outline->place), MAX_ENDING - 1);
        int rank = 2 * (MAX_ENDING * fit + ending) + has_work(record);
        if (fit <= least_fit || rank < best_rank || !is_free_to_move(record, outline))
            continue;
        best = rank > best_rank ? record : NULL;
        best_rank = rank;
    }
    return best;
}

static LessonRecord *find_own(const Ledger *ledger, const Outline *outline)
{
    LessonRecord *best = NULL;
    int best_fit = 0;
    array_each (each, &ledger->lessons) {
        int fit = string_equal((*each)->place, outline->place) ? fit_in_place(*each, outline) : 0;
        if (fit > best_fit || (fit > 0 && fit == best_fit && !(*each)->is_displaced)) {
            best = *each;
            best_fit = fit;
        }
    }
    /* A copy that was only looked at still takes over once the original is gone. */
    bool is_idle = best && !has_work(best);
    if (best && !is_idle && overlap_of(best, outline, true).has_all_steps)
        return best;
    LessonRecord *moved = find_moved(ledger, outline, is_idle ? 0 : best_fit, is_idle);
    return moved ? moved : best;
}

/* The step that the student was at; if that is gone, the first after it that is left. */
static int step_to_continue(const LessonRecord *record, const int *match, int count)
{
    int step = NONE, least = INT32_MAX;
    for (int i = 0; record->step > 0 && i < count; i++) {
        int number = match[i] == NONE ? NONE : record->steps.items[match[i]].number;
        if (number >= record->step && number < least) {
            least = number;
            step = i;
        }
    }
    return step == NONE ? MINIMUM(record->step, count - 1) : step;
}

static const char *keep_string(Ledger *ledger, const char *kept, const char *wanted)
{
    return string_equal(kept, wanted) ? kept : arena_string(&ledger->arena, wanted);
}

/* Gives the record the outline's place and steps. Each step keeps its own work. */
static void follow_outline(Ledger *ledger, LessonRecord *record, const Outline *outline)
{
    Arena arena = {0};
    Outline before = outline_of_record(&arena, record);
    int *match = match_steps(&before, outline);
    record->is_displaced = false;
    record->place = keep_string(ledger, record->place, outline->place);
    record->title = keep_string(ledger, record->title, outline->title);
    record->step = step_to_continue(record, match, outline->steps.count);
    array_each (step, &record->steps)
        step->number = NONE;
    for (int i = 0; i < outline->steps.count; i++) {
        const StepClues *clues = &outline->steps.items[i];
        StepRecord *step = match[i] == NONE ? ledger_add_step(ledger, record, clues)
                                            : &record->steps.items[match[i]];
        step->number = i;
        if (step_clues_hash(&step->clues) != step_clues_hash(clues))
            step->clues = step_clues_copy(&ledger->arena, *clues);
        step->clues.twin = clues->twin;
        step->clues.twin_count = clues->twin_count;
    }
    for (int i = record->steps.count - 1; i >= 0; i--)
        if (record->steps.items[i].number == NONE && !step_record_has_work(&record->steps.items[i]))
            array_remove(&record->steps, i);
    free(match);
    arena_free(&arena);
}

LessonRecord *recognise_lesson(Ledger *ledger, const Outline *outline)
{
    LessonRecord *record = place_is_bundled(outline->place)
                               ? ledger_lesson_at(ledger, outline->place)
                               : find_own(ledger, outline);
    array_each (other, &ledger->lessons)
        (*other)->is_displaced |= string_equal((*other)->place, outline->place);
    if (record)
        follow_outline(ledger, record, outline);
    return record;
}

LessonRecord *add_lesson_record(Ledger *ledger, const Outline *outline)
{
    LessonRecord *record = ledger_add_lesson(ledger, outline);
    follow_outline(ledger, record, outline);
    return record;
}
