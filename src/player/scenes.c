/* What is selected and which pictures are shown; from these it makes the Scene that views draw. */
#include "player/state.h"

const SystemOptions *track_options(const Track *track)
{
    return system_options(history_system(track->history));
}

/* Racers may number their launches differently, so another launch's warp of that name will do. */
static int find_selected_warp(const Selection *selection, const Trace *trace)
{
    int found = NONE;
    for (int i = 0; selection->warp_kind != WARP_ANY && i < trace->warps.count; i++) {
        const WarpRecord *warp = &trace->warps.items[i];
        if (warp->block != selection->block || warp->index != selection->warp_index)
            continue;
        if (warp->launch == selection->launch)
            return i;
        found = i;
    }
    return found;
}

/* A pause's highlights hold for as long as its text does. */
static Highlights current_highlights(const Player *player)
{
    const Reading *reading = &player->reading;
    if (!reading->stage)
        return (Highlights){0};
    if (reading->beat >= 1 && reading->beat <= reading->stage->pauses.count) {
        const Highlights *own = &reading->stage->pauses.items[reading->beat - 1].highlights;
        if (own->lanes || own->banks || own->lines.count > 0)
            return *own;
    }
    return reading->stage->highlights;
}

bool lesson_is_introductory(const Player *player)
{
    const Stage *stage = player->reading.stage;
    return stage && stage->is_introductory && !player->show_instructions;
}

Scene scene_of(const Player *player, int index)
{
    const Track *track = &player->tracks[index];
    const Selection *selection = &player->selection;
    const Stage *stage = player->reading.stage;
    Scene scene = {
        .history = track->history,
        .cycle = track_cycle(track, player->playback.time),
        .axis_start = track->first,
        .axis_end = track_cycle(track, player->playback.length),
        .counts_seconds = counts_seconds(player),
        .preparation = stage ? stage->racers[index].preparation : NULL,
        .last_values = track->last_values,
        .phrases = player->phrases,
        .label = track->label,
        .warp = find_selected_warp(selection, history_trace(track->history)),
        .lane = selection->lane,
        .activity = selection->activity,
        .line = selection->line,
        .highlights = current_highlights(player),
        .breakpoints = {player->tour.breakpoints.items, player->tour.breakpoints.count},
        .show_instructions = player->show_instructions,
        .show_whole_source = lesson_challenge(player) != NULL,
        .is_introductory = lesson_is_introductory(player),
        .hide_outcome = lesson_is_asking(player),
        .presenting = player->options.presenting,
    };
    scene.highlights.banks |= selection->banks;
    scene.lane = MINIMUM(scene.lane, track_options(track)->machine->gpu.warp_size - 1);
    return scene;
}

const Machine *machine_of(const Player *player)
{
    return track_options(&player->tracks[0])->machine;
}

/* Pictures */

const Slot *main_slot(const Player *player)
{
    if (player->is_zoomed)
        return &player->slots.items[player->focus];
    array_each (slot, &player->slots)
        if (slot->rank == RANK_MAIN && !slot->is_goals)
            return slot;
    return player->slots.count > 0 ? player->slots.items : NULL;
}

void slots_clear(Player *player)
{
    player->slots.count = 0;
    player->focus = NONE;
    player->is_zoomed = false;
}

void slots_forget_places(Player *player)
{
    array_each (slot, &player->slots)
        memset(slot->drawn, 0, sizeof slot->drawn);
}

static int slot_showing(const Player *player, const View *view)
{
    for (int i = 0; i < player->slots.count; i++)
        if (player->slots.items[i].view == view)
            return i;
    return NONE;
}

void slots_add(Player *player, Slot slot)
{
    bool is_new = slot.view ? slot_showing(player, slot.view) == NONE
                            : slot.figure || slot.drawing || slot.is_goals;
    if (is_new && player->slots.count < MAX_TILES)
        array_push(&player->slots, slot);
}

static bool is_on_screen(const Player *player, const View *view)
{
    int slot = slot_showing(player, view);
    return slot != NONE && player->slots.items[slot].drawn[0].height > 0;
}

static void list_views(Player *player)
{
    overlay_open(player, OVERLAY_MENU, PHRASE("Show or hide a view"));
    for (int i = 0; view_at(i); i++) {
        const View *view = view_at(i);
        MenuItem item = {tr(player->phrases, view->title), view->name, is_on_screen(player, view)};
        item.action = (Action){ACTION_TOGGLE_VIEW, i};
        overlay_add_item(player, item);
    }
}

void slots_show(Player *player, const View *view)
{
    player->is_seeking = player->track_count > 0; /* It may need a warp's last values. */
    player->reading.briefing = NEVER;
    slots_add(player, (Slot){.view = view});
    array_each (slot, &player->slots)
        slot->rank = slot->view == view ? RANK_MAIN : MAXIMUM(slot->rank, RANK_WANTED);
    player->focus = NONE;
    player->is_zoomed = false;
}

static void toggle_view(Player *player, const View *view)
{
    if (!is_on_screen(player, view)) {
        slots_show(player, view);
        return;
    }
    int slot = slot_showing(player, view);
    array_remove(&player->slots, slot);
    player->focus = NONE;
    player->is_zoomed = false;
}

static int focused_or_main(const Player *player)
{
    return player->focus != NONE ? player->focus : (int)(main_slot(player) - player->slots.items);
}

/* Zoomed, every picture is in reach; otherwise only those on the screen. */
static void move_focus(Player *player, int direction)
{
    int count = player->slots.count;
    int index = player->focus != NONE ? player->focus : direction > 0 ? count - 1 : 0;
    for (int tries = 0; tries < count; tries++) {
        index = (index + direction + count) % count;
        if (player->is_zoomed || player->slots.items[index].drawn[0].height > 0) {
            player->focus = index;
            return;
        }
    }
}

static void toggle_zoom(Player *player)
{
    player->focus = player->is_zoomed ? NONE : focused_or_main(player);
    player->is_zoomed = !player->is_zoomed;
}

/* The instructions stand beside the source, so asking for them brings that in. */
static void toggle_instructions(Player *player)
{
    player->show_instructions = !player->show_instructions;
    const View *source = view_named("source");
    if (player->show_instructions && source && !is_on_screen(player, source))
        slots_show(player, source);
}

/* Selection */

void select_warp(Player *player, const WarpRecord *warp)
{
    Selection *selection = &player->selection;
    player->is_seeking = true; /* For its last values, if it has ended. */
    selection->warp_kind = WARP_CHOSEN;
    selection->launch = warp->launch;
    selection->block = warp->block;
    selection->warp_index = warp->index;
}

/* Goes round the warps that are resident now; where there are none, round all. */
static void move_warp(Player *player, int direction)
{
    Scene scene = scene_of(player, 0);
    const Trace *trace = history_trace(scene.history);
    int count = trace->warps.count;
    if (count == 0)
        return;
    int current = scene_warp(&scene);
    int next = (MAXIMUM(current, 0) + direction + count) % count;
    for (int i = next, tries = 0; tries < count; tries++, i = (i + direction + count) % count) {
        const WarpRecord *warp = &trace->warps.items[i];
        if (warp->start <= scene.cycle && scene.cycle <= warp->end) {
            next = i;
            break;
        }
    }
    select_warp(player, &trace->warps.items[next]);
    if (next == current)
        notify(player, "%s", tr(player->phrases, "This is the only warp on this SM now."));
}

void select_sm(Player *player, int sm)
{
    const Activity *activity = program_activity(player);
    int device = activity ? activity->device : 0;
    for (int i = 0; i < player->track_count; i++) {
        History *history = player->tracks[i].history;
        int count = system_options(history_system(history))->machine->gpu.sms;
        const Trace *trace = history_trace(history);
        player->selection.sm = (sm + count) % count;
        if (trace->device != device || trace->sm != player->selection.sm) {
            history_watch(history, device, player->selection.sm);
            player->selection.warp_kind = WARP_ANY;
            player->is_seeking = true;
        }
    }
}

void select_target(Player *player, Target target, int track)
{
    Selection *selection = &player->selection;
    const Trace *trace = history_trace(player->tracks[track].history);
    switch (target.kind) {
    case TARGET_LANE: selection->lane = target.index; break;
    case TARGET_LINE: selection->line = selection->line == target.index ? 0 : target.index; break;
    case TARGET_BANK: selection->banks ^= UINT64_C(1) << (target.index % MAX_BANKS); break;
    case TARGET_SM: select_sm(player, target.index); break;
    case TARGET_WARP:
        if (target.index >= 0 && target.index < trace->warps.count)
            select_warp(player, &trace->warps.items[target.index]);
        break;
    case TARGET_ACTIVITY:
        if (player->tour.level == LEVEL_TIMELINE)
            selection->activity = target.index;
        break;
    default: break;
    }
}

static bool perform_on_slots(Player *player, Action action)
{
    if (player->slots.count == 0)
        return false;
    switch (action.kind) {
    case ACTION_FOCUS: move_focus(player, (int)action.amount); return true;
    case ACTION_ZOOM: toggle_zoom(player); return true;
    case ACTION_SCROLL:
        panes_scroll(player, &player->slots.items[focused_or_main(player)], (int)action.amount);
        return true;
    default: return false;
    }
}

bool scenes_perform(Player *player, Action action)
{
    Selection *selection = &player->selection;
    int direction = (int)action.amount;
    int lanes = machine_of(player)->gpu.warp_size;
    switch (action.kind) {
    case ACTION_SELECT:
    case ACTION_LANE: selection->lane = (selection->lane + direction + lanes) % lanes; break;
    case ACTION_WARP: move_warp(player, direction); break;
    case ACTION_SM:
        select_sm(player, selection->sm + direction);
        notify(player, tr(player->phrases, "Watching SM %d."), selection->sm);
        break;
    case ACTION_WHY: player->panel = player->panel == PANEL_WHY ? PANEL_NONE : PANEL_WHY; break;
    case ACTION_INSPECT: overlay_open(player, OVERLAY_INSPECT, PHRASE("Examine")); break;
    case ACTION_SHOW_INSTRUCTIONS: toggle_instructions(player); break;
    case ACTION_LIST_VIEWS: list_views(player); break;
    case ACTION_TOGGLE_VIEW: toggle_view(player, view_at(direction)); break;
    default: return perform_on_slots(player, action);
    }
    return true;
}
