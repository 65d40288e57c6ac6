/* Building and running the program, and going to its levels and hotspots. */
#include "player/modes/program/session.h"

#include "player/modes/sources.h"
#include "player/timeline/search.h"
#include "player/timeline/selection.h"

/* Some tens of milliseconds of simulation. */
enum { EXPLORE_EFFORT = 300000 };
enum { LEVEL_VIEWS = 8 };

/* Top to bottom. */
static const struct {
    const View *view;
    PaneRank rank;
} level_views[][LEVEL_VIEWS] = {
    [LEVEL_TIMELINE] = {{&links_view, RANK_MAIN},
                        {&output_view, RANK_WANTED},
                        {&source_view, RANK_EXTRA},
                        {&spending_view, RANK_EXTRA},
                        {&counters_view, RANK_EXTRA}},
    [LEVEL_LAUNCH] = {{&grid_view, RANK_MAIN},
                      {&counters_view, RANK_WANTED},
                      {&source_view, RANK_EXTRA},
                      {&occupancy_view, RANK_EXTRA},
                      {&arrays_view, RANK_EXTRA},
                      {&output_view, RANK_FILLER}},
    [LEVEL_SM] = {{&source_view, RANK_WANTED},
                  {&scheduler_view, RANK_MAIN},
                  {&memory_view, RANK_EXTRA},
                  {&sm_view, RANK_EXTRA},
                  {&counters_view, RANK_EXTRA},
                  {&output_view, RANK_FILLER}},
    [LEVEL_WARP] = {{&lanes_view, RANK_MAIN},
                    {&banks_view, RANK_EXTRA},
                    {&sectors_view, RANK_EXTRA},
                    {&memory_view, RANK_EXTRA},
                    {&scheduler_view, RANK_EXTRA},
                    {&arrays_view, RANK_EXTRA},
                    {&output_view, RANK_FILLER}},
    [LEVEL_LANE] = {{&source_view, RANK_MAIN},
                    {&variables_view, RANK_WANTED},
                    {&arrays_view, RANK_EXTRA},
                    {&sectors_view, RANK_EXTRA},
                    {&banks_view, RANK_EXTRA},
                    {&output_view, RANK_FILLER}},
};

const Activity *program_activity(const ProgramSession *session)
{
    return selected_activity(&session->viewer.timeline, session->history);
}

static bool has_shared_memory(const Activity *activity)
{
    return launch_has_run(activity) && (activity->run->launch.kernel->shared_bytes > 0 ||
                                        activity->run->launch.dynamic_shared_bytes > 0);
}

static void show_level_views(ProgramSession *session)
{
    for (int i = 0; i < LEVEL_VIEWS && level_views[session->level][i].view; i++) {
        const View *view = level_views[session->level][i].view;
        if (view != &banks_view || has_shared_memory(program_activity(session)))
            panes_add_view(&session->viewer.panes, view, level_views[session->level][i].rank);
    }
}

void program_set_level(ProgramSession *session, ProgramLevel level)
{
    assert(!session->is_exploring);
    Timeline *timeline = &session->viewer.timeline;
    const Activity *launch = program_activity(session);
    Cycle now =
        timeline->track_count > 0 ? track_cycle(timeline->tracks, timeline->playback.time) : 0;
    Cycle first = 0, last = history_outcome(session->history)->last_cycle;
    session->level = launch_has_run(launch) ? level : LEVEL_TIMELINE;
    timeline->is_within_activity = session->level != LEVEL_TIMELINE;
    if (timeline->is_within_activity) {
        first = launch->run->start;
        last = MINIMUM(last, launch->run->end);
    }
    if (session->level < LEVEL_SM)
        timeline->selection.warp_kind = WARP_ANY;
    viewer_clear(&session->viewer);
    timeline_add_track(timeline, &(Racer){.history = session->history, .first_cycle = first}, last);
    select_sm(timeline, timeline->selection.sm);
    timeline_go_to(timeline, now - first);
    show_level_views(session);
}

static uint64_t linear_index(Dim3 position, Dim3 size)
{
    return position.x + (uint64_t)size.x * (position.y + (uint64_t)size.y * position.z);
}

static void select_thread(Timeline *timeline, const Launch *launch, const Hotspot *hotspot)
{
    int lanes = timeline_machine(timeline)->gpu.warp_size;
    int thread = (int)linear_index(hotspot->thread, launch->block);
    select_warp(timeline, &(WarpRecord){.launch = launch->id,
                                        .block = linear_index(hotspot->block, launch->grid),
                                        .index = thread / lanes});
    timeline->selection.lane = thread % lanes;
}

/* A bug has its cycle and its thread. A wasteful line has neither, so it is searched for. */
void program_visit(ProgramSession *session, const Hotspot *hotspot)
{
    Timeline *timeline = &session->viewer.timeline;
    Selection *selection = &timeline->selection;
    bool is_bug = hotspot_is_bug(hotspot);
    selection->sm = hotspot->sm;
    selection->line = hotspot->line;
    selection->warp_kind = WARP_ANY;
    session->visited = hotspot;
    session->shell->panel = PANEL_NONE;
    if (hotspot->activity == NONE) {
        program_set_level(session, LEVEL_TIMELINE);
    } else {
        selection->activity = hotspot->activity;
        program_set_level(session, is_bug ? LEVEL_LANE : LEVEL_WARP);
        viewer_show(&session->viewer, hotspot->view);
    }
    if (is_bug && session->level != LEVEL_TIMELINE)
        select_thread(timeline, &program_activity(session)->run->launch, hotspot);

    timeline_go_to(timeline, is_bug ? hotspot->cycle - timeline->tracks[0].first : 0);
    if (!is_bug)
        search_start(timeline,
                     (TimelineSearch){
                         .direction = 1, .kind = hotspot->kind, .line = hotspot->line, .from = -1});
}

static int first_launch(const History *history)
{
    const Outcome *outcome = history_outcome(history);
    for (int i = 0; i < outcome->activities.count; i++)
        if (launch_has_run(&outcome->activities.items[i]))
            return i;
    return NONE;
}

void program_explore(ProgramSession *session, bool stop)
{
    assert(session->is_exploring);
    if (!stop && !history_explore(session->history, EXPLORE_EFFORT))
        return;
    Shell *shell = session->shell;
    Timeline *timeline = &session->viewer.timeline;
    session->is_exploring = false;
    /* After a save the student is still where they were, if that place still exists. */
    if (!program_activity(session))
        timeline->selection.activity = first_launch(session->history);
    program_set_level(session, session->level);
    timeline_go_to(timeline,
                   session->level == LEVEL_TIMELINE ? timeline->playback.length : session->resume);

    session->hotspots = hotspots_find(session->history, shell->phrases);
    if (session->hotspots.list.count > 0 && hotspot_is_bug(session->hotspots.list.items))
        program_visit(session, session->hotspots.list.items);
    else if (stop)
        notify(shell, "%s", tr(shell->phrases, "Stopped early: this is the run so far."));
    else if (session->options.sanitize)
        notify(shell, "%s",
               tr(shell->phrases, "No memory error, race or barrier error was found."));
    else
        background_start(&session->background, &session->builder, history_system(session->history));
}

static void drop_build(ProgramSession *session)
{
    if (!session->history)
        return;
    viewer_clear(&session->viewer);
    background_stop(&session->background);
    history_free(session->history);
    session->builder.release(&session->build);
    hotspots_free(&session->hotspots);
    session->history = NULL;
    session->visited = NULL;
    session->is_exploring = false;
}

static bool build_and_start(ProgramSession *session, BuildOptions options, Diagnostics *diagnostics)
{
    Build build = {0};
    if (!session->builder.build(session->builder.context, options, &build, diagnostics))
        return false;
    session->resume = session->viewer.timeline.playback.time;
    drop_build(session);
    overlay_close(&session->shell->overlay); /* A menu may list the old hotspots. */
    clear_error(session->shell);
    session->options = options;
    session->build = build;
    session->history = history_new(&session->build.system, 0);
    session->is_exploring = true;
    watch_program(&session->watch, build.system.program);
    program_explore(session, false);
    return true;
}

bool program_rebuild(ProgramSession *session, BuildOptions options)
{
    Diagnostics diagnostics = {0};
    bool is_built = build_and_start(session, options, &diagnostics);
    if (is_built)
        diagnostics_free(&diagnostics);
    else
        show_error(session->shell, &diagnostics);
    return is_built;
}

bool program_open(ProgramSession *session, const ProgramBuilder *builder, Diagnostics *diagnostics)
{
    assert(!session->history);
    session->builder = *builder;
    session->viewer.timeline.selection.activity = NONE;
    session->viewer.timeline.follows_device = true;
    return build_and_start(session, builder->first, diagnostics);
}

void program_close(ProgramSession *session)
{
    drop_build(session);
    watch_clear(&session->watch);
}
