/* Playing a .cu file. It is run to its end once, and then toured at five levels: the timeline of
 * copies and launches, a launch, an SM, a warp and a lane. A level is only a choice of views and of
 * a stretch of time; all else is as in a lesson. */
#include "player/state.h"

/* Some tens of milliseconds of simulation. */
enum { EXPLORE_EFFORT = 300000, LEVEL_VIEWS = 8 };

/* Top to bottom. */
static const struct {
    const char *name;
    Rank rank;
} level_views[][LEVEL_VIEWS] = {
    [LEVEL_TIMELINE] = {{"links", RANK_MAIN},
                        {"output", RANK_WANTED},
                        {"source", RANK_EXTRA},
                        {"spending", RANK_EXTRA},
                        {"counters", RANK_EXTRA}},
    [LEVEL_LAUNCH] = {{"grid", RANK_MAIN},
                      {"counters", RANK_WANTED},
                      {"source", RANK_EXTRA},
                      {"occupancy", RANK_EXTRA},
                      {"arrays", RANK_EXTRA},
                      {"output", RANK_FILLER}},
    [LEVEL_SM] = {{"source", RANK_WANTED},
                  {"scheduler", RANK_MAIN},
                  {"memory", RANK_EXTRA},
                  {"sm", RANK_EXTRA},
                  {"counters", RANK_EXTRA},
                  {"output", RANK_FILLER}},
    [LEVEL_WARP] = {{"lanes", RANK_MAIN},
                    {"banks", RANK_EXTRA},
                    {"sectors", RANK_EXTRA},
                    {"memory", RANK_EXTRA},
                    {"scheduler", RANK_EXTRA},
                    {"arrays", RANK_EXTRA},
                    {"output", RANK_FILLER}},
    [LEVEL_LANE] = {{"source", RANK_MAIN},
                    {"variables", RANK_WANTED},
                    {"arrays", RANK_EXTRA},
                    {"sectors", RANK_EXTRA},
                    {"banks", RANK_EXTRA},
                    {"output", RANK_FILLER}},
};

const Activity *program_activity(const Player *player)
{
    if (player->screen != SCREEN_PROGRAM)
        return NULL;
    const Outcome *outcome = history_outcome(player->tour.history);
    int index = player->selection.activity;
    return index >= 0 && index < outcome->activities.count ? &outcome->activities.items[index]
                                                           : NULL;
}

static bool has_run(const Activity *activity)
{
    return activity && activity->kind == ACTIVITY_LAUNCH && activity->run &&
           activity->run->start != NEVER;
}

int program_launch_at(const Player *player, Cycle cycle)
{
    const Outcome *outcome = history_outcome(player->tour.history);
    for (int i = 0; i < outcome->activities.count; i++) {
        const Activity *activity = &outcome->activities.items[i];
        if (has_run(activity) && activity->run->start <= cycle && cycle <= activity->run->end)
            return i;
    }
    return NONE;
}

static bool has_shared_memory(const Activity *activity)
{
    return has_run(activity) && (activity->run->launch.kernel->shared_bytes > 0 ||
                                 activity->run->launch.dynamic_shared_bytes > 0);
}

static void show_level_views(Player *player, Level level)
{
    slots_clear(player);
    for (int i = 0; i < LEVEL_VIEWS && level_views[level][i].name; i++) {
        const View *view = view_named(level_views[level][i].name);
        if (view != view_named("banks") || has_shared_memory(program_activity(player)))
            slots_add(player, (Slot){.view = view, .rank = level_views[level][i].rank});
    }
}

void program_set_level(Player *player, Level level)
{
    Tour *tour = &player->tour;
    const Activity *launch = program_activity(player);
    Cycle now = player->track_count > 0 ? player->tracks[0].first + player->playback.time : 0;
    Cycle first = 0, last = history_outcome(tour->history)->last_cycle;
    tour->level = has_run(launch) ? level : LEVEL_TIMELINE;
    if (tour->level != LEVEL_TIMELINE) {
        first = launch->run->start;
        last = MINIMUM(last, launch->run->end);
    }
    if (tour->level < LEVEL_SM)
        player->selection.warp_kind = WARP_ANY;
    travel_clear_tracks(player);
    travel_add_track(player, tour->history, NULL, first, last);
    select_sm(player, player->selection.sm);
    travel_to(player, now - first);
    show_level_views(player, tour->level);
}

/* Loading */

static void drop_build(Player *player)
{
    Tour *tour = &player->tour;
    if (!tour->history)
        return;
    travel_clear_tracks(player);
    slots_clear(player);
    check_stop(player);
    history_free(tour->history);
    tour->builder.release(&tour->build);
    arena_free(&tour->arena);
    memset(&tour->troubles, 0, sizeof tour->troubles);
    tour->history = NULL;
    tour->visited = NULL;
    tour->is_exploring = false;
}

void program_close(Player *player)
{
    drop_build(player);
    array_free(&player->tour.breakpoints);
    watch_clear(&player->watch);
}

static bool rebuild(Player *player, BuildOptions options, Diagnostics *diagnostics)
{
    Tour *tour = &player->tour;
    Build build = {0};
    if (!tour->builder.build(tour->builder.context, options, &build, diagnostics))
        return false;
    tour->resume = player->playback.time;
    drop_build(player);
    overlay_close(player);
    clear_error(player);
    tour->options = options;
    tour->build = build;
    tour->history = history_new(&tour->build.system, 0);
    tour->is_exploring = true;
    watch_sources(&player->watch, build.system.program);
    return true;
}

static void rebuild_in_place(Player *player, BuildOptions options)
{
    Diagnostics diagnostics = {0};
    if (!rebuild(player, options, &diagnostics)) {
        show_error(player, &diagnostics);
        return;
    }
    diagnostics_free(&diagnostics);
    program_explore(player, false);
}

void program_reload(Player *player)
{
    rebuild_in_place(player, player->tour.options);
    if (player->error.length == 0)
        notify(player, tr(player->phrases, "Reloaded %s."), player->tour.builder.path);
}

static int first_launch(const Player *player)
{
    const Outcome *outcome = history_outcome(player->tour.history);
    for (int i = 0; i < outcome->activities.count; i++)
        if (has_run(&outcome->activities.items[i]))
            return i;
    return NONE;
}

void program_explore(Player *player, bool stop)
{
    Tour *tour = &player->tour;
    if (!stop && !history_explore(tour->history, EXPLORE_EFFORT))
        return;
    tour->is_exploring = false;
    bool is_new = !program_activity(player);
    if (is_new)
        player->selection.activity = first_launch(player);
    program_set_level(player, tour->level);
    travel_to(player, tour->level == LEVEL_TIMELINE ? player->playback.length : tour->resume);
    trouble_collect(player);
    if (tour->troubles.count > 0 && tour->troubles.items[0].cycle != NEVER)
        trouble_visit(player, 0);
    else if (stop)
        notify(player, "%s", tr(player->phrases, "Stopped early: this is the run so far."));
    else if (tour->options.sanitize)
        notify(player, "%s",
               tr(player->phrases, "No memory error, race or barrier error was found."));
    else
        check_start(player);
}

bool player_open_program(Player *player, const Builder *builder, Diagnostics *diagnostics)
{
    player->tour.builder = *builder;
    player->selection.activity = NONE;
    if (!rebuild(player, builder->first, diagnostics))
        return false;
    player->screen = SCREEN_PROGRAM;
    program_explore(player, false);
    travel_work(player);
    return true;
}

/* Actions */

void program_toggle_breakpoint(Player *player, int line)
{
    Tour *tour = &player->tour;
    for (int i = 0; i < tour->breakpoints.count; i++) {
        if (tour->breakpoints.items[i] == line) {
            array_remove(&tour->breakpoints, i);
            notify(player, tr(player->phrases, "Cleared the breakpoint on line %d."), line);
            return;
        }
    }
    const Program *program = tour->build.system.program;
    for (int pc = 0; pc < program->code.count; pc++) {
        Span span = program->code.items[pc].span;
        if (span.line == line && span.source == program->sources.items[0] &&
            program_function_at(program, pc)->kind != FUNCTION_HOST) {
            array_push(&tour->breakpoints, line);
            notify(player, tr(player->phrases, "Breakpoint on line %d: space goes there."), line);
            return;
        }
    }
    notify(player, tr(player->phrases, "Line %d has no instruction that runs on the GPU."), line);
}

/* It offers the line that was clicked, or else the one where the warp stands. */
static void ask_breakpoint(Player *player)
{
    Scene scene = scene_of(player, 0);
    const Trace *trace = history_trace(scene.history);
    int warp = scene_warp(&scene), line = scene.line;
    int issue = warp == NONE ? NONE : trace_issue_at(trace, warp, scene.cycle);
    if (line == 0 && issue != NONE)
        line =
            player->tour.build.system.program->code.items[trace->issues.items[issue].pc].span.line;
    overlay_open(player, OVERLAY_BREAKPOINT, PHRASE("Breakpoint on line"));
    player->overlay.cursor = line;
}

static void go_on(Player *player, int direction)
{
    Playback *playback = &player->playback;
    player->tour.visited = NULL;
    if (player->tour.breakpoints.count > 0)
        search_start(player, (Search){direction, .for_breakpoint = true, .from = playback->time});
    else if (direction < 0)
        travel_to(player, 0);
    else if (playback->is_playing)
        travel_to(player, playback->time);
    else
        travel_perform(player, (Action){ACTION_PLAY});
}

/* A launch opens at its end, with its totals; an SM that is idle then, at its first instruction. */
static void descend(Player *player)
{
    Playback *playback = &player->playback;
    if (!has_run(program_activity(player))) {
        notify(player, "%s", tr(player->phrases, "Only a launch opens: pick one with ↑ ↓ first."));
        return;
    }
    program_set_level(player, MINIMUM(player->tour.level + 1, LEVEL_LANE));
    if (player->tour.level == LEVEL_SM &&
        (playback->time == 0 || playback->time == playback->length)) {
        travel_to(player, 0);
        search_start(player, (Search){1, EVENT_INSTRUCTION, .from = -1});
    }
}

static void select_activity(Player *player, int direction)
{
    int count = history_outcome(player->tour.history)->activities.count;
    if (count == 0)
        return;
    player->selection.activity = CLAMP(player->selection.activity + direction, 0, count - 1);
    select_sm(player, player->selection.sm);
}

/* The arrows pick what Enter would open. */
static void select_below(Player *player, int direction)
{
    static const ActionKind actions[] = {
        [LEVEL_LAUNCH] = ACTION_SM, ACTION_WARP, ACTION_LANE, ACTION_LANE};
    if (player->tour.level == LEVEL_TIMELINE)
        select_activity(player, direction);
    else
        scenes_perform(player, (Action){actions[player->tour.level], direction});
}

bool program_perform(Player *player, Action action)
{
    Tour *tour = &player->tour;
    int amount = (int)action.amount;
    switch (action.kind) {
    case ACTION_GO_ON: go_on(player, amount); break;
    case ACTION_SELECT: select_below(player, amount); break;
    case ACTION_ENTER: descend(player); break;
    case ACTION_LEAVE:
        tour->visited = NULL;
        program_set_level(player, tour->level > LEVEL_TIMELINE ? tour->level - 1 : LEVEL_TIMELINE);
        break;
    case ACTION_GO_TO_LEVEL: program_set_level(player, (Level)amount); break;
    case ACTION_BREAKPOINT: ask_breakpoint(player); break;
    case ACTION_LIST_TROUBLE: trouble_list(player); break;
    case ACTION_GO_TO_TROUBLE: trouble_visit(player, amount); break;
    case ACTION_SANITIZE: rebuild_in_place(player, (BuildOptions){.sanitize = true}); break;
    case ACTION_FLIP_OPTIMISER:
        rebuild_in_place(player,
                         (BuildOptions){!tour->options.sanitize && !tour->options.flip_optimiser});
        break;
    case ACTION_EDIT: player->file_to_edit = tour->builder.path; break;
    default: return false;
    }
    return true;
}
