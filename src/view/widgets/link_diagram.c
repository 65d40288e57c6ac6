/* Each direction is one path from left to right: the host's memory, the pinned buffer if the run
 * needs one, the wire, and the GPU's memory. A buffer is a gauge of the bytes that are in it. */
#include "view/widgets/link_diagram.h"

#include "base/numbers.h"
#include "base/utf8.h"
#include "view/query/changes.h"
#include "view/query/progress.h"
#include "view/widgets/activity.h"
#include "view/widgets/shapes.h"

#include <math.h>

enum { HOP_COLUMNS = 5, RATE_COLUMNS = 19, BOX_MARGIN = 2 };

/* The columns of the stations on a path, over all the rows of the diagram. */
typedef struct Stations {
    Pane host, hop, staging, wire, gpu;
} Stations;

static Pane rows_of(Pane pane, int row, int height)
{
    return pane_part(pane, row, 0, pane.width, height);
}

static bool has_staging(const LinkTraffic *traffic)
{
    return traffic->lanes[0].has_staging || traffic->lanes[1].has_staging;
}

static Stations stations_in(Pane pane, const LinkTraffic *traffic, int gauge)
{
    int staging = has_staging(traffic) ? gauge * 5 / 6 : 0, hop = staging ? HOP_COLUMNS : 0;
    int wire = gauge + hop + staging;
    return (Stations){.host = pane_part(pane, 0, 0, gauge, pane.height),
                      .hop = pane_part(pane, 0, gauge, hop, pane.height),
                      .staging = pane_part(pane, 0, gauge + hop, staging, pane.height),
                      .wire =
                          pane_part(pane, 0, wire + 1, pane.width - gauge - wire - 2, pane.height),
                      .gpu = pane_part(pane, 0, pane.width - gauge, gauge, pane.height)};
}

static void draw_gauge(Pane pane, double share)
{
    /* What is left of a sum of fractions is no byte. */
    double columns = share > 1e-9 ? MINIMUM(share, 1) * pane.width : 0;
    pane_fill(pane, ROLE_FAINT, GLYPH_IDLE);
    if (columns > 0)
        draw_bar(pane_part(pane, 0, 0, (int)ceil(columns), pane.height), columns / ceil(columns),
                 ROLE_ACTIVE);
    pane_add_style(pane, STYLE_TINTED);
}

/* An arrow with marks on its first `reach` columns, which move on with the clock. */
static void draw_conveyor(const ViewContext *at, Pane row, bool is_back, Mark mark, int gap,
                          int reach)
{
    int last = row.width - 1, shift = (int)(time_taken(at) * TIMELINE_STEPS) % gap;
    pane_fill(row, ROLE_BORDER, "─");
    for (int i = MINIMUM(shift, MAXIMUM(0, reach - 1)); i < MINIMUM(reach, last); i += gap)
        draw_mark(row, 0, is_back ? last - i : i, mark);
    pane_text(row, 0, is_back ? 0 : last, ROLE_FAINT, is_back ? GLYPH_BACK : GLYPH_POINTER);
}

/* Packets are as dense as the link is busy. The first ones set out as a transfer begins. */
static void draw_wire(const ViewContext *at, Pane row, const LinkLane *lane)
{
    enum { WIRES_A_TRANSFER = 16 };
    int gap = (int)CLAMP(2.5 / MAXIMUM(lane->load, 0.01), 3, 9);
    int reach = lane->load > 0 ? 1 + (int)(lane->crossed * WIRES_A_TRANSFER * row.width) : 0;
    draw_conveyor(at, row, lane->direction == DIRECTION_TO_HOST, MARK_PACKET, gap, reach);
}

/* It carries its name, so it needs no entry in the legend. */
static void draw_message(const ViewContext *at, Pane row, const LinkTraffic *traffic)
{
    bool is_reply = traffic->message == CROSSING_REPLY;
    Mark mark = phase_mark(PHASE_MESSAGE);
    ShortString text =
        is_reply ? short_format(GLYPH_BACK "%s %s", mark.glyph, tr(at->phrases, "reply"))
                 : short_format("%s %s" GLYPH_POINTER, tr(at->phrases, "command"), mark.glyph);
    double share = is_reply ? 1 - traffic->message_share : traffic->message_share;
    int room = MAXIMUM(0, row.width - utf8_width(text.text) - 2);
    pane_text(row, 0, 1 + (int)lround(share * room), mark.style, text.text);
}

static void draw_lane(const ViewContext *at, const Stations *stations, const LinkTraffic *traffic,
                      int index, int row, int height)
{
    const LinkLane *lane = &traffic->lanes[index];
    bool is_back = lane->direction == DIRECTION_TO_HOST;
    int middle = row + height / 2;
    draw_gauge(rows_of(is_back ? stations->gpu : stations->host, row, height),
               lane->unsent / lane->total);
    draw_gauge(rows_of(is_back ? stations->host : stations->gpu, row, height),
               lane->arrived / lane->total);
    Pane wire = rows_of(stations->wire, middle, 1);
    if (lane->has_staging) {
        double chunk = MINIMUM(lane->total, (double)at->machine->host.staging_bytes);
        draw_gauge(rows_of(stations->staging, row, height), lane->staged / chunk);
        draw_conveyor(at, pane_part(stations->hop, middle, 1, HOP_COLUMNS - 2, 1), is_back,
                      phase_mark(PHASE_STAGING), 1, lane->is_staging ? HOP_COLUMNS : 0);
    } else {
        /* The copy engine reads and writes the memory itself. */
        wire.left -= stations->hop.width + stations->staging.width;
        wire.width += stations->hop.width + stations->staging.width;
    }
    draw_wire(at, wire, lane);
    if (traffic->message != CROSSING_NOTHING &&
        index == (traffic->message == CROSSING_REPLY ? traffic->lane_count - 1 : 0))
        draw_message(at, wire, traffic);
}

static int draw_rate(const ViewContext *at, Pane pane, int row, int end, const LinkLane *lane)
{
    end = pane_right(pane, row, end, ROLE_FAINT, tr(at->phrases, " of %s GB/s"),
                     format_number(machine_pcie_gb_per_s(at->machine)).text);
    return pane_right(pane, row, end, ROLE_FIGURE, "%s",
                      lane->gb_per_s > 0 ? format_number(round(lane->gb_per_s * 1000) / 1000).text
                                         : "-");
}

static void draw_caption(Pane column, int row, const char *text)
{
    pane_clipped(column, row, 0, column.width, ROLE_TEXT, text);
}

static void draw_captions(const ViewContext *at, const Stations *stations,
                          const LinkTraffic *traffic, int row)
{
    const char *kind = !traffic->has_copies                           ? PHRASE("managed")
                       : traffic->has_pageable == traffic->has_pinned ? PHRASE("memory")
                       : traffic->has_pageable                        ? PHRASE("pageable")
                                                                      : PHRASE("pinned");
    draw_caption(stations->host, row, tr(at->phrases, kind));
    if (has_staging(traffic)) {
        pane_centred(stations->hop, row, ROLE_FAINT, "CPU");
        draw_caption(stations->staging, row,
                     tr(at->phrases,
                        stations->staging.width < 13 ? PHRASE("pinned") : PHRASE("pinned buffer")));
    }
    draw_caption(stations->gpu, row, tr(at->phrases, "memory"));
}

static ShortString link_name(const ViewContext *at)
{
    return short_format("PCIe %d ×%d", at->machine->pcie.generation, at->machine->pcie.lanes);
}

static void draw_wires(const ViewContext *at, Pane pane, const LinkTraffic *traffic,
                       bool has_captions)
{
    enum { NAME_COLUMNS = 5 };
    int width = pane.width - 2 * NAME_COLUMNS - RATE_COLUMNS + 1;
    Stations stations =
        stations_in(pane_part(pane, 0, NAME_COLUMNS, width, pane.height), traffic, width / 6);
    if (has_captions) {
        draw_captions(at, &stations, traffic, 0);
        pane_centred(stations.wire, 0, ROLE_FAINT, link_name(at).text);
    }
    for (int i = 0, row = has_captions; i < traffic->lane_count; i++, row++) {
        pane_text(pane, row, 0, ROLE_STRONG, tr(at->phrases, "host"));
        draw_lane(at, &stations, traffic, i, row, 1);
        pane_text(pane, row, NAME_COLUMNS + width + 1, ROLE_STRONG, "GPU");
        draw_rate(at, pane, row, pane.width, &traffic->lanes[i]);
    }
}

/* It is left out while it could answer a prediction. */
static void draw_amount(const ViewContext *at, Pane column, int row, const char *format,
                        double bytes)
{
    if (bytes >= 1 && !at->scene->hide_outcome)
        pane_clipped(column, row, 0, column.width, ROLE_FAINT,
                     short_format(format, format_bytes((uint64_t)llround(bytes)).text).text);
}

/* What it is doing stands on its bottom edge, in the mark that the timeline has for that. */
static void draw_side(const ViewContext *at, Pane box, const char *name, SideWork work)
{
    draw_box(box, name, "", false);
    if (!work.activity)
        return;
    Mark mark = activity_mark(work.activity, work.phase);
    ShortString label = phase_label(at->phrases, work.activity, work.phase);
    ShortString note = short_format(" %s %s ", mark.glyph, label.text);
    int width = MINIMUM(utf8_width(note.text), box.width - 2);
    pane_clipped(box, box.height - 1, (box.width - width) / 2, width, mark.style, note.text);
}

static void draw_boxes(const ViewContext *at, Pane pane, const LinkTraffic *traffic, int height)
{
    Pane inside = pane_part(pane, 0, BOX_MARGIN, pane.width - 2 * BOX_MARGIN, pane.height);
    Stations stations = stations_in(inside, traffic, inside.width * 2 / 9);
    int left = stations.wire.left - pane.left + 1, right = left + stations.wire.width - 2;
    draw_side(at, pane_part(pane, 0, 0, left, pane.height), tr(at->phrases, "Host"), traffic->host);
    draw_side(at, pane_part(pane, 0, right, pane.width - right, pane.height), "GPU", traffic->gpu);
    draw_captions(at, &stations, traffic, 1);
    pane_centred(stations.wire, 1, ROLE_STRONG, link_name(at).text);
    for (int i = 0, row = 2; i < traffic->lane_count; i++, row += height + 1) {
        const LinkLane *lane = &traffic->lanes[i];
        draw_lane(at, &stations, traffic, i, row, height);
        bool is_back = lane->direction == DIRECTION_TO_HOST;
        draw_amount(at, is_back ? stations.gpu : stations.host, row + height,
                    tr(at->phrases, "%s to go"), lane->unsent);
        draw_amount(at, stations.staging, row + height, "%s", lane->staged);
        draw_amount(at, is_back ? stations.host : stations.gpu, row + height,
                    tr(at->phrases, "%s here"), lane->arrived);
        int width = -draw_rate(at, (Pane){0}, 0, 0, lane);
        draw_rate(at, stations.wire, row + height / 2 + 1, (stations.wire.width + width) / 2, lane);
    }
}

static int gauge_rows(DiagramForm form)
{
    return 1 + (int)form - DIAGRAM_BOXES;
}

int link_diagram_rows(const LinkTraffic *traffic, DiagramForm form)
{
    if (traffic->lane_count == 0)
        return 0;
    if (form < DIAGRAM_BOXES)
        return traffic->lane_count + (form == DIAGRAM_CAPTIONED);
    /* Two edges and the captions, and a row of figures under each gauge. */
    return 3 + traffic->lane_count * (gauge_rows(form) + 1);
}

void draw_link_diagram(const ViewContext *at, Pane pane, const LinkTraffic *traffic,
                       DiagramForm form)
{
    if (traffic->lane_count == 0)
        return;
    if (form < DIAGRAM_BOXES)
        draw_wires(at, pane, traffic, form == DIAGRAM_CAPTIONED);
    else
        draw_boxes(at, pane, traffic, gauge_rows(form));
}
