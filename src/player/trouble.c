/* The places in a program that deserve a look: its bugs first, then its most wasteful lines. */
#include "player/state.h"
#include "sanitizer/sanitizer.h"
#include "view/wording.h"

/* One way for a line to waste time. */
typedef struct Waste {
    int64_t (*amount)(const Counters *counters);
    EventKind kind;
    const char *view; /* The one that explains it. */
    const char *title, *explanation;
} Waste;

static int64_t extra_passes(const Counters *counters)
{
    return counters->shared_bank_conflicts;
}

static int64_t extra_load_sectors(const Counters *counters)
{
    return counters->global_load_sectors - counters->global_load_ideal_sectors;
}

static int64_t extra_store_sectors(const Counters *counters)
{
    return counters->global_store_sectors - counters->global_store_ideal_sectors;
}

static int64_t splits(const Counters *counters)
{
    return counters->divergent_branches;
}

static const Waste wastes[] = {
    {extra_passes, EVENT_CONFLICT, "banks", PHRASE("Worst bank conflict"),
     PHRASE("Line %d takes **%lld** more passes than it would without bank conflicts.")},
    {extra_load_sectors, EVENT_GLOBAL_LOAD, "sectors", PHRASE("Least coalesced load"),
     PHRASE("Line %d reads **%lld** more sectors than it would if it were coalesced.")},
    {extra_store_sectors, EVENT_GLOBAL_STORE, "sectors", PHRASE("Least coalesced store"),
     PHRASE("Line %d writes **%lld** more sectors than it would if it were coalesced.")},
    {splits, EVENT_DIVERGENCE, "lanes", PHRASE("Most divergent branch"),
     PHRASE("The branch on line %d splits a warp **%lld** times.")},
};

static void add_finding(Player *player, const Finding *finding)
{
    Tour *tour = &player->tour;
    Text prose = {0};
    text_format(&prose, tr(player->phrases, "**Line %d:** %s"), finding->span.line,
                finding->message);
    end_sentence(&prose);
    Trouble trouble = {
        .title = finding_kind_name(finding->kind),
        .explanation = arena_string(&tour->arena, prose.bytes),
        .activity = finding->sm == NONE ? NONE : program_launch_at(player, finding->cycle),
        .line = finding->span.line,
        .sm = MAXIMUM(finding->sm, 0),
        .cycle = finding->cycle,
        .view = "source",
        .block = finding->block,
        .thread = finding->thread,
    };
    arena_push(&tour->arena, &tour->troubles, trouble);
    text_free(&prose);
}

/* The sanitizer reports faults too. */
static void collect_bugs(Player *player)
{
    const History *history = player->tour.history;
    const Sanitizer *sanitizer = system_sanitizer(history_system(history));
    const Fault *fault = &history_outcome(history)->fault;
    for (int i = 0; sanitizer && i < sanitizer_finding_count(sanitizer); i++)
        if (!sanitizer_finding(sanitizer, i)->is_note)
            add_finding(player, sanitizer_finding(sanitizer, i));
    if (fault->kind != FAULT_NONE && player->tour.troubles.count == 0) {
        Finding finding = finding_from_fault(fault, fault->sm == NONE);
        add_finding(player, &finding);
    }
}

static void collect_refused_call(Player *player)
{
    Tour *tour = &player->tour;
    array_each (activity, &history_outcome(tour->history)->activities) {
        if (activity->kind != ACTIVITY_FAILURE || activity->is_noticed)
            continue;
        Trouble trouble = {
            .activity = NONE, .line = activity->span.line, .cycle = activity->called};
        trouble.title = arena_string(&tour->arena, activity->error);
        trouble.explanation = arena_format(
            &tour->arena, tr(player->phrases, "**Line %d:** `%s` failed unnoticed: %s."),
            trouble.line, activity->call, activity->problem);
        arena_push(&tour->arena, &tour->troubles, trouble);
        return;
    }
}

static void collect_waste(Player *player)
{
    Tour *tour = &player->tour;
    const Program *program = tour->build.system.program;
    const Outcome *outcome = history_outcome(tour->history);
    int line_count = source_line_count(program->sources.items[0]) + 1;
    Trouble worst[COUNT_OF(wastes)] = {0};
    int64_t most[COUNT_OF(wastes)] = {0};
    for (int activity = 0; activity < outcome->activities.count; activity++) {
        const Run *run = outcome->activities.items[activity].run;
        if (!run)
            continue;
        Counters *lines = allocate(sizeof(Counters) * (size_t)line_count);
        run_counters_by_line(run, program, program->sources.items[0], lines, line_count);
        for (int line = 1; line < line_count; line++) {
            for (int i = 0; i < COUNT_OF(wastes); i++) {
                if (wastes[i].amount(&lines[line]) > most[i]) {
                    most[i] = wastes[i].amount(&lines[line]);
                    worst[i] = (Trouble){.activity = activity, .line = line, .cycle = NEVER};
                }
            }
        }
        free(lines);
    }
    for (int i = 0; i < COUNT_OF(wastes); i++) {
        if (most[i] == 0)
            continue;
        worst[i].title = tr(player->phrases, wastes[i].title);
        worst[i].kind = wastes[i].kind;
        worst[i].view = wastes[i].view;
        worst[i].explanation =
            arena_format(&tour->arena, tr(player->phrases, wastes[i].explanation), worst[i].line,
                         (long long)most[i]);
        arena_push(&tour->arena, &tour->troubles, worst[i]);
    }
}

void trouble_collect(Player *player)
{
    collect_bugs(player);
    collect_refused_call(player);
    collect_waste(player);
}

void trouble_list(Player *player)
{
    const Tour *tour = &player->tour;
    overlay_open(player, OVERLAY_MENU, PHRASE("Go to"));
    for (int i = 0; i < tour->troubles.count; i++) {
        const Trouble *trouble = &tour->troubles.items[i];
        char *place =
            arena_format(&player->overlay.arena, tr(player->phrases, "line %d"), trouble->line);
        overlay_add_item(player,
                         (MenuItem){trouble->title, place, false, {ACTION_GO_TO_TROUBLE, i}});
    }
    const char *check = tr(player->phrases, "Check for races and memory errors");
    overlay_add_item(player, (MenuItem){check, NULL, tour->options.sanitize, {ACTION_SANITIZE}});
}

static uint64_t linear_index(Dim3 position, Dim3 size)
{
    return position.x + (uint64_t)size.x * (position.y + (uint64_t)size.y * position.z);
}

static void select_thread(Player *player, const Launch *launch, const Trouble *trouble)
{
    int lanes = machine_of(player)->gpu.warp_size;
    int thread = (int)linear_index(trouble->thread, launch->block);
    WarpRecord warp = {.launch = launch->id, .index = thread / lanes};
    warp.block = linear_index(trouble->block, launch->grid);
    select_warp(player, &warp);
    player->selection.lane = thread % lanes;
}

void trouble_visit(Player *player, int index)
{
    const Trouble *trouble = &player->tour.troubles.items[index];
    bool is_bug = trouble->cycle != NEVER;
    if (trouble->activity != NONE)
        player->selection.activity = trouble->activity;
    player->selection.sm = trouble->sm;
    player->selection.line = trouble->line;
    player->selection.warp_kind = WARP_ANY;
    player->tour.visited = trouble;
    player->panel = PANEL_NONE;
    if (trouble->activity == NONE) {
        program_set_level(player, LEVEL_TIMELINE);
    } else {
        program_set_level(player, is_bug ? LEVEL_LANE : LEVEL_WARP);
        slots_show(player, view_named(trouble->view));
    }
    if (is_bug && player->tour.level != LEVEL_TIMELINE)
        select_thread(player, &program_activity(player)->run->launch, trouble);

    travel_to(player, is_bug ? trouble->cycle - player->tracks[0].first : 0);
    if (!is_bug)
        search_start(player, (Search){1, trouble->kind, trouble->line, .from = -1});
}
