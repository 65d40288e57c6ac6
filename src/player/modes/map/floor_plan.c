/* The host and the links stand at the left, and the GPU at the right: its SMs above the L2, and
 * that above the DRAM. Each part is as large as its lessons need. */
#include "player/modes/map/floor_plan.h"

#include "base/utf8.h"
#include "player/modes/map/entry.h"

enum {
    BORDERS = 2,       /* Of a box, in rows or in columns. */
    WIRE_INDENT = 3,   /* The PCIe link runs down beside its lessons. */
    LINK_COLUMNS = 10, /* Between the host and the GPU: room for a link's name. */
    SM_SHADOWS = 2,    /* Further SMs, drawn as edges behind the first. */
    SHADOW_COLUMNS = 2,
    BUS_SPACING = 8,
};

static const char *const place_names[PLACE_COUNT] = {
    [PLACE_WHOLE] = PHRASE("All parts together"),
    [PLACE_HOST] = PHRASE("Host"),
    [PLACE_PCIE] = "PCIe",
    [PLACE_PEER] = PHRASE("Another GPU"),
    [PLACE_WARPS] = PHRASE("Warps"),
    [PLACE_SCHEDULERS] = PHRASE("Schedulers and units"),
    [PLACE_SHARED] = PHRASE("Shared memory"),
    [PLACE_L1] = PHRASE("L1 and other caches"),
    [PLACE_L2] = PHRASE("L2 cache"),
    [PLACE_DRAM] = "DRAM",
};

typedef struct FloorPlan {
    const Syllabus *syllabus;
    int lessons[PLACE_COUNT], finished[PLACE_COUNT];
    int widths[PLACE_COUNT]; /* Of the widest entry, or of the part's name. */
    int left_width, sm_left_width, sm_right_width, gpu_width, width;
    int upper_rows, lower_rows, sm_rows, gpu_rows, rows;
} FloorPlan;

static const char *name_of(const FloorPlan *plan, CoursePlace place)
{
    return tr(plan->syllabus->options->phrases, place_names[place]);
}

static int box_rows(const FloorPlan *plan, CoursePlace place)
{
    return MAXIMUM(plan->lessons[place], 1) + BORDERS;
}

/* With `air`, the parts stand further apart. */
static FloorPlan measure(const Syllabus *syllabus, int air)
{
    FloorPlan plan = {.syllabus = syllabus};
    int *widths = plan.widths;
    for (CoursePlace place = 0; place < PLACE_COUNT; place++)
        widths[place] = utf8_width(name_of(&plan, place)) + 2 * BORDERS;
    array_each (entry, &syllabus->course->lessons) {
        plan.lessons[entry->place]++;
        plan.finished[entry->place] += syllabus_progress(syllabus, entry).is_finished;
        widths[entry->place] = MAXIMUM(widths[entry->place], entry_width(entry) + 4 * air);
    }
    plan.left_width = MAXIMUM(MAXIMUM(widths[PLACE_HOST], widths[PLACE_PEER]) + BORDERS,
                              widths[PLACE_PCIE] + WIRE_INDENT);
    plan.left_width = MAXIMUM(plan.left_width, widths[PLACE_WHOLE] + 1 - LINK_COLUMNS / 2);
    plan.sm_left_width = MAXIMUM(widths[PLACE_WARPS], widths[PLACE_SHARED]) + BORDERS;
    plan.sm_right_width = MAXIMUM(widths[PLACE_SCHEDULERS], widths[PLACE_L1]) + BORDERS;
    int inside = plan.sm_left_width + plan.sm_right_width + BORDERS + SM_SHADOWS * SHADOW_COLUMNS;
    inside = MAXIMUM(inside, MAXIMUM(widths[PLACE_L2], widths[PLACE_DRAM]) + BORDERS);
    plan.gpu_width = inside + 2 * BORDERS;
    plan.width = plan.left_width + LINK_COLUMNS + plan.gpu_width;

    plan.upper_rows = MAXIMUM(box_rows(&plan, PLACE_WARPS), box_rows(&plan, PLACE_SCHEDULERS));
    plan.lower_rows = MAXIMUM(box_rows(&plan, PLACE_SHARED), box_rows(&plan, PLACE_L1));
    plan.sm_rows = plan.upper_rows + plan.lower_rows + BORDERS + 3 * air;
    plan.gpu_rows = plan.sm_rows + box_rows(&plan, PLACE_L2) + box_rows(&plan, PLACE_DRAM) +
                    2 * (1 + air) + BORDERS + 2 * air;
    /* The link to another GPU must meet this one's side. */
    int linked_rows = box_rows(&plan, PLACE_HOST) + plan.lessons[PLACE_PCIE] + 2 + 3 * air +
                      box_rows(&plan, PLACE_PEER);
    plan.gpu_rows = MAXIMUM(plan.gpu_rows, linked_rows);
    plan.rows = MAXIMUM(plan.gpu_rows, linked_rows + 2 + air + plan.lessons[PLACE_WHOLE]);
    return plan;
}

static bool fits(const FloorPlan *plan, Pane pane)
{
    return plan->width <= pane.width && plan->rows <= pane.height;
}

bool floor_plan_fits(const Syllabus *syllabus, Pane pane)
{
    FloorPlan plan = measure(syllabus, 0);
    return plan.lessons[PLACE_WHOLE] < syllabus->course->lessons.count && fits(&plan, pane);
}

static Role role_of(const FloorPlan *plan, CoursePlace place)
{
    const Syllabus *syllabus = plan->syllabus;
    if (syllabus->course->lessons.items[syllabus->cursor].place == place)
        return ROLE_KEY;
    bool is_done = plan->lessons[place] > 0 && plan->finished[place] == plan->lessons[place];
    return is_done ? ROLE_GOOD : ROLE_BORDER;
}

/* Returns what lies inside it. */
static Pane draw_box(Pane pane, Role role, const char *name)
{
    pane_box(pane, role);
    pane_format(pane, 0, 2, role == ROLE_BORDER ? ROLE_TITLE : role | STYLE_BOLD, " %s ", name);
    return pane_part(pane, 1, 1, pane.width - BORDERS, pane.height - BORDERS);
}

static void draw_lessons(Frame *frame, const FloorPlan *plan, Pane pane, CoursePlace place)
{
    const Course *course = plan->syllabus->course;
    for (int i = 0; i < course->lessons.count; i++)
        if (course->lessons.items[i].place == place)
            entry_draw(frame, plan->syllabus, take_top(&pane, 1), i, true);
}

static void draw_part(Frame *frame, const FloorPlan *plan, Pane pane, CoursePlace place)
{
    draw_lessons(frame, plan, draw_box(pane, role_of(plan, place), name_of(plan, place)), place);
}

static void draw_link(Pane row, int from, Role role, const char *name)
{
    pane_repeat(row, 0, from, role, "═", row.width - from);
    pane_format(row, 0, row.width - (LINK_COLUMNS + utf8_width(name) + 2) / 2,
                role == ROLE_BORDER ? ROLE_TITLE : role | STYLE_BOLD, " %s ", name);
}

static void draw_outside(Frame *frame, const FloorPlan *plan, Pane pane, int air)
{
    Pane host = take_top(&pane, box_rows(plan, PLACE_HOST));
    draw_part(frame, plan, pane_part(host, 0, 0, plan->left_width, host.height), PLACE_HOST);

    Role role = role_of(plan, PLACE_PCIE);
    Pane pcie = take_top(&pane, plan->lessons[PLACE_PCIE] + 1 + 2 * air);
    pane_fill(pane_part(pcie, 0, WIRE_INDENT - 1, 1, pcie.height), role, "║");
    draw_lessons(
        frame, plan,
        pane_part(pcie, air, WIRE_INDENT, pcie.width - WIRE_INDENT - LINK_COLUMNS / 2, pcie.height),
        PLACE_PCIE);
    Pane corner = take_bottom(&pcie, 1);
    draw_link(corner, pane_text(corner, 0, WIRE_INDENT - 1, role, "╚"), role,
              name_of(plan, PLACE_PCIE));

    take_top(&pane, 1 + air);
    Pane peer = take_top(&pane, box_rows(plan, PLACE_PEER));
    draw_part(frame, plan, pane_part(peer, 0, 0, plan->left_width, peer.height), PLACE_PEER);
    draw_link(pane_part(peer, 1, 0, peer.width, 1), plan->left_width, role_of(plan, PLACE_PEER),
              "NVLink");

    if (plan->lessons[PLACE_WHOLE] == 0)
        return;
    take_top(&pane, 1 + air);
    pane = pane_part(pane, 0, 1, pane.width - LINK_COLUMNS / 2, pane.height);
    pane_text(take_top(&pane, 1), 0, 2, ROLE_TITLE, name_of(plan, PLACE_WHOLE));
    draw_lessons(frame, plan, pane, PLACE_WHOLE);
}

static void draw_pair(Frame *frame, const FloorPlan *plan, Pane rows, CoursePlace left,
                      CoursePlace right)
{
    draw_part(frame, plan, pane_part(rows, 0, 0, plan->sm_left_width, rows.height), left);
    draw_part(frame, plan, pane_part(rows, 0, plan->sm_left_width, rows.width, rows.height), right);
}

static void draw_sms(Frame *frame, const FloorPlan *plan, Pane pane, int air)
{
    /* From the back to the front, like a stack of cards. */
    Pane sm = pane;
    for (int i = 0; i < SM_SHADOWS; i++, sm.width -= SHADOW_COLUMNS)
        pane_box(sm, ROLE_BORDER);
    sm = draw_box(sm, ROLE_BORDER, tr(plan->syllabus->options->phrases, "SM, one of many"));
    take_top(&sm, air);
    draw_pair(frame, plan, take_top(&sm, plan->upper_rows), PLACE_WARPS, PLACE_SCHEDULERS);
    take_top(&sm, air);
    draw_pair(frame, plan, take_top(&sm, plan->lower_rows), PLACE_SHARED, PLACE_L1);
}

static void draw_bus(Pane rows)
{
    for (int column = rows.width % BUS_SPACING / 2 + BUS_SPACING / 2; column < rows.width;
         column += BUS_SPACING)
        pane_fill(pane_part(rows, 0, column, 1, rows.height), ROLE_BORDER, "║");
}

static void draw_gpu(Frame *frame, const FloorPlan *plan, Pane pane, int air)
{
    pane = draw_box(pane, ROLE_BORDER, "GPU");
    pane = pane_part(pane, air, 1, pane.width - BORDERS, pane.height);
    draw_sms(frame, plan, take_top(&pane, plan->sm_rows), air);
    draw_bus(take_top(&pane, 1 + air));
    draw_part(frame, plan, take_top(&pane, box_rows(plan, PLACE_L2)), PLACE_L2);
    draw_bus(take_top(&pane, 1 + air));
    draw_part(frame, plan, take_top(&pane, box_rows(plan, PLACE_DRAM)), PLACE_DRAM);
}

void floor_plan_draw(Frame *frame, const Syllabus *syllabus, Pane pane)
{
    FloorPlan plan = measure(syllabus, 1);
    int air = fits(&plan, pane);
    if (!air)
        plan = measure(syllabus, 0);
    assert(fits(&plan, pane));
    pane = pane_part(pane, (pane.height - plan.rows) / 2, (pane.width - plan.width) / 2, plan.width,
                     plan.rows);
    int gpu_left = plan.left_width + LINK_COLUMNS;
    draw_outside(frame, &plan, pane_part(pane, 0, 0, gpu_left, pane.height), air);
    draw_gpu(frame, &plan, pane_part(pane, 0, gpu_left, plan.gpu_width, plan.gpu_rows), air);
}

int floor_plan_next_place(const Syllabus *syllabus, int direction)
{
    const Course *course = syllabus->course;
    CoursePlace here = course->lessons.items[syllabus->cursor].place;
    for (int i = syllabus->cursor; i >= 0 && i < course->lessons.count; i += direction)
        if (course->lessons.items[i].place != here)
            return i;
    return syllabus->cursor;
}
