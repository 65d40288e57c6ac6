/* The whole computer on one time axis: what the host does, what crosses each link, and when
 * kernels run. Each column shows the phase that takes most of its time; what a phase loses in one
 * column is carried to the next, so that a thousand small copies still show their true shares. */
#include "view/pictures/pictures.h"

#include <math.h>

enum { LABEL_COLUMNS = 10, MAX_COLUMNS = 256 };

typedef enum {
    TRACK_TO_DEVICE,
    TRACK_KERNEL,
    TRACK_ON_DEVICE,
    TRACK_PEER,
    TRACK_TO_HOST,
    TRACK_KINDS,
    TRACK_HOST
} TrackKind;
typedef enum {
    PHASE_BLOCKED,
    PHASE_SET_UP,
    PHASE_STAGING,
    PHASE_WORK,
    PHASE_FAILURE,
    PHASE_COUNT
} Phase;

typedef struct Track {
    TrackKind kind;
    int device;
} Track;

typedef struct Timeline {
    Track tracks[1 + MAX_GPUS * TRACK_KINDS];
    int count;
    bool has_streams, has_devices, has_kernels, has_staging;
    Cycle first, length;
} Timeline;

typedef struct Column {
    double time[PHASE_COUNT];
    int activity[PHASE_COUNT];
    bool has_sliver;
} Column;

static TrackKind track_of(const Activity *activity)
{
    if (activity->kind == ACTIVITY_LAUNCH || activity->kind == ACTIVITY_FAILURE)
        return activity->kind == ACTIVITY_LAUNCH ? TRACK_KERNEL : TRACK_HOST;
    if (activity->kind == ACTIVITY_FILL)
        return TRACK_ON_DEVICE;
    switch (activity->direction) {
    case DIRECTION_TO_DEVICE: return TRACK_TO_DEVICE;
    case DIRECTION_TO_HOST: return TRACK_TO_HOST;
    case DIRECTION_PEER: return TRACK_PEER;
    default: return TRACK_ON_DEVICE;
    }
}

static Timeline timeline_of(const Moment *at)
{
    Timeline timeline = {{{TRACK_HOST, 0}}, 1, .first = at->scene->axis_start};
    timeline.length =
        MAXIMUM(1, MAXIMUM(at->scene->axis_end, at->outcome->last_cycle) - timeline.first);
    bool used[MAX_GPUS][TRACK_HOST + 1] = {0};
    array_each (activity, &at->outcome->activities) {
        used[CLAMP(activity->device, 0, MAX_GPUS - 1)][track_of(activity)] |=
            activity->end >= timeline.first;
        timeline.has_streams |= activity->stream != at->outcome->activities.items[0].stream;
        timeline.has_devices |= activity->device > 0;
        timeline.has_kernels |= activity->kind == ACTIVITY_LAUNCH;
        timeline.has_staging |= activity->is_staged;
    }
    for (int device = 0; device < MAX_GPUS; device++)
        for (int kind = 0; kind < TRACK_KINDS; kind++)
            if (used[device][kind])
                timeline.tracks[timeline.count++] = (Track){(TrackKind)kind, device};
    return timeline;
}

static Words track_label(const Moment *at, const Timeline *timeline, Track track)
{
    static const char *const labels[][2] = {
        [TRACK_HOST] = {PHRASE("host"), PHRASE("host")},
        [TRACK_TO_DEVICE] = {PHRASE("to GPU"), PHRASE("to GPU %d")},
        [TRACK_KERNEL] = {PHRASE("kernel"), PHRASE("kernel %d")},
        [TRACK_ON_DEVICE] = {PHRASE("in GPU"), PHRASE("in GPU %d")},
        [TRACK_PEER] = {PHRASE("to peer"), PHRASE("%d to peer")},
        [TRACK_TO_HOST] = {PHRASE("to host"), PHRASE("%d to host")},
    };
    return words(tr(at->phrases, labels[track.kind][timeline->has_devices]), track.device);
}

typedef struct Painter {
    const Moment *at;
    const Timeline *timeline;
    Column columns[MAX_COLUMNS];
    int width, activity;
} Painter;

static void paint(Painter *painter, Phase phase, Cycle from, Cycle to)
{
    const Timeline *timeline = painter->timeline;
    to = MINIMUM(to, painter->at->now);
    if (from >= to || to <= timeline->first)
        return;
    double scale = (double)painter->width / (double)timeline->length;
    double start = MAXIMUM(0, (double)(from - timeline->first) * scale),
           end = (double)(to - timeline->first) * scale;
    /* Among a few bars, even the briefest work gets a column. */
    bool is_sliver = phase == PHASE_WORK && end - start < 1 &&
                     painter->at->outcome->activities.count <= FEW_ACTIVITIES;
    for (int i = (int)MINIMUM(start, MAX_COLUMNS); i < end && i < painter->width; i++) {
        double time = MINIMUM(end, i + 1) - MAXIMUM(start, i);
        painter->columns[i].has_sliver |= is_sliver && i == (int)((start + end) / 2);
        if (time * 2 > painter->columns[i].time[phase])
            painter->columns[i].activity[phase] = painter->activity;
        painter->columns[i].time[phase] += time;
    }
}

static void paint_host(Painter *painter, const Activity *activity)
{
    const Machine *machine = painter->at->machine;
    if (activity->called == NEVER)
        return;
    if (activity->kind == ACTIVITY_FAILURE) {
        paint(painter, PHASE_FAILURE, activity->called - 1, activity->called);
        return;
    }
    double call_us =
        activity->kind == ACTIVITY_LAUNCH ? machine->host.launch_us : machine->host.copy_us;
    Cycle waiting =
        MINIMUM(activity->returned, activity->called + machine_cycles(machine, call_us));
    Cycle staging = activity->is_staged ? activity->staging_start : activity->returned;
    paint(painter, PHASE_SET_UP, activity->called, MINIMUM(waiting, staging));
    paint(painter, PHASE_BLOCKED, waiting, staging);
    if (activity->is_staged) {
        paint(painter, PHASE_STAGING, staging, activity->staging_end);
        paint(painter, PHASE_BLOCKED, activity->staging_end, activity->returned);
    }
}

static Phase strongest_phase(const Column *column, double carried[PHASE_COUNT])
{
    Phase best = PHASE_COUNT;
    double total = 0;
    for (int phase = 0; phase < PHASE_COUNT; phase++)
        total += column->time[phase];
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        if (column->time[phase] <= 0)
            continue;
        carried[phase] += column->time[phase] / total;
        if (best == PHASE_COUNT || carried[phase] > carried[best] || phase == PHASE_FAILURE)
            best = (Phase)phase;
    }
    if (column->has_sliver)
        best = PHASE_WORK;
    if (best != PHASE_COUNT)
        carried[best] = MAXIMUM(-1, carried[best] - 1);
    return best;
}

static void draw_column(const Painter *painter, Pane cell, Track track, Phase phase, int index)
{
    const Mark marks[PHASE_COUNT] = {
        MARK_STALLED,
        MARK_OVERHEAD,
        {GLYPH_STAGING, ROLE_WAITING},
        {GLYPH_ACTIVE, track.kind == TRACK_KERNEL ? ROLE_SERIES_2 : ROLE_ACTIVE},
        {GLYPH_FAULT, ROLE_BAD}};
    const Activity *activity = &painter->at->outcome->activities.items[index];
    Mark mark = marks[phase];
    Words stream = words("%d", activity->stream % 10);
    pane_set_target(cell, (Target){TARGET_ACTIVITY, index});
    if (phase == PHASE_WORK && painter->timeline->has_streams)
        mark = (Mark){stream.text, series_role(activity->stream + 5) | STYLE_FILLED};
    if (index == painter->at->scene->activity)
        mark.style = (mark.style & STYLE_FILLED) | ROLE_SELECTION;
    pane_fill(phase == PHASE_BLOCKED ? pane_part(cell, (cell.height - 1) / 2, 0, 1, 1) : cell,
              mark.style, mark.glyph);
}

/* While the host stages a copy's first chunk, the link has nothing to set up. */
static Cycle set_up_start(const Moment *at, const Activity *activity)
{
    Cycle set_up = machine_cycles(at->machine, at->machine->pcie.setup_us);
    return activity->is_staged ? MAXIMUM(activity->start, activity->moving - set_up)
                               : activity->start;
}

static void draw_track(const Moment *at, Pane pane, const Timeline *timeline, Track track)
{
    pane_text(pane, (pane.height - 1) / 2, 0, ROLE_TEXT, track_label(at, timeline, track).text);
    pane = pane_part(pane, 0, LABEL_COLUMNS, MAX_COLUMNS, pane.height);
    Painter painter = {at, timeline, .width = pane.width};
    array_each (activity, &at->outcome->activities) {
        if (track.kind == TRACK_HOST) {
            paint_host(&painter, activity);
        } else if (track_of(activity) == track.kind && activity->device == track.device) {
            paint(&painter, PHASE_SET_UP, set_up_start(at, activity), activity->moving);
            paint(&painter, PHASE_WORK, activity->moving, activity->end);
        }
        painter.activity++;
    }
    double carried[PHASE_COUNT] = {0};
    pane_fill(pane, ROLE_TEXT | STYLE_TINTED, " ");
    for (int i = 0; i < pane.width && !at->scene->hide_outcome; i++) {
        Phase phase = strongest_phase(&painter.columns[i], carried);
        if (phase != PHASE_COUNT)
            draw_column(&painter, pane_part(pane, 0, i, 1, pane.height), track, phase,
                        painter.columns[i].activity[phase]);
    }
    pane_add_style(pane, STYLE_TINTED);
}

static void draw_axis(const Moment *at, Pane row, const Timeline *timeline)
{
    enum { TICK_COLUMNS = 10 };
    row = pane_part(row, 0, LABEL_COLUMNS, MAX_COLUMNS, 1);
    if (at->scene->hide_outcome || row.width == 0) {
        pane_format(row, 0, 0, ROLE_FAINT, "%s " GLYPH_POINTER, tr(at->phrases, "time"));
        return;
    }
    if (!at->is_over)
        pane_text(row, 0, (int)MINIMUM(row.width - 1, time_taken(at) * row.width),
                  ROLE_CURRENT_LINE, GLYPH_UP);
    double length = machine_microseconds(at->machine, timeline->length),
           tick = round_step(length * TICK_COLUMNS / row.width);
    for (int i = 0; i * tick < length; i++) {
        Words label = i ? time_words(i * tick) : words("0");
        int column = (int)(i * tick / length * row.width);
        if (column + utf8_width(label.text) <= row.width)
            pane_text(row, 0, column, ROLE_FAINT, label.text);
    }
}

/* Payload over the time in which copies in this direction were under way, set-up and all. */
static double effective_rate(const Moment *at, TrackKind kind)
{
    double bytes = 0;
    Cycle cycles = 0, counted = at->scene->axis_start;
    array_each (activity, &at->outcome->activities) {
        if (track_of(activity) != kind || activity->start > at->now ||
            activity->end < at->scene->axis_start)
            continue;
        bool blocks = activity->returned >= activity->moving;
        Cycle end =
            MINIMUM(at->now, blocks ? MAXIMUM(activity->end, activity->returned) : activity->end);
        bytes += (double)activity->bytes * moved_share(activity, at->now);
        cycles += MAXIMUM(0, end - MAXIMUM(counted, blocks ? activity->called : activity->start));
        counted = MAXIMUM(counted, end);
    }
    return gb_per_s(at, bytes, cycles);
}

/* Packets are as dense as the link is busy, and move on with the clock. */
static void draw_wire(const Moment *at, Pane row, TrackKind kind)
{
    enum { RATE_COLUMNS = 22 };
    double peak = machine_pcie_gb_per_s(at->machine),
           rate = at->scene->hide_outcome ? 0 : effective_rate(at, kind), load = 0;
    bool is_back = kind == TRACK_TO_HOST;
    array_each (activity, &at->outcome->activities)
        if (track_of(activity) == kind && is_between(at->now, activity->moving, activity->end) &&
            !at->scene->hide_outcome)
            load += gb_per_s(at, (double)activity->bytes, activity->end - activity->moving) / peak;
    pane_format(row, 0, 0, ROLE_FAINT, "PCIe %d", at->machine->pcie.generation);
    int left = pane_format(row, 0, LABEL_COLUMNS, ROLE_STRONG, "%s ", tr(at->phrases, "host"));
    Pane wire = pane_part(row, 0, left, row.width - left - RATE_COLUMNS - 5, 1);
    pane_fill(wire, ROLE_BORDER, "─");
    int gap = (int)CLAMP(2.5 / MAXIMUM(load, 0.01), 3, 12),
        shift = (int)(time_taken(at) * TIMELINE_STEPS) % gap;
    for (int i = shift; load > 0 && i < wire.width; i += gap)
        pane_text(wire, 0, is_back ? wire.width - 1 - i : i, ROLE_ACTIVE | STYLE_BOLD, GLYPH_DATA);
    pane_text(wire, 0, is_back ? 0 : wire.width - 1, ROLE_FAINT,
              is_back ? GLYPH_BACK : GLYPH_POINTER);
    pane_text(row, 0, left + wire.width + 1, ROLE_STRONG, "GPU");
    int start = pane_right(row, 0, row.width, ROLE_FAINT, tr(at->phrases, " of %s GB/s"),
                           number_words(peak).text);
    pane_right(row, 0, start, ROLE_FIGURE, "%s",
               rate > 0 ? number_words(round(rate * 1000) / 1000).text : "-");
}

static int wires_of(const Timeline *timeline, TrackKind wires[2])
{
    int count = 0;
    for (int i = 0; i < timeline->count && !timeline->has_devices; i++)
        if (timeline->tracks[i].kind == TRACK_TO_DEVICE ||
            timeline->tracks[i].kind == TRACK_TO_HOST)
            wires[count++] = timeline->tracks[i].kind;
    return count;
}

static void draw(const Scene *scene, Pane pane)
{
    const Moment *at = moment_of(scene);
    Timeline timeline = timeline_of(at);
    Words time = time_words(machine_microseconds(at->machine, elapsed_cycles(at)));
    Pane body = draw_headed(at, pane, tr(at->phrases, "Timeline"),
                            scene->hide_outcome
                                ? NULL
                                : words("%s%s", at->is_over ? GLYPH_DONE " " : "", time.text).text);
    TrackKind wires[2];
    int spare = body.height - timeline.count - 1, wire_count = wires_of(&timeline, wires);
    const LegendEntry legend[] = {
        {MARK_ACTIVE, PHRASE("payload")},
        {{GLYPH_ACTIVE, ROLE_SERIES_2},
         timeline.has_kernels && !timeline.has_streams ? PHRASE("kernel") : NULL},
        {{"1", ROLE_SERIES_0 | STYLE_FILLED}, timeline.has_streams ? PHRASE("stream") : NULL},
        {MARK_OVERHEAD, PHRASE("set-up")},
        {{GLYPH_STAGING, ROLE_WAITING}, timeline.has_staging ? PHRASE("staging copy") : NULL},
        {MARK_STALLED, PHRASE("host waits")},
        {{GLYPH_DATA, ROLE_ACTIVE}, wire_count ? PHRASE("packet") : NULL}};
    if (spare > MINIMUM(wire_count, 1)) {
        draw_legend(at, take_bottom(&body, 1), legend, COUNT_OF(legend));
        spare--;
    }
    for (int i = MINIMUM(wire_count, spare) - 1; i >= 0; i--)
        draw_wire(at, take_bottom(&body, 1), wires[i]);
    int height = CLAMP((body.height - 1) / timeline.count, 1, 5);
    int first = window_start(0, body.height, timeline.count, scene->scroll);
    for (int i = first; i < timeline.count; i++) {
        Pane rows = take_top(&body, height - (height > 1 && i == timeline.count - 1));
        draw_track(at, pane_part(rows, 0, 0, rows.width, MAXIMUM(1, height - 1)), &timeline,
                   timeline.tracks[i]);
    }
    draw_axis(at, take_top(&body, 1), &timeline);
}

static Heights measure(const Scene *scene, int width)
{
    Timeline timeline = timeline_of(moment_of(scene));
    TrackKind wires[2];
    int frame = 3 + wires_of(&timeline, wires);
    return headed_heights(scene, 1 + MINIMUM(timeline.count, 4),
                          scene->label ? MINIMUM(7, frame + timeline.count)
                                       : frame + timeline.count,
                          frame + timeline.count * (width > 110 || timeline.count < 3 ? 5 : 3));
}

static void narrate_moving(const Moment *at, const Activity *activity, Text *sentence)
{
    Words bytes = byte_words(activity->bytes),
          rate =
              number_words(gb_per_s(at, (double)activity->bytes, activity->end - activity->moving));
    static const char *const formats[TRACK_KINDS] = {
        [TRACK_TO_DEVICE] = PHRASE("%s is crossing to the GPU at %s GB/s: %d%% done."),
        [TRACK_TO_HOST] = PHRASE("%s is crossing to the host at %s GB/s: %d%% done."),
        [TRACK_PEER] = PHRASE("%s is crossing to another GPU at %s GB/s: %d%% done."),
        [TRACK_ON_DEVICE] = PHRASE("%s is being written in the GPU at %s GB/s: %d%% done."),
    };
    if (activity->kind == ACTIVITY_LAUNCH)
        say(sentence, tr(at->phrases, "The kernel `%s` runs."),
            activity->run ? activity->run->launch.kernel->name : "");
    else
        say(sentence, tr(at->phrases, formats[track_of(activity)]), bytes.text, rate.text,
            percent(moved_share(activity, at->now), 1));
}

static bool narrate_overhead(const Moment *at, const Activity *activity, Text *sentence)
{
    Words bytes = byte_words(activity->bytes);
    if (activity->kind == ACTIVITY_FAILURE)
        return activity->called == at->now &&
               say(sentence, tr(at->phrases, "`%s` fails: %s."), activity->call, activity->problem);
    if (activity->is_staged && is_between(at->now, activity->staging_start, activity->staging_end))
        return say(sentence,
                   tr(at->phrases,
                      "The memory is pageable, so the CPU copies %s through a pinned buffer."),
                   bytes.text);
    if (is_between(at->now, activity->called, activity->moving) &&
        activity->kind == ACTIVITY_LAUNCH)
        return say(sentence, "%s",
                   tr(at->phrases, "A launch is being set up. No thread runs yet."));
    if (is_between(at->now, activity->start, activity->moving) && activity->faults)
        return say(sentence, tr(at->phrases, "A page fault: the driver prepares to move %s."),
                   bytes.text);
    if (is_between(at->now, activity->called, activity->moving))
        return say(sentence, tr(at->phrases, "A copy of %s is being set up. No data moves yet."),
                   bytes.text);
    return is_between(at->now, activity->end, activity->returned) &&
           say(sentence, "%s",
               tr(at->phrases, "The data has arrived. The host waits to hear of it."));
}

bool narrate_timeline(const Scene *scene, Text *sentence)
{
    const Moment *at = moment_of(scene);
    if (at->is_over || scene->hide_outcome)
        return false;
    const Activity *moving = NULL;
    int count = 0;
    array_each (activity, &at->outcome->activities)
        if (is_between(at->now, activity->moving, activity->end) &&
            activity->kind != ACTIVITY_FAILURE && count++ < 2) {
            narrate_moving(at, activity, sentence);
            moving = activity;
        }
    if (count == 1 && moving->is_staged)
        narrate_overhead(at, moving, sentence);
    array_each (activity, &at->outcome->activities)
        if (count == 0 && activity->run && activity->end == at->now)
            return say(
                sentence, tr(at->phrases, "The kernel `%s` ends, after %s."),
                activity->run->launch.kernel->name,
                time_words(machine_microseconds(at->machine, activity->end - activity->moving))
                    .text);
    array_each (activity, &at->outcome->activities)
        if (count == 0 && narrate_overhead(at, activity, sentence))
            return true;
    return count > 0;
}

const View links_view = {"links",          PHRASE("Timeline"), 44,  measure, draw,
                         narrate_timeline, next_timeline_step, true};
