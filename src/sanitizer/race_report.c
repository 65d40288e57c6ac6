/* Two races are one mistake if one repair would end both: one barrier, one atomic or one wait. That
 * is not transitive, but taking it so is what makes an unrolled loop one finding. */
#include "sanitizer/race_report.h"

#include "sanitizer/dataflow.h"
#include "sanitizer/state.h"

static bool is_same_line(Span a, Span b)
{
    return a.source == b.source && a.line == b.line;
}

static bool has_same_lines(const FindingKey *a, const FindingKey *b)
{
    return (is_same_line(a->span, b->span) && is_same_line(a->other, b->other)) ||
           (is_same_line(a->span, b->other) && is_same_line(a->other, b->span));
}

static bool shares_line(const FindingKey *a, const FindingKey *b)
{
    return is_same_line(a->span, b->span) || is_same_line(a->span, b->other) ||
           is_same_line(a->other, b->span) || is_same_line(a->other, b->other);
}

static bool is_shared(Address variable)
{
    return variable - WINDOW_SHARED < WINDOW_BYTES;
}

static bool wants_barrier(RaceCause cause)
{
    return cause == RACE_ACROSS_WARPS || cause == RACE_WITHIN_WARP || cause == RACE_VOLATILE_WARP;
}

bool thread_race_is_known(const Sanitizer *sanitizer, const FindingKey *key, bool is_in_shared,
                          bool across_blocks)
{
    array_each (pair, &sanitizer->races)
        if (pair->kernel && has_same_lines(&pair->key, key) &&
            is_shared(pair->variable) == is_in_shared && (key->is_note || !pair->key.is_note) &&
            !(across_blocks && wants_barrier(pair->cause)))
            return true;
    return false;
}

/* An atomic in place of the update leaves a race with any other line that writes. */
static bool is_repaired_by_atomic(const RacingPair *pair, const RacingPair *update)
{
    for (int i = 0; i < COUNT_OF(pair->write_lines); i++)
        if (pair->write_lines[i] != update->write_lines[0])
            return pair->cause == RACE_LOST_UPDATE;
    return true;
}

/* In `list[count++] = x`, threads that read the same count go on to write the same place. */
static bool sends_to_one_place(const RacingPair *cause, const RacingPair *effect)
{
    return cause->kernel == effect->kernel && cause->load && cause->load < cause->store &&
           !effect->load && load_picks_place(cause->load, effect->store);
}

static bool threads_share_repair(const RacingPair *a, const RacingPair *b)
{
    if (sends_to_one_place(a, b) || sends_to_one_place(b, a))
        return true;
    if (a->key.is_note || b->key.is_note)
        return has_same_lines(&a->key, &b->key) ||
               (a->key.is_note != b->key.is_note && a->variable == b->variable &&
                shares_line(&a->key, &b->key));
    if (a->kernel != b->kernel)
        return has_same_lines(&a->key, &b->key);
    /* All that a lock or a flag guards races if its fence is missing. */
    if (a->cause == RACE_NO_FENCE && b->cause == RACE_NO_FENCE)
        return true;
    bool is_one_variable = a->variable == b->variable && shares_line(&a->key, &b->key);
    if (a->cause == RACE_LOST_UPDATE)
        return is_one_variable && is_repaired_by_atomic(b, a);
    if (b->cause == RACE_LOST_UPDATE)
        return is_one_variable && is_repaired_by_atomic(a, b);
    bool have_one_gap = MAXIMUM(a->first_line, b->first_line) < MINIMUM(a->last_line, b->last_line);
    if (wants_barrier(a->cause) && wants_barrier(b->cause))
        return a->barrier_pc == b->barrier_pc && (is_one_variable || have_one_gap);
    return is_one_variable ||
           (a->cause == RACE_ACROSS_BLOCKS && b->cause == RACE_ACROSS_BLOCKS && have_one_gap);
}

static bool streams_share_repair(const RacingPair *a, const RacingPair *b)
{
    bool have_one_gap = MAXIMUM(a->times[0], b->times[0]) < MINIMUM(a->times[1], b->times[1]);
    return have_one_gap && (a->chains[1] == b->chains[1] || a->variable == b->variable ||
                            shares_line(&a->key, &b->key));
}

static bool share_repair(const RacingPair *a, const RacingPair *b)
{
    if (!a->kernel != !b->kernel)
        return false;
    return a->kernel ? threads_share_repair(a, b) : streams_share_repair(a, b);
}

/* The index of a mistake's finding; NONE if it is not listed. */
static int finding_of(const Sanitizer *sanitizer, int mistake)
{
    for (int i = 0; i < sanitizer->findings.count; i++)
        if (sanitizer->findings.items[i].mistake == mistake)
            return i;
    return NONE;
}

/* Which of two races of one mistake says more about it. */
static int rank(bool is_note, RaceCause cause)
{
    if (is_note)
        return 0;
    return cause == RACE_SAME_STORE    ? 1
           : wants_barrier(cause)      ? 2
           : cause == RACE_LOST_UPDATE ? 4
                                       : 3;
}

static int rank_of_finding(const Sanitizer *sanitizer, int index)
{
    const Finding *finding = &sanitizer->findings.items[index];
    return rank(finding->is_note,
                finding->reason == FOUND_THREAD_RACE ? finding->race.cause : RACE_SAME_STORE);
}

/* Makes `from` a part of the mistake `into`, and keeps the better of their findings. */
static void unite_mistakes(Sanitizer *sanitizer, int into, int from)
{
    array_each (pair, &sanitizer->races)
        if (pair->mistake == from)
            pair->mistake = into;
    int a = finding_of(sanitizer, into), b = finding_of(sanitizer, from);
    if (b != NONE)
        sanitizer->findings.items[b].mistake = into;
    if (a == NONE || b == NONE)
        return;
    int first = MINIMUM(a, b), second = MAXIMUM(a, b);
    int worse =
        rank_of_finding(sanitizer, second) > rank_of_finding(sanitizer, first) ? first : second;
    array_remove(&sanitizer->findings, worse);
}

/* The heap must not get a struct's padding (see span_assign). */
static RacingPair *store_pair(Sanitizer *sanitizer, const RacingPair *pair)
{
    heap_push(sanitizer->heap, &sanitizer->races, (RacingPair){0});
    RacingPair *stored = memset(array_last(&sanitizer->races), 0, sizeof *stored);
    finding_key_assign(&stored->key, &pair->key);
    stored->mistake = sanitizer->races.count;
    stored->variable = pair->variable;
    stored->kernel = pair->kernel;
    stored->load = pair->load;
    stored->store = pair->store;
    stored->cause = pair->cause;
    stored->barrier_pc = pair->barrier_pc;
    stored->first_line = pair->first_line;
    stored->last_line = pair->last_line;
    memcpy(stored->write_lines, pair->write_lines, sizeof pair->write_lines);
    memcpy(stored->chains, pair->chains, sizeof pair->chains);
    memcpy(stored->times, pair->times, sizeof pair->times);
    return stored;
}

static Finding *report_pair(Sanitizer *sanitizer, const RacingPair *new_pair, FindingReason reason)
{
    RacingPair *pair = store_pair(sanitizer, new_pair);
    array_each (known, &sanitizer->races)
        if (known->mistake != pair->mistake && share_repair(known, pair))
            unite_mistakes(sanitizer, pair->mistake, known->mistake);
    int told = finding_of(sanitizer, pair->mistake);
    if (told != NONE) {
        RaceCause cause = pair->kernel ? pair->cause : RACE_SAME_STORE;
        if (rank(pair->key.is_note, cause) <= rank_of_finding(sanitizer, told)) {
            finding_add_symptom(sanitizer, &pair->key);
            return NULL;
        }
        array_remove(&sanitizer->findings, told);
    }
    Finding *finding = finding_add(sanitizer, &pair->key, reason);
    if (finding)
        finding->mistake = pair->mistake;
    return finding;
}

Finding *report_thread_race(Sanitizer *sanitizer, const RacingPair *pair)
{
    if (thread_race_is_known(sanitizer, &pair->key, is_shared(pair->variable),
                             !wants_barrier(pair->cause)))
        return NULL;
    return report_pair(sanitizer, pair, FOUND_THREAD_RACE);
}

static void describe_side(ActorUse use, StreamSide *side)
{
    side->kind = use.actor->kind;
    side->mode = use.mode;
    side->function = use.actor->function;
    side->line = span_line(use.actor->span);
    side->stream = use.actor->stream;
    side->device = use.actor->device;
}

static void describe_range(const Allocation *allocation, AddressRange range, StreamRace *race)
{
    uint64_t unit = allocation->element ? MAXIMUM(allocation->element->size, 1) : 1;
    race->name = allocation->name;
    race->made_line = users_line(allocation->made_at);
    race->indexing = allocation->element ? INDEXED_BY_ELEMENT : INDEXED_BY_BYTE;
    race->first = (range.start - allocation->address) / unit;
    race->last = (MINIMUM(range.end - allocation->address, allocation->size) - 1) / unit;
}

/* Where the calls have no lines, a kernel's is the nearest. */
static Span place_of(const Actor *actor, const Actor *other)
{
    const Function *function = actor->function ? actor->function : other->function;
    return actor->span.source || !function ? actor->span : function->span;
}

void report_stream_race(Sanitizer *sanitizer, ActorUse one, ActorUse other, AddressRange range,
                        StreamCause cause)
{
    bool is_first = one.actor->time < other.actor->time;
    ActorUse earlier = is_first ? one : other, later = is_first ? other : one;
    const Allocation *allocation = memory_find(sanitizer->memory, range.start);
    RacingPair pair = {.key = {.kind = FINDING_RACE,
                               .span = place_of(later.actor, earlier.actor),
                               .other = earlier.actor->span},
                       .variable = allocation ? allocation->address : range.start,
                       .chains = {earlier.actor->chain, later.actor->chain},
                       .times = {earlier.actor->time, later.actor->time}};
    array_each (known, &sanitizer->races)
        if (!known->kernel && has_same_lines(&known->key, &pair.key))
            return;
    Finding *finding = report_pair(sanitizer, &pair, FOUND_STREAM_RACE);
    if (!finding)
        return;
    finding->device = MAXIMUM(earlier.actor->device, 0);
    finding->cycle = sanitizer->operations.last_end;
    finding->stream_race.cause = cause;
    describe_side(earlier, &finding->stream_race.earlier);
    describe_side(later, &finding->stream_race.later);
    if (allocation)
        describe_range(allocation, range, &finding->stream_race);
}
