/* No one clue survives every edit, so each pair of steps is weighed by all of them, and the best
 * pairs are made first. A step's number is no clue. docs/progress.md gives the rules in words. */
#include "lesson/matching.h"

#include "base/suggest.h"
#include "base/text.h"

typedef enum { DIFFERENT, ALIKE, SAME } Likeness;

/* Any two kernels have more in common than any two paragraphs. */
enum { ALIKE_PROSE_PERCENT = 33, ALIKE_CODE_PERCENT = 50, MAX_SLIPS = 2 };

typedef struct {
    Likeness title, prose, starter, solution;
    bool has_same_kernels;
} ClueComparison;

typedef struct {
    int before, now, weight;
} Pairing;

static bool have_same_digits(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strcspn(a, "0123456789");
        b += strcspn(b, "0123456789");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

/* "Task 1" is no slip for "Task 2". */
bool titles_are_alike(const char *a, const char *b)
{
    if (string_equal(a, b))
        return true;
    if (!have_same_digits(a, b))
        return false;
    Suggestion suggestion = {.typed = a};
    suggestion_offer(&suggestion, b);
    return suggestion.best && suggestion.distance <= MAX_SLIPS;
}

/* A missing text speaks neither for nor against. */
static Likeness compare_texts(const Fingerprint *a, const Fingerprint *b, int alike_percent)
{
    if (!a->hash || !b->hash)
        return ALIKE;
    if (a->hash == b->hash)
        return SAME;
    return fingerprint_percent_shared(a, b) >= alike_percent ? ALIKE : DIFFERENT;
}

static ClueComparison compare(const StepClues *a, const StepClues *b)
{
    return (ClueComparison){
        .title = string_equal(a->title, b->title)       ? SAME
                 : titles_are_alike(a->title, b->title) ? ALIKE
                                                        : DIFFERENT,
        .prose = compare_texts(&a->prose, &b->prose, ALIKE_PROSE_PERCENT),
        .starter = compare_texts(&a->starter, &b->starter, ALIKE_CODE_PERCENT),
        .solution = compare_texts(&a->solution, &b->solution, ALIKE_CODE_PERCENT),
        .has_same_kernels = *a->kernels && string_equal(a->kernels, b->kernels),
    };
}

static bool may_be_one_step(ClueComparison is)
{
    return is.title == SAME || is.prose == SAME || (is.title == ALIKE && is.prose == ALIKE);
}

/* The solution says best what the task is. Where it has changed, either the wording has not, or the
 * starter has changed with it, as when a name is corrected in both. */
static bool may_be_one_challenge(ClueComparison is)
{
    if (is.solution == SAME)
        return is.starter == SAME || (is.title >= ALIKE && is.prose >= ALIKE) ||
               (is.title == SAME && is.starter == ALIKE);
    return is.title == SAME && is.has_same_kernels && is.starter >= ALIKE &&
           (is.prose == SAME || (is.prose == ALIKE && is.starter == ALIKE && is.solution == ALIKE));
}

static bool are_same_twin(const StepClues *a, const StepClues *b)
{
    return a->twin == b->twin && a->twin_count == b->twin_count;
}

/* 0 if they cannot be one step. A bundled challenge may be rewritten freely, since we never give
 * its title or its kernels' names to another task in that lesson. */
static int weigh(const StepClues *a, const StepClues *b, bool is_bundled)
{
    enum { BY_ID = 1000, SOLUTION = 16, STARTER = 8, PROSE = 8, TITLE = 6, DETAIL = 2 };
    if (a->is_challenge != b->is_challenge)
        return 0;
    if (*a->id && *b->id)
        return string_equal(a->id, b->id) ? BY_ID + are_same_twin(a, b) : 0;
    ClueComparison is = compare(a, b);
    bool may_be = a->is_challenge ? may_be_one_challenge(is) : may_be_one_step(is);
    if (!may_be && !(is_bundled && (is.title == SAME || is.has_same_kernels)))
        return 0;
    return SOLUTION * (int)is.solution + STARTER * (int)is.starter + PROSE * (int)is.prose +
           TITLE * (int)is.title + DETAIL * (is.has_same_kernels + (a->terms == b->terms)) +
           are_same_twin(a, b);
}

/* Nearly always this leaves nothing to weigh. */
static void match_unchanged(const Outline *before, const Outline *now, int *match, bool *is_taken)
{
    uint64_t *hashes = allocate(sizeof *hashes * (size_t)(before->steps.count + 1));
    for (int i = 0; i < before->steps.count; i++)
        hashes[i] = step_clues_hash(&before->steps.items[i]);
    for (int j = 0; j < now->steps.count; j++) {
        uint64_t hash = step_clues_hash(&now->steps.items[j]);
        match[j] = NONE;
        for (int i = 0; i < before->steps.count && match[j] == NONE; i++) {
            if (hashes[i] == hash && !is_taken[i] &&
                are_same_twin(&before->steps.items[i], &now->steps.items[j])) {
                match[j] = i;
                is_taken[i] = true;
            }
        }
    }
    free(hashes);
}

static int heaviest_first(const void *a, const void *b)
{
    return ((const Pairing *)b)->weight - ((const Pairing *)a)->weight;
}

/* Makes those pairs, all of one weight, whose steps have no other offer. The steps that do have
 * one are in doubt, and must not fall to a worse pair. `offers` counts them for each step, and
 * `is_closed` marks the steps that are matched or in doubt; the old steps come first in both. */
static void match_equals(const Pairing *pairs, int count, int old_count, int *offers,
                         bool *is_closed, int *match)
{
    for (const Pairing *pair = pairs; pair < pairs + count; pair++) {
        bool is_open = !is_closed[pair->before] && !is_closed[old_count + pair->now];
        offers[pair->before] += is_open;
        offers[old_count + pair->now] += is_open;
    }
    for (const Pairing *pair = pairs; pair < pairs + count; pair++)
        if (!is_closed[pair->before] && !is_closed[old_count + pair->now] &&
            offers[pair->before] == 1 && offers[old_count + pair->now] == 1)
            match[pair->now] = pair->before;
    for (const Pairing *pair = pairs; pair < pairs + count; pair++) {
        is_closed[pair->before] |= offers[pair->before] > 0;
        is_closed[old_count + pair->now] |= offers[old_count + pair->now] > 0;
    }
}

int *match_steps(const Outline *before, const Outline *now)
{
    int old_count = before->steps.count;
    size_t both = (size_t)old_count + (size_t)now->steps.count + 1;
    int *match = allocate(sizeof *match * both), *offers = allocate(sizeof *offers * both);
    bool *is_closed = allocate(sizeof *is_closed * both);
    match_unchanged(before, now, match, is_closed);

    ARRAY(Pairing) pairs = {0};
    for (int j = 0; j < now->steps.count; j++) {
        for (int i = 0; match[j] == NONE && i < old_count; i++) {
            int weight = is_closed[i] ? 0
                                      : weigh(&before->steps.items[i], &now->steps.items[j],
                                              place_is_bundled(now->place));
            if (weight > 0)
                array_push(&pairs, (Pairing){.before = i, .now = j, .weight = weight});
        }
    }
    if (pairs.count > 0)
        qsort(pairs.items, (size_t)pairs.count, sizeof *pairs.items, heaviest_first);
    for (int first = 0, end = 0; first < pairs.count; first = end) {
        while (end < pairs.count && pairs.items[end].weight == pairs.items[first].weight)
            end++;
        match_equals(pairs.items + first, end - first, old_count, offers, is_closed, match);
    }
    array_free(&pairs);
    free(is_closed);
    free(offers);
    return match;
}
