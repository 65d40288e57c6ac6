/* The whole computer on one time axis: what the host does, what crosses each link, and when
 * kernels run. Each column shows the phase that takes most of its time; what a phase loses in one
 * column is carried to the next, so that a thousand small copies still show their true shares.
 * Above it stands a diagram of the link in this cycle. */
#include "base/numbers.h"
#include "base/utf8.h"
#include "view/narrate/labels.h"
#include "view/narrate/narrate.h"
#include "view/pictures/pictures.h"
#include "view/query/changes.h"
#include "view/query/progress.h"
#include "view/widgets/activity.h"
#include "view/widgets/call.h"
#include "view/widgets/legend.h"
#include "view/widgets/link_diagram.h"
#include "view/widgets/plot.h"
#include "view/widgets/title.h"
#include "view/widgets/viewport.h"

enum { LABEL_COLUMNS = 10, MAX_COLUMNS = 256, MOST_TRACK_ROWS = 8, LEAST_NAMED_COLUMNS = 6 };

typedef enum {
    TRACK_TO_DEVICE,
    TRACK_KERNEL,
    TRACK_ON_DEVICE,
    TRACK_PEER,
    TRACK_TO_HOST,
    TRACK_KINDS,
    TRACK_HOST
} TrackKind;
typedef struct TimelineTrack {
    TrackKind kind;
    int device;
    int layer;
} TimelineTrack;

/* Kernels that run side by side get a track each, within reason. */
enum { MAX_LAYERS = 4, MOST_LAYERED = 256 };

typedef struct TrackChart {
    TimelineTrack tracks[1 + MAX_GPUS * (TRACK_KINDS + MAX_LAYERS)];
    uint8_t layers[MOST_LAYERED]; /* Of the first activities. */
    int count;
    bool has_streams, has_devices, has_kernels, has_copies, has_staging, has_faults;
    Cycle first, length;
} TrackChart;

typedef struct Column {
    double time[PHASE_COUNT];
    int activity[PHASE_COUNT];
    bool has_sliver[PHASE_COUNT];
    ActivityPhase shown; /* PHASE_COUNT for none. */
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

static int layer_of(const TrackChart *timeline, int activity)
{
    return activity < MOST_LAYERED ? timeline->layers[activity] : 0;
}

/* The lowest layer that no overlapping launch has: greedy interval colouring. */
static int free_layer(const TrackChart *timeline, const Activity *activities, int index)
{
    const Activity *own = &activities[index];
    unsigned taken = 0;
    for (int i = 0; i < index && own->kind == ACTIVITY_LAUNCH; i++)
        if (activities[i].kind == ACTIVITY_LAUNCH && activities[i].device == own->device &&
            activities[i].moving < own->end && own->moving < activities[i].end)
            taken |= 1u << timeline->layers[i];
    return MINIMUM(__builtin_ctz(~taken), MAX_LAYERS - 1);
}

/* Tracks are chosen by the whole run, so that none appears or moves as time goes on. */
static TrackChart timeline_of(const ViewContext *at)
{
    TrackChart timeline = {.tracks = {{TRACK_HOST}}, .count = 1, .first = at->scene->axis.start};
    timeline.length = MAXIMUM(1, axis_last(at) - timeline.first);
    bool used[MAX_GPUS][TRACK_HOST + 1][MAX_LAYERS] = {0};
    array_each (activity, &at->outcome->activities) {
        int index = (int)(activity - at->outcome->activities.items);
        if (index < MOST_LAYERED)
            timeline.layers[index] =
                (uint8_t)free_layer(&timeline, at->outcome->activities.items, index);
        used[CLAMP(activity->device, 0, MAX_GPUS - 1)][track_of(activity)]
            [layer_of(&timeline, index)] |= activity->end >= timeline.first;
        timeline.has_streams |= activity->stream != at->outcome->activities.items[0].stream;
        timeline.has_devices |= activity->device > 0;
        timeline.has_kernels |= activity->kind == ACTIVITY_LAUNCH;
        timeline.has_copies |= activity->bytes > 0;
        timeline.has_staging |= activity->is_staged;
        timeline.has_faults |= activity->faults > 0;
    }
    for (int device = 0; device < MAX_GPUS; device++)
        for (int kind = 0; kind < TRACK_KINDS; kind++)
            for (int layer = 0; layer < MAX_LAYERS; layer++)
                if (used[device][kind][layer])
                    timeline.tracks[timeline.count++] =
                        (TimelineTrack){.kind = (TrackKind)kind, .device = device, .layer = layer};
    return timeline;
}

static ShortString track_label(const ViewContext *at, const TrackChart *timeline,
                               TimelineTrack track)
{
    static const char *const labels[][2] = {
        [TRACK_HOST] = {PHRASE("host"), PHRASE("host")},
        [TRACK_TO_DEVICE] = {PHRASE("to GPU"), PHRASE("to GPU %d")},
        [TRACK_KERNEL] = {PHRASE("kernel"), PHRASE("kernel %d")},
        [TRACK_ON_DEVICE] = {PHRASE("in GPU"), PHRASE("in GPU %d")},
        [TRACK_PEER] = {PHRASE("to peer"), PHRASE("%d to peer")},
        [TRACK_TO_HOST] = {PHRASE("to host"), PHRASE("%d to host")},
    };
    return short_format(tr(at->phrases, labels[track.kind][timeline->has_devices]), track.device);
}

typedef struct TrackPainter {
    const ViewContext *at;
    const TrackChart *timeline;
    Column columns[MAX_COLUMNS];
    int width, activity;
    int label_end; /* Of the last label that stands beside its bar. */
} TrackPainter;

/* Adds a span of time to the columns that it covers, a fraction to those at its ends. */
static void paint(TrackPainter *painter, ActivityPhase phase, Cycle from, Cycle to)
{
    const TrackChart *timeline = painter->timeline;
    to = MINIMUM(to, painter->at->revealed);
    if (from >= to || to <= timeline->first)
        return;
    double scale = (double)painter->width / (double)timeline->length;
    double start = MAXIMUM(0, (double)(from - timeline->first) * scale),
           end = (double)(to - timeline->first) * scale;
    /* Among a few bars, even the briefest work gets a column. */
    bool is_sliver = (phase <= PHASE_PAYLOAD || phase == PHASE_FAILURE) && end - start < 1 &&
                     painter->at->outcome->activities.count <= FEW_ACTIVITIES;
    for (int i = (int)MINIMUM(start, MAX_COLUMNS); i < end && i < painter->width; i++) {
        double time = MINIMUM(end, i + 1) - MAXIMUM(start, i);
        painter->columns[i].has_sliver[phase] |= is_sliver && i == (int)((start + end) / 2);
        /* A click on the column selects an activity that has a good part of it. */
        if (time * 2 > painter->columns[i].time[phase])
            painter->columns[i].activity[phase] = painter->activity;
        painter->columns[i].time[phase] += time;
    }
}

/* Error diffusion, as in dithering a picture: each phase earns its share of the column, the richest
 * is shown, and it pays for a whole one. A message gives way to all else, since it crosses beside
 * the link's other work. */
static ActivityPhase strongest_phase(Column *column, double carried[PHASE_COUNT])
{
    ActivityPhase best = PHASE_COUNT;
    double total = 0;
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        if (phase == PHASE_MESSAGE && total > 0)
            column->time[phase] = MINIMUM(column->time[phase], MAXIMUM(0, 1 - total));
        total += column->time[phase];
    }
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        if (column->time[phase] <= 0)
            continue;
        carried[phase] += column->time[phase] / total;
        if (best == PHASE_COUNT || carried[phase] > carried[best] || phase == PHASE_FAILURE)
            best = (ActivityPhase)phase;
    }
    for (int phase = 0; phase < PHASE_COUNT; phase++)
        best = column->has_sliver[phase] ? (ActivityPhase)phase : best;
    if (best != PHASE_COUNT)
        carried[best] = MAXIMUM(-1, carried[best] - 1);
    return best;
}

static ShortString bar_label(const ViewContext *at, const Activity *activity, ActivityPhase phase,
                             bool is_reply)
{
    if (phase == PHASE_MESSAGE)
        return short_format("%s", tr(at->phrases, is_reply ? PHRASE("reply") : PHRASE("command")));
    return phase_label(at->phrases, activity, phase);
}

static bool are_blank(const TrackPainter *painter, int from, int to)
{
    for (int i = from; i < to; i++)
        if (i < 0 || i >= painter->width || painter->columns[i].shown != PHASE_COUNT)
            return false;
    return true;
}

/* Writes the label of a bar that is too short for it after the bar, or else before its set-up.
 * Returns false if other bars or labels are in the way. */
static bool draw_label_beside(TrackPainter *painter, Pane row, int from, int to, Style style,
                              const char *label)
{
    int width = utf8_width(label) + 2, start = to;
    if (!are_blank(painter, to, to + width)) {
        while (from > 0 && painter->columns[from - 1].shown == PHASE_SET_UP)
            from--;
        start = from - width;
        /* It must stand clearly nearer to its own bar than to the one before. */
        if (start < painter->label_end || !are_blank(painter, MAXIMUM(0, start - width), from))
            return false;
    }
    pane_text(row, 0, start + 1, style, label);
    painter->label_end = start + width;
    return true;
}

/* One phase of one activity, with its name in it where that fits. */
static void draw_span(TrackPainter *painter, Pane track, int from, int to)
{
    const TrackChart *timeline = painter->timeline;
    ActivityPhase phase = painter->columns[from].shown;
    assert(phase != PHASE_COUNT);
    int index = painter->columns[from].activity[phase], middle = (track.height - 1) / 2;
    const Activity *activity = &painter->at->outcome->activities.items[index];
    Pane bar = pane_part(track, 0, from, to - from, track.height);
    Mark mark = activity_mark(activity, phase);
    bool is_numbered = phase <= PHASE_PAYLOAD && timeline->has_streams;
    pane_set_target(bar, (Target){TARGET_ACTIVITY, index});
    if (index == painter->at->scene->activity && phase <= PHASE_PAYLOAD)
        mark.style = ROLE_SELECTION;
    bool is_line = phase == PHASE_BLOCKED || phase == PHASE_MESSAGE;
    pane_fill(is_line ? pane_part(bar, middle, 0, bar.width, 1) : bar, mark.style, mark.glyph);
    /* A narrow gap parts a bar from the next stream's. */
    if (is_numbered && bar.width > 2)
        pane_fill(pane_part(bar, 0, bar.width - 1, 1, bar.height), mark.style, "▊");

    Cycle cycle = timeline->first + timeline->length * (from + to) / 2 / painter->width;
    ShortString label = bar_label(painter->at, activity, phase, cycle > activity->moving);
    Style ink = is_line ? mark.style : mark.style | STYLE_FILLED | STYLE_BOLD;
    ShortString whole = is_numbered ? short_format("%d: %s", activity->stream, label.text) : label;
    if (utf8_width(whole.text) + 3 <= bar.width) {
        pane_centred(bar, middle, ink, short_format(" %s ", whole.text).text);
        return;
    }
    if (is_numbered)
        pane_centred(bar, middle, ink,
                     short_format("%d", activity->stream % (bar.width > 1 ? 100 : 10)).text);
    if (phase > PHASE_PAYLOAD ||
        draw_label_beside(painter, pane_part(track, middle, 0, track.width, 1), from, to,
                          mark.style, label.text))
        return;
    /* A part of a name still tells kernels apart, but a part of a size would be a wrong one. */
    if (phase == PHASE_KERNEL && bar.width >= LEAST_NAMED_COLUMNS + 3 * is_numbered)
        pane_clipped(bar, middle, 0, bar.width - 1, ink, whole.text);
}

static bool show_the_same(const Column *a, const Column *b)
{
    return a->shown == b->shown &&
           (a->shown == PHASE_COUNT || a->activity[a->shown] == b->activity[b->shown]);
}

/* On a long axis they would only be specks between the bars. */
static bool shows_messages(const ViewContext *at, const TrackChart *timeline, int width)
{
    enum { LEAST_COLUMNS = 3 };
    return machine_cycles(at->machine, at->machine->pcie.latency_us) * width >=
           LEAST_COLUMNS * timeline->length;
}

static void paint_track(TrackPainter *painter, TimelineTrack track)
{
    assert(painter->width <= MAX_COLUMNS);
    bool is_host = track.kind == TRACK_HOST;
    bool with_messages = shows_messages(painter->at, painter->timeline, painter->width);
    array_each (activity, &painter->at->outcome->activities) {
        bool is_here =
            is_host || (track_of(activity) == track.kind && activity->device == track.device &&
                        layer_of(painter->timeline, painter->activity) == track.layer);
        PhaseSpans parts = is_here ? phase_spans(painter->at->machine, activity) : (PhaseSpans){0};
        for (const PhaseSpan *part = parts.items; part < parts.items + parts.count; part++)
            if (phase_is_on_host(part->phase) == is_host &&
                (part->phase != PHASE_MESSAGE || with_messages))
                paint(painter, part->phase, part->from, part->to);
        painter->activity++;
    }
    double carried[PHASE_COUNT] = {0};
    for (int i = 0; i < painter->width; i++)
        painter->columns[i].shown = strongest_phase(&painter->columns[i], carried);
}

static void draw_track(const ViewContext *at, Pane pane, const TrackChart *timeline,
                       TimelineTrack track)
{
    pane_text(pane, (pane.height - 1) / 2, 0, ROLE_TEXT, track_label(at, timeline, track).text);
    pane = pane_part(pane, 0, LABEL_COLUMNS, MAX_COLUMNS, pane.height);
    TrackPainter painter = {.at = at, .timeline = timeline, .width = pane.width};
    paint_track(&painter, track);
    pane_fill(pane, ROLE_TEXT, " ");
    for (int from = 0, to = 0; from < pane.width; from = to) {
        while (to < pane.width && show_the_same(&painter.columns[from], &painter.columns[to]))
            to++;
        if (painter.columns[from].shown != PHASE_COUNT)
            draw_span(&painter, pane, from, to);
    }
    pane_add_style(pane, STYLE_TINTED);
}

static void draw_axis(const ViewContext *at, Pane row, const TrackChart *timeline)
{
    enum { TICK_COLUMNS = 10 };
    row = pane_part(row, 0, LABEL_COLUMNS, MAX_COLUMNS, 1);
    if (at->scene->hide_outcome || row.width == 0) {
        pane_format(row, 0, 0, ROLE_FAINT, "%s " GLYPH_POINTER, tr(at->phrases, "time"));
        return;
    }
    int pointer = at->is_over ? NONE : (int)MINIMUM(row.width - 1, time_taken(at) * row.width);
    pane_text(row, 0, pointer, ROLE_CURRENT_LINE, at->is_over ? "" : GLYPH_UP);
    double length = machine_microseconds(at->machine, timeline->length),
           tick = round_step(length * TICK_COLUMNS / row.width);
    for (int i = 0; i * tick < length; i++)
        draw_axis_label(row, (int)(i * tick / length * row.width), pointer,
                        i ? format_time(i * tick).text : "0");
}

/* Under a diagram the timeline is slim. */
static int most_track_rows(const Scene *scene, const LinkTraffic *traffic, int width)
{
    int rows = traffic->has_copies ? (width > WIDE_PANE ? 4 : 2) : MOST_TRACK_ROWS;
    return scene->audience.is_projected ? 2 * rows : rows;
}

/* The pages view shows where managed memory is, so its traffic gets the wires alone. */
static DiagramForm largest_form(const LinkTraffic *traffic, int width)
{
    return !traffic->has_copies ? DIAGRAM_WIRES
           : width > WIDE_PANE  ? DIAGRAM_LARGEST
                                : DIAGRAM_LARGE;
}

/* Boxes come before the gaps between the tracks, and those before taller buffers. */
static DiagramForm form_that_fits(const LinkTraffic *traffic, const TrackChart *timeline, Pane body)
{
    DiagramForm form = largest_form(traffic, body.width);
    while (form > DIAGRAM_WIRES &&
           link_diagram_rows(traffic, form) + 1 + timeline->count * (form > DIAGRAM_BOXES ? 2 : 1) >
               body.height)
        form--;
    return form;
}

/* A track's rows include the gap below it. The host's takes up what does not divide evenly. */
static void draw_tracks(const ViewContext *at, Pane body, const TrackChart *timeline, int most_rows)
{
    int count = timeline->count, others = count - 1;
    int height = CLAMP(body.height / count, 1, most_rows);
    if (height == 2 && height < most_rows && body.height >= 3 * others + 2)
        height++;
    int host = height == 1 ? 1 : CLAMP(body.height - height * others, 2, height);
    for (int i = first_visible_row(at->scene, 0, body.height, count); i < count; i++) {
        int rows = MAXIMUM(1, (i == 0 ? host : height) - 1);
        draw_track(at, take_top(&body, rows), timeline, timeline->tracks[i]);
        take_top(&body, height > 1 && i < others);
    }
    draw_axis(at, take_top(&body, 1), timeline);
}

/* A racer has no room for a list of calls, so the current one stands in for it. */
static ShortString call_as_title(const ViewContext *at, int width)
{
    enum { RULE_AND_TIME_COLUMNS = 22 };
    Text call = {0};
    call_line_text(at, current_call_line(at),
                   width - utf8_width(at->scene->race.label) - RULE_AND_TIME_COLUMNS, &call);
    ShortString title = short_format("%s", text_string(&call));
    text_free(&call);
    return title;
}

/* It names the selected activity, whose bar may be too short for that. */
static ShortString title_of(const ViewContext *at)
{
    const char *title = tr(at->phrases, "Timeline");
    int index = at->scene->activity;
    if (index < 0 || index >= at->outcome->activities.count)
        return short_format("%s", title);
    const Activity *activity = &at->outcome->activities.items[index];
    ShortString name =
        activity->kind == ACTIVITY_FAILURE
            ? short_format("%s", activity->call)
            : bar_label(at, activity, activity->run ? PHASE_KERNEL : PHASE_PAYLOAD, false);
    return short_format("%s " GLYPH_POINTER " %s", title, name.text);
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    TrackChart timeline = timeline_of(at);

    LinkTraffic traffic = traffic_of(at);
    int needed = timeline.count + 1;

    bool shows_call = at->is_race && at->script;
    bool has_call_row =
        shows_call && pane.height > 2 + needed + link_diagram_rows(&traffic, DIAGRAM_BOXES);
    int call = shows_call ? current_call_line(at) : NONE;
    ShortString title =
        call != NONE && !has_call_row ? call_as_title(at, pane.width) : title_of(at);
    Pane body = draw_headed(at, pane, title.text, stopwatch_text(at).text);
    Pane call_row = take_top(&body, has_call_row);
    if (has_call_row && call != NONE)
        draw_call_line(at, call_row, call);

    const LegendEntry legend[] = {
        {{GLYPH_ACTIVE, ROLE_SELECTION}, scene->activity == NONE ? NULL : PHRASE("selected")},
        {MARK_ACTIVE, timeline.has_copies ? PHRASE("payload") : NULL},
        {{GLYPH_ACTIVE, ROLE_KERNEL}, timeline.has_kernels ? PHRASE("kernel") : NULL},
        {MARK_OVERHEAD, PHRASE("set-up")},
        {MARK_PAGE_FAULT, timeline.has_faults ? PHRASE("page fault") : NULL},
        {{GLYPH_STAGING, ROLE_WAITING}, timeline.has_staging ? PHRASE("staging copy") : NULL},
        {phase_mark(PHASE_MESSAGE), shows_messages(at, &timeline, body.width - LABEL_COLUMNS)
                                        ? phase_name(PHASE_MESSAGE)
                                        : NULL},
        {MARK_STALLED, PHRASE("host waits")},
        {MARK_PACKET, traffic.lane_count ? PHRASE("packet") : NULL},
        {{"", ROLE_FAINT}, timeline.has_streams ? PHRASE("(numbers are streams)") : NULL}};
    draw_legend(at, &body, needed + traffic.lane_count, legend, COUNT_OF(legend));

    DiagramForm form = form_that_fits(&traffic, &timeline, body);
    int rows = CLAMP(body.height - needed, 0, link_diagram_rows(&traffic, form));
    draw_link_diagram(at, take_top(&body, rows), &traffic, form);
    take_top(&body, rows > 0 && body.height > needed && body.height != 2 * timeline.count);
    draw_tracks(at, body, &timeline, most_track_rows(scene, &traffic, pane.width));
}

static Heights measure(const Scene *scene, int width)
{
    const ViewContext *at = context_of(scene);
    TrackChart timeline = timeline_of(at);
    LinkTraffic traffic = traffic_of(at);
    enum { FRAME_ROWS = 3 }; /* The title, the axis and the legend. */
    DiagramForm largest = largest_form(&traffic, width);
    int good = FRAME_ROWS + timeline.count +
               link_diagram_rows(&traffic, MINIMUM(largest, DIAGRAM_CAPTIONED));
    int track_rows = most_track_rows(scene, &traffic, width);
    if (width <= WIDE_PANE)
        track_rows = MINIMUM(track_rows, timeline.count < 3 ? 6 : 4);
    return headed_heights(scene, 1 + MINIMUM(timeline.count, 4),
                          at->is_race ? MINIMUM(RACER_ROWS, good) : good,
                          FRAME_ROWS + at->is_race + link_diagram_rows(&traffic, largest) +
                              timeline.count * track_rows);
}

const View links_view = {
    .name = "links",
    .title = PHRASE("Timeline"),
    .least_width = 44,
    .measure = measure,
    .draw = draw,
    .narrate = narrate_timeline,
    .next_change = next_timeline_step,
    .steps_by_event = true,
};
