/* How the GPUs are wired: the host and PCIe above them, NVLink below. A link that carries a copy
 * lights up, with packets moving along it and its rate beside it. */
#include "base/numbers.h"
#include "view/narrate/labels.h"
#include "view/narrate/narrate.h"
#include "view/pictures/pictures.h"
#include "view/query/changes.h"
#include "view/query/progress.h"
#include "view/widgets/legend.h"
#include "view/widgets/title.h"

enum { MAX_ARC_ROWS = 16, WIDEST_PITCH = 80 };

typedef struct LinkRates {
    double forward, backward; /* In GB/s. */
    bool is_used;             /* At any time in the run. */
} LinkRates;

/* An NVLink between two GPUs, drawn so many rows below them. */
typedef struct Arc {
    int a, b, row;
} Arc;

typedef struct Mesh {
    Arc arcs[NODE_COUNT * NODE_COUNT / 2];
    int count, rows;
} Mesh;

typedef struct Diagram {
    const ViewContext *at;
    Pane pane;
    int pitch; /* Columns from one GPU to the next. */
    int tick;  /* Counts up with the clock, and moves the packets. */
    LinkRates loads[NODE_COUNT][NODE_COUNT];
} Diagram;

static void measure_loads(Diagram *diagram)
{
    const ViewContext *at = diagram->at;
    array_each (activity, &at->outcome->activities) {
        bool is_moving = is_between(at->now, activity->moving, activity->end);
        double rate =
            is_moving ? gb_per_s(at, (double)activity->bytes, activity->end - activity->moving) : 0;
        for (int hop = 0; hop + 1 < activity->route.count && !at->scene->hide_outcome; hop++) {
            int from = activity->route.nodes[hop], to = activity->route.nodes[hop + 1];
            diagram->loads[from][to].forward += rate;
            diagram->loads[to][from].backward += rate;
            diagram->loads[from][to].is_used = diagram->loads[to][from].is_used = true;
        }
    }
}

static bool is_loaded(LinkRates load)
{
    return load.forward > 0 || load.backward > 0;
}

/* A link's limit is for each direction, so the two are not added up. */
static double rate_of(LinkRates load)
{
    return MAXIMUM(load.forward, load.backward);
}

static int centre_of(const Diagram *diagram, int gpu)
{
    return gpu * diagram->pitch + diagram->pitch / 2 - 1;
}

static void draw_node(const Diagram *diagram, Pane pane, int node, const char *name)
{
    bool is_busy = false;
    for (int other = 0; other < NODE_COUNT; other++)
        is_busy |= is_loaded(diagram->loads[node][other]);
    array_each (activity, &diagram->at->outcome->activities)
        is_busy |= activity->run && activity->device == node &&
                   is_between(diagram->at->now, activity->moving, activity->end);
    Style style = (is_busy ? ROLE_ACTIVE : ROLE_BORDER) | STYLE_FILLED | STYLE_BOLD;
    pane_fill(pane, style, " ");
    pane_centred(pane, (pane.height - 1) / 2, style, name);
}

/* `upper` and `lower` are the nodes at its ends. */
static void draw_drop(const Diagram *diagram, int row, int height, int column, int upper, int lower)
{
    LinkRates load = diagram->loads[upper][lower];
    Link link = machine_link(diagram->at->machine, upper, lower);
    for (int i = 0; i < height; i++) {
        bool goes_down = load.forward > 0 && (height == 1 || (i + 2 - diagram->tick % 2) % 2 == 0);
        bool goes_up = load.backward > 0 && (height == 1 || (i + 1 + diagram->tick) % 2 == 0);
        pane_text(diagram->pane, row + i, column,
                  is_loaded(load) ? ROLE_ACTIVE | STYLE_BOLD : ROLE_FAINT,
                  goes_down && goes_up ? GLYPH_DATA
                  : goes_down          ? "▼"
                  : goes_up            ? "▲"
                                       : "│");
    }
    ShortString rate = format_number(is_loaded(load) ? rate_of(load) : link.gb_per_s);
    pane_format(diagram->pane, row + (height - 1) / 2, column + 2,
                is_loaded(load) ? ROLE_FIGURE : ROLE_FAINT, diagram->pitch > 14 ? "%s GB/s" : "%s",
                rate.text);
}

/* Returns the row below it. */
static int draw_pcie(const Diagram *diagram, int drop)
{
    const Machine *machine = diagram->at->machine;
    int each = machine_has_node(machine, NODE_PCIE_SWITCH) ? machine->pcie.gpus_per_switch : 0,
        row = 1;
    draw_node(diagram, pane_part(diagram->pane, 0, 0, machine->gpu_count * diagram->pitch - 2, 1),
              NODE_HOST, tr(diagram->at->phrases, "host"));
    for (int first = 0; each && first < machine->gpu_count; first += each) {
        int last = MINIMUM(first + each, machine->gpu_count) - 1,
            node = NODE_PCIE_SWITCH + first / each;
        draw_drop(diagram, 1, drop, (centre_of(diagram, first) + centre_of(diagram, last)) / 2,
                  NODE_HOST, node);
        draw_node(diagram,
                  pane_part(diagram->pane, 1 + drop, first * diagram->pitch,
                            (last - first + 1) * diagram->pitch - 2, 1),
                  node, tr(diagram->at->phrases, "PCIe switch"));
        row = 2 + drop;
    }
    for (int gpu = 0; gpu < machine->gpu_count; gpu++)
        draw_drop(diagram, row, drop, centre_of(diagram, gpu),
                  each ? NODE_PCIE_SWITCH + gpu / each : NODE_HOST, gpu);
    return row + drop;
}

/* A longer link leaves its GPU further from the neighbour, so that the arcs nest and do not
 * cross. */
static void draw_arc(const Diagram *diagram, int top, int row, int a, int b)
{
    LinkRates load = diagram->loads[a][b];
    int spread = diagram->pitch > 12 ? 2 : 1, reach = CLAMP(diagram->pitch / 2 - 2, 0, 7);
    int left = centre_of(diagram, a) + MAXIMUM(0, reach - (b - a - 1) * spread),
        right = centre_of(diagram, b) - MAXIMUM(1, reach - (b - a - 1) * spread);
    Style style = is_loaded(load) ? ROLE_ACTIVE | STYLE_BOLD : ROLE_FAINT;
    for (int i = top; i < row; i++) {
        pane_text(diagram->pane, i, left, style, "│");
        pane_text(diagram->pane, i, right, style, "│");
    }
    for (int column = left + 1; column < right; column++)
        pane_text(diagram->pane, row, column, style,
                  load.forward > 0 && column % 3 == diagram->tick % 3      ? GLYPH_POINTER
                  : load.backward > 0 && (column + diagram->tick) % 3 == 0 ? GLYPH_BACK
                                                                           : "─");
    pane_text(diagram->pane, row, left, style, "╰");
    pane_text(diagram->pane, row, right, style, "╯");
    if (is_loaded(load) && right - left > 12)
        pane_format(diagram->pane, row, (left + right) / 2 - 2, ROLE_FIGURE, " %s ",
                    format_number(rate_of(load)).text);
}

/* Gives the link the first free row from its length on, if there is one. */
static void place_arc(Mesh *mesh, int a, int b, int rows)
{
    assert(a < b && rows <= MAX_ARC_ROWS);
    unsigned taken = 0;
    for (const Arc *arc = mesh->arcs; arc < mesh->arcs + mesh->count; arc++)
        if (arc->a < b && a < arc->b)
            taken |= 1U << arc->row;
    int row = MINIMUM(b - a, rows) - 1;
    while (row >= 0 && (taken >> row & 1))
        row++;
    if (row >= 0 && row < rows) {
        mesh->arcs[mesh->count++] = (Arc){.a = a, .b = b, .row = row};
        mesh->rows = MAXIMUM(mesh->rows, row + 1);
    }
}

/* Short links come first. Where `rows` may be too few for all, those that the run uses do. */
static Mesh plan_mesh(const Diagram *diagram, int rows)
{
    const Machine *machine = diagram->at->machine;
    Mesh mesh = {0};
    for (int first = 1; first >= 0; first--)
        for (int distance = 1; distance < machine->gpu_count; distance++)
            for (int a = 0, b = distance; b < machine->gpu_count; a++, b++)
                if (machine_link(machine, a, b).kind == LINK_NVLINK &&
                    (rows < MAX_ARC_ROWS && diagram->loads[a][b].is_used) == first)
                    place_arc(&mesh, a, b, MINIMUM(rows, MAX_ARC_ROWS));
    return mesh;
}

/* Busy links come last, so that no idle one cuts them. */
static void draw_mesh(const Diagram *diagram, int top, Mesh mesh)
{
    if (mesh.rows > diagram->pane.height - top)
        mesh = plan_mesh(diagram, diagram->pane.height - top);
    for (int loaded = 0; loaded <= 1; loaded++)
        for (const Arc *arc = mesh.arcs; arc < mesh.arcs + mesh.count; arc++)
            if (is_loaded(diagram->loads[arc->a][arc->b]) == loaded)
                draw_arc(diagram, top, top + arc->row, arc->a, arc->b);
}

static bool uses_pcie(const Diagram *diagram)
{
    for (int gpu = 0; gpu < diagram->at->machine->gpu_count; gpu++)
        for (int node = 0; node < NODE_COUNT; node++)
            if (diagram->loads[gpu][node].is_used &&
                machine_link(diagram->at->machine, gpu, node).kind != LINK_NVLINK)
                return true;
    return false;
}

/* The rows of nodes, and the runs of wire between them. */
static void count_rows(const Machine *machine, int *nodes, int *drops)
{
    bool has_nvlink = machine->gpu_count > 1 && machine->nvlink.topology != NVLINK_NONE;
    *drops = 1 + machine_has_node(machine, NODE_PCIE_SWITCH) + has_nvlink;
    *nodes =
        1 + *drops +
        (has_nvlink && machine->nvlink.topology != NVLINK_SWITCH ? machine->gpu_count / 2 - 1 : 0);
}

static void draw_link_legend(const ViewContext *at, Pane *body, int kept_rows)
{
    const LegendEntry legend[] = {
        {MARK_ACTIVE, PHRASE("busy")},
        {{"│", ROLE_ACTIVE}, PHRASE("link in use")},
        {{"▼▲", ROLE_ACTIVE}, PHRASE("data moves")},
        {{GLYPH_DATA, ROLE_ACTIVE}, PHRASE("packet")},
        {{"n", ROLE_FIGURE}, PHRASE("GB/s now")},
        {{"n", ROLE_FAINT}, PHRASE("GB/s at most")},
        {{"", ROLE_FAINT},
         at->machine->nvlink.topology == NVLINK_NONE ? NULL : PHRASE("PCIe above, NVLink below")}};
    draw_legend(at, body, kept_rows, legend, COUNT_OF(legend));
}

static void draw(const Scene *scene, Pane pane)
{
    const ViewContext *at = context_of(scene);
    const Machine *machine = at->machine;
    ShortString time = stopwatch_text(at);
    Pane body =
        draw_headed(at, pane,
                    short_format(tr_count(at->phrases, machine->gpu_count, "%d GPU and its links",
                                          "%d GPUs and their links"),
                                 machine->gpu_count)
                        .text,
                    time.text);
    int nodes, drops;
    count_rows(machine, &nodes, &drops);
    draw_link_legend(at, &body, nodes + drops);
    Diagram diagram = {.at = at,
                       .pane = body,
                       .pitch = CLAMP((body.width + 2) / machine->gpu_count, 1, WIDEST_PITCH),
                       .tick = (int)(time_taken(at) * TIMELINE_STEPS)};
    measure_loads(&diagram);
    Mesh mesh = plan_mesh(&diagram, MAX_ARC_ROWS);
    /* A mesh takes the place of the lowest run of wire, and has its rows before the rest grow. */
    if (mesh.rows > 0) {
        nodes = drops + mesh.rows;
        drops--;
    }
    int box = body.height >= nodes + 3 * drops + 2 ? 3 : 1,
        drop = CLAMP((body.height - nodes - box + 1) / drops, 1, 4);
    bool is_crowded = mesh.rows > 0 && nodes + drops > body.height;
    /* On a small screen, PCIe gives way to the NVLinks if the run never uses it. While a prediction
     * is open, that would be a hint. */
    int row =
        is_crowded && !scene->hide_outcome && !uses_pcie(&diagram) ? 0 : draw_pcie(&diagram, drop);
    for (int gpu = 0; gpu < machine->gpu_count; gpu++)
        draw_node(&diagram, pane_part(body, row, gpu * diagram.pitch, diagram.pitch - 2, box), gpu,
                  short_format("GPU %d", gpu).text);
    row += box;
    if (machine->gpu_count < 2 || !machine_has_node(machine, NODE_NVSWITCH)) {
        draw_mesh(&diagram, row, mesh);
        return;
    }
    for (int gpu = 0; gpu < machine->gpu_count; gpu++)
        draw_drop(&diagram, row, drop, centre_of(&diagram, gpu), gpu, NODE_NVSWITCH);
    draw_node(&diagram, pane_part(body, row + drop, 0, machine->gpu_count * diagram.pitch - 2, 1),
              NODE_NVSWITCH, "NVSwitch");
}

static Heights measure(const Scene *scene, int width)
{
    (void)width;
    int nodes, drops;
    count_rows(context_of(scene)->machine, &nodes, &drops);
    return headed_heights(scene, 1 + MINIMUM(nodes + drops, 6),
                          MINIMUM(2 + nodes + drops, scene->race.label ? RACER_ROWS : 10),
                          4 + nodes + 4 * drops);
}

const View topology_view = {
    .name = "topology",
    .title = PHRASE("Topology"),
    .least_width = 40,
    .measure = measure,
    .draw = draw,
    .narrate = narrate_timeline,
    .next_change = next_timeline_step,
    .steps_by_event = true,
};
