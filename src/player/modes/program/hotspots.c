/* Puts findings, failed calls and hot lines into words, as places to go to. */
#include "player/modes/program/hotspots.h"

#include "analysis/lines.h"
#include "sanitizer/sanitizer.h"
#include "view/narrate/sentence.h"

static const struct {
    EventKind kind;
    const View *view; /* The one that explains it. */
    const char *title, *explanation;
} wastes[WASTE_KIND_COUNT] = {
    [WASTE_PASSES] =
        {EVENT_CONFLICT, &banks_view, PHRASE("Worst bank conflict"),
         PHRASE("Line %d takes **%lld** more passes than it would without bank conflicts.")},
    [WASTE_LOAD_SECTORS] =
        {EVENT_GLOBAL_LOAD, &sectors_view, PHRASE("Least coalesced load"),
         PHRASE("Line %d reads **%lld** more sectors than it would if it were coalesced.")},
    [WASTE_STORE_SECTORS] =
        {EVENT_GLOBAL_STORE, &sectors_view, PHRASE("Least coalesced store"),
         PHRASE("Line %d writes **%lld** more sectors than it would if it were coalesced.")},
    [WASTE_DIVERGENCE] = {EVENT_DIVERGENCE, &lanes_view, PHRASE("Most divergent branch"),
                          PHRASE("The branch on line %d splits a warp **%lld** times.")},
};

bool hotspot_is_bug(const Hotspot *hotspot)
{
    return hotspot->cycle != NEVER;
}

bool launch_has_run(const Activity *activity)
{
    return activity && activity->kind == ACTIVITY_LAUNCH && activity->run &&
           activity->run->start != NEVER;
}

int launch_at(const History *history, Cycle cycle)
{
    const Outcome *outcome = history_outcome(history);
    for (int i = 0; i < outcome->activities.count; i++) {
        const Activity *activity = &outcome->activities.items[i];
        if (launch_has_run(activity) && activity->run->start <= cycle &&
            cycle <= activity->run->end)
            return i;
    }
    return NONE;
}

static void add_finding(Hotspots *hotspots, const History *history, const Finding *finding,
                        const Phrases *phrases)
{
    Text prose = {0};
    text_format(
        &prose, tr(phrases, "**Line %d:** %s"), finding->span.line,
        message_words(&hotspots->arena, finding_message(&hotspots->arena, finding), phrases));
    end_sentence(&prose);
    Hotspot hotspot = {
        .title = finding_kind_name(finding->kind),
        .explanation = arena_string(&hotspots->arena, prose.bytes),
        .activity = finding->sm == NONE ? NONE : launch_at(history, finding->cycle),
        .line = finding->span.line,
        .sm = MAXIMUM(finding->sm, 0),
        .cycle = finding->cycle,
        .view = &source_view,
        .block = finding->block,
        .thread = finding->thread,
    };
    arena_push(&hotspots->arena, &hotspots->list, hotspot);
    text_free(&prose);
}

/* The sanitizer reports faults too, so a fault is added only where it has found nothing. */
static void add_bugs(Hotspots *hotspots, const History *history, const Phrases *phrases)
{
    const Sanitizer *sanitizer = system_sanitizer(history_system(history));
    const Fault *fault = &history_outcome(history)->fault;
    for (int i = 0; sanitizer && i < sanitizer_finding_count(sanitizer); i++)
        if (!sanitizer_finding(sanitizer, i)->is_note)
            add_finding(hotspots, history, sanitizer_finding(sanitizer, i), phrases);
    if (fault->kind != FAULT_NONE && hotspots->list.count == 0) {
        Finding finding = finding_from_fault(fault, fault->sm == NONE);
        add_finding(hotspots, history, &finding, phrases);
    }
}

/* Only the first, since the later ones mostly follow from it. */
static void add_unnoticed_failure(Hotspots *hotspots, const History *history,
                                  const Phrases *phrases)
{
    Arena *arena = &hotspots->arena;
    array_each (activity, &history_outcome(history)->activities) {
        if (activity->kind != ACTIVITY_FAILURE || activity->is_noticed)
            continue;
        Hotspot hotspot = {
            .title = arena_string(arena, activity->error),
            .explanation = arena_format(
                arena, tr(phrases, "**Line %d:** `%s` failed unnoticed: %s."), activity->span.line,
                activity->call, message_words(arena, activity->cause, phrases)),
            .activity = NONE,
            .line = activity->span.line,
            .cycle = activity->called,
        };
        arena_push(arena, &hotspots->list, hotspot);
        return;
    }
}

static void add_hot_lines(Hotspots *hotspots, const History *history, const Phrases *phrases)
{
    const Program *program = system_options(history_system(history))->program;
    const Outcome *outcome = history_outcome(history);
    HotLine found[WASTE_KIND_COUNT];
    find_hot_lines(outcome->activities.items, outcome->activities.count, program,
                   program->sources.items[0], found);
    for (int i = 0; i < WASTE_KIND_COUNT; i++) {
        if (found[i].amount == 0)
            continue;
        Hotspot hotspot = {
            .title = tr(phrases, wastes[i].title),
            .explanation = arena_format(&hotspots->arena, tr(phrases, wastes[i].explanation),
                                        found[i].line, (long long)found[i].amount),
            .activity = found[i].activity,
            .line = found[i].line,
            .kind = wastes[i].kind,
            .cycle = NEVER,
            .view = wastes[i].view,
        };
        arena_push(&hotspots->arena, &hotspots->list, hotspot);
    }
}

Hotspots hotspots_find(const History *history, const Phrases *phrases)
{
    Hotspots hotspots = {0};
    add_bugs(&hotspots, history, phrases);
    add_unnoticed_failure(&hotspots, history, phrases);
    add_hot_lines(&hotspots, history, phrases);
    return hotspots;
}

void hotspots_free(Hotspots *hotspots)
{
    arena_free(&hotspots->arena);
    *hotspots = (Hotspots){0};
}
